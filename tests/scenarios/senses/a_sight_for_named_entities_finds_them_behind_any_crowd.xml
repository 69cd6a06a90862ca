<!-- The 120 bystanders are nearer than the ward, and more than a sight considers. -->
<scenario duration="4">
  <npctype name="Bystander" allow="no-start"/>
  <npctype name="Minder" allow="no-start">
    <sight range="20" fov="360" targets="npcs" accept="same(it, Ward) or same(owner, it)"/>
    <react event="order" remember="Ward"/>
    <react event="seen"/>
  </npctype>
  <npc id="crowd" type="Bystander" count="120" spread="4"/>
  <npc id="ward" type="Bystander" pos="15,0,0"/>
  <npc id="minder" type="Minder"/>
  <player id="ann" pos="1,0,0"/>

  <at time="1"><perceive npc="minder" event="order" source="ward"/></at>
  <at time="2"><place entity="ward" pos="21,0,0"/></at>
  <at time="3"><perceive npc="minder" event="order" source="ann"/></at>

  <never npc="minder" perceive="seen" to="0.9"/>
  <happened npc="minder" perceive="seen" source="ward" from="1" to="1.25"/>
  <never npc="minder" perceive="seen" from="2.1"/>
  <never fault="*"/>
</scenario>
