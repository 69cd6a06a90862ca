<!-- R3. By 25, or by the running behavior's margin if that is larger. A second raise finds it running. -->
<scenario duration="2">
  <npctype name="Idle">
    <behavior name="jump" when_dead="yes"><wait duration="60"/></behavior>
    <behavior name="work" initial="-30"><wait duration="60"/></behavior>
    <react event="boo" behavior="jump" when_dead="yes"/>
  </npctype>
  <npctype name="Busy" parent="Idle">
    <behavior name="work" initial="50"><wait duration="60"/></behavior>
    <behavior name="itch" growth="600" max="60"><wait duration="60"/></behavior>
  </npctype>
  <npctype name="Fickle" parent="Busy" preemption_margin="15"/>
  <npctype name="Absorbed" parent="Busy">
    <behavior name="work" initial="50" preemption_margin="70"><wait duration="60"/></behavior>
  </npctype>
  <npc id="idle" type="Idle"/>
  <npc id="dead" type="Busy"/>
  <npc id="busy" type="Busy"/>
  <npc id="fickle" type="Fickle"/>
  <npc id="absorbed" type="Absorbed"/>
  <at time="0.5"><kill entity="dead"/></at>
  <at time="1" every="0.5">
    <broadcast event="boo"/>
    <expect npc="idle, dead" running="jump" needs="jump=25"/>
    <expect npc="busy, fickle" running="jump" needs="jump=85"/>
    <expect npc="absorbed" running="jump" needs="jump=130"/>
  </at>
  <never fault="*"/>
</scenario>
