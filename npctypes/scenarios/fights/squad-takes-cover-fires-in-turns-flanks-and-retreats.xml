<scenario duration="75">
  <wall from="-10,0,-2" to="-6,0,-2"/><location id="west" type="cover" pos="-8.5,0,-1"/>
  <wall from="-4,0,-2" to="-1,0,-2"/><location id="left" type="cover" pos="-2.5,0,-1"/>
  <wall from="1,0,-2" to="4,0,-2"/><location id="right" type="cover" pos="2.5,0,-1"/>
  <wall from="6,0,-2" to="10,0,-2"/><location id="east" type="cover" pos="8.5,0,-1"/>
  <location id="exposed" type="cover" pos="0,0,2"/>
  <npc id="sergeant" type="rifleman" group="squad" pos="0,0,3"/>
  <npc id="private" type="rifleman" group="squad" pos="0,0,6" count="4" spread="2"/>
  <player id="ann" pos="0,0,-22" standing="-1"/>

  <always npc="sergeant, private" running="flank" count="0..1" from="2"/>
  <eventually npc="private" near="0,0,-34" within="9" count="1" to="30"/>
  <happened animate="crouch" times="10.."/>
  <always npc="sergeant, private" place="Cover" near="exposed" count="0"/>
  <happened npc="sergeant" hit="ann"/>
  <!-- Each strikes once a second, and only two at a time. -->
  <happened hit="ann" from="10" to="50" times="25..84"/>

  <at time="50"><kill entity="sergeant" by="ann"/></at>
  <always npc="private" running="retreat" from="50.2"/>
  <at time="75"><expect npc="private" far="ann" beyond="40"/></at>
  <never fault="*"/>
</scenario>
