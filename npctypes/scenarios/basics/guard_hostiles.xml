<!-- A guard lets a citizen pass, does not see an outlaw through a wall, and kills one who comes into view. -->
<scenario duration="25">
  <load path="../../basics"/>
  <wall from="-5,0,-4" to="-5,0,4"/>
  <npc id="guard" type="guard"/>
  <player id="citizen" pos="2,0,0" standing="10"/>
  <player id="outlaw" pos="-7,0,0" standing="-50" hp="30"/>

  <at time="5"><place entity="outlaw" pos="0,0,8"/></at>
  <at time="22"><expect npc="guard" running="keep_watch" near="0,0,0"/><expect entity="outlaw" alive="no"/></at>

  <always npc="guard" running="keep_watch" from="0.1" to="5"/>
  <never hit="citizen"/>
  <never fault="*"/>
</scenario>
