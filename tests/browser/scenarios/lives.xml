<!-- Each crow calls at the very instants at which it is reloaded, removed or paused. -->
<scenario duration="8">
  <npctype name="Crow">
    <behavior name="call" initial="1" loop="yes"><talk text="caw" target="no"/><wait duration="1"/></behavior>
  </npctype>
  <npc id="hugin" type="Crow"/>
  <npc id="ворон" type="Crow" pos="4,0,0" hp="5"/>
  <npc id="munin" type="Crow" pos="-4,0,0"/>
  <at time="2"><reload path="louder.xml"/></at>
  <at time="3"><kill entity="ворон"/></at>
  <at time="4"><remove entity="munin"/></at>
  <at time="5"><pause npc="hugin"/></at>
  <at time="6"><unpause npc="hugin"/><place entity="hugin" pos="0,0,-6"/></at>
</scenario>
