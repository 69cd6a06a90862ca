<!-- They kill the swimmer, and cannot follow the walker up the bank. -->
<scenario duration="40">
  <water from="-10,-4,-10" to="10,0,10"/>
  <region id="pond" from="-10.1,0,-10.1" to="10.1,0,10.1"/>
  <npc id="catfish" type="catfish" pos="9,-1,0"/>
  <npc id="worm" type="water_worm" pos="8,-1,0"/>
  <player id="swimmer" pos="0,-0.5,0" hp="40"/>
  <player id="walker" pos="20,0,0"/>
  <at time="8"><perceive npc="catfish, worm" event="cue" type="attack" source="swimmer"/></at>
  <at time="25">
    <expect entity="swimmer" alive="no"/>
    <perceive npc="catfish, worm" event="cue" type="attack" source="walker"/>
  </at>
  <always npc="catfish, worm" inside="pond"/>
  <happened command="cue_ended" containing="failed" from="25" times="2"/>
  <never hit="walker"/>
  <never fault="*"/>
</scenario>
