<!-- A strike reaches 3 m. A grab holds a player, hurts on release and never kills. -->
<scenario duration="6">
  <load path="types.xml"/>
  <npctype name="Ghoul" allow="no-start">
    <behavior name="claw" completion_decay="-1"><strike who="perception" damage="30"/></behavior>
    <behavior name="scare" completion_decay="-1"><grab who="perception" damage="99" hold="2"/></behavior>
    <react event="claw" behavior="claw"/>
    <react event="scare" behavior="scare"/>
  </npctype>
  <npc id="ghoul" type="Ghoul"/>
  <player id="p" pos="4,0,0" hp="50"/>
  <at time="0"><perceive npc="ghoul" event="claw" source="p"/><expect entity="p" hp="50"/><place entity="p" pos="1,0,0"/></at>
  <at time="1"><perceive npc="ghoul" event="claw" source="p"/><expect entity="p" hp="20"/></at>
  <at time="2"><perceive npc="ghoul" event="scare" source="p"/><walk entity="p" to="9,0,0" speed="1"/></at>
  <always entity="p" from="2" to="3.95" held="yes" hp="20" near="1,0,0" within="0.06"/>
  <at time="5"><expect entity="p" held="no" hp="1" alive="yes" speed="1"/></at>
  <happened npc="ghoul" complete="scare" from="4" to="4"/>
  <never fault="*"/>
</scenario>
