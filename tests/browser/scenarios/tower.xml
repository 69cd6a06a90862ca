<!-- The cat climbs from the yard to a loft, where a bat is. -->
<scenario duration="30">
  <floor from="-20,0,-10" to="20,0,10"/>
  <floor from="-5,4,-5" to="5,4,5"/>
  <ramp from="15,0,0" to="5,4,0" width="2"/>
  <wall from="-10,0,-5" to="-10,0,5" height="2"/>
  <wall from="-4,4,-4" to="-4,4,4" height="2"/>
  <npctype name="Climber">
    <behavior name="climb" initial="1" loop="yes"><moveto x="0" y="4" z="2" vel="2"/><wait duration="60"/></behavior>
  </npctype>
  <npctype name="Sleeper"><behavior name="sleep" initial="1"><wait duration="60"/></behavior></npctype>
  <npc id="cat" type="Climber" pos="18,0,0"/>
  <npc id="bat" type="Sleeper" pos="0,4,-3"/>
  <npc id="rat" type="Sleeper" pos="-15,0,0"/>
</scenario>
