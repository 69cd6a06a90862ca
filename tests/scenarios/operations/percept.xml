<!-- A percept to self arrives before the next operation, or after its delay with the text that it had. A false
     condition fires `failed_event`, or else fails. -->
<scenario duration="5">
  <npctype name="Prompt">
    <behavior name="act" initial="50" completion_decay="-1">
      <percept event="ping" type="$name"/>
      <talk text="next" target="no"/>
    </behavior>
    <react event="ping"/>
  </npctype>
  <npc id="prompt" type="Prompt"/>

  <npctype name="Slow">
    <behavior name="act" initial="50" completion_decay="-1">
      <percept event="ping" type="$NBUFFER[Word]" delayed="2.5" amount="7"/>
      <set_buffer buffer="Word" value="late"/>
    </behavior>
    <react event="ping" condition="amount == 7"/>
  </npctype>
  <npc id="slow" type="Slow" texts="Word=early"/>

  <npctype name="Doubtful">
    <behavior name="act" initial="50" completion_decay="-1">
      <percept event="day" condition="hour == 0"/>
      <percept event="day" condition="hour == 1" failed_event="night"/>
      <percept event="day" condition="hour == 1" failure="unsure"/>
    </behavior>
    <react event="day"/>
    <react event="night"/>
    <react event="unsure"/>
  </npctype>
  <npc id="doubtful" type="Doubtful"/>

  <in_order npc="prompt"><happened perceive="ping" type="prompt"/><happened say="next"/></in_order>
  <happened npc="slow" complete="act" to="0"/>
  <happened npc="slow" perceive="ping" type="early" from="2.5" to="2.5"/>
  <happened npc="doubtful" perceive="day" times="1"/>
  <in_order npc="doubtful"><happened perceive="night"/><happened fail="act"/><happened perceive="unsure"/></in_order>
  <never fault="*"/>
</scenario>
