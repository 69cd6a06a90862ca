<!-- In the dark a player is seen only under a lamp, with a flashlight, or once the ambient light is back. -->
<scenario duration="6">
  <load path="types.xml"/>
  <light id="lamp" pos="0,0,-6" radius="4" on="no"/>
  <light pos="3,0,-5" radius="8"/>
  <wall from="2,0,-9" to="2,0,-1"/>
  <npc id="n" type="Witness"/>
  <player id="p" pos="0,0,-5"/>
  <at time="0"><switch id="ambient" on="no"/></at>
  <at time="1"><expect npc="n" unknown="Seen"/><switch id="lamp" on="yes"/></at>
  <at time="2"><expect npc="n" known="Seen"/><switch id="lamp" on="no"/></at>
  <at time="3"><expect npc="n" unknown="Seen"/><set entity="p" flashlight="yes"/></at>
  <at time="4"><expect npc="n" known="Seen"/><set entity="p" flashlight="no"/></at>
  <at time="5"><expect npc="n" unknown="Seen"/><switch id="ambient" on="yes"/></at>
  <at time="6"><expect npc="n" known="Seen"/></at>
  <never fault="*"/>
</scenario>
