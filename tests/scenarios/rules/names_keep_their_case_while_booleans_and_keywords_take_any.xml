<!-- I4. Spaces round numbers and list items do not count. -->
<scenario duration="3">
  <npctype name="Mixed" deltas="CLASSIC">
    <behavior name="rest" initial=" 50 " loop="YES"><wait duration=" 0.5 "/></behavior>
    <behavior name="Rest" loop="False" resume="0" when_dead="1"><rotate type="Relative" value="90"/></behavior>
    <react event="poke" behavior=" rest ,Rest " delta=" 1 "/>
    <react event="Poke" behavior="Rest" delta="0"/>
  </npctype>
  <npc id="n" type="Mixed"/>
  <at time="1"><perceive npc="n" event="poke"/><expect npc="n" running="rest" needs="rest=51, Rest=1"/></at>
  <at time="2"><perceive npc="n" event="Poke"/><expect npc="n" running="Rest"/></at>
  <at time="3"><expect npc="n" running="rest" heading="90"/></at>
  <never complete="rest"/>
  <never fault="*"/>
</scenario>
