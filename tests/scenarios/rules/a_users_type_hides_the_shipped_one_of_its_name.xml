<!-- I3. -->
<scenario duration="1">
  <npctype name="Wanderer">
    <behavior name="sit" initial="1"><wait duration="60"/></behavior>
  </npctype>
  <npctype name="Child" parent="Wanderer"/>
  <npc id="own" type="Wanderer"/>
  <npc id="child" type="Child"/>
  <at time="1"><expect npc="own, child" running="sit"/></at>
  <never fault="*"/>
</scenario>
