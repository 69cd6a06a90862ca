<!-- Taming and mind control. The new owner is forgiven, and the hate of others stays. -->
<scenario duration="20">
  <player id="ann" pos="15,0,0"/>
  <npctype name="Stray">
    <react event="damage" weight="1"/>
    <react event="fed"><set_owner to="perception"/><change_brain brain="pet"/></react>
  </npctype>
  <npc id="dog" type="Stray"/>

  <npctype name="Witch">
    <react event="damage" weight="1"><set_owner who="perception" to="self"/><set_leader who="perception" to="self"/></react>
    <behavior name="vain" initial="1" completion_decay="-1"><set_owner to="self"/></behavior>
  </npctype>
  <npc id="witch" type="Witch" pos="0,0,50"/>
  <npc id="thrall" type="Stray" pos="1,0,50"/>

  <at time="1">
    <perceive npc="dog" event="damage" source="ann" amount="5"/>
    <perceive npc="thrall" event="damage" source="witch" amount="5"/>
  </at>
  <at time="2">
    <expect npc="dog" hate="ann=5"/><perceive npc="dog" event="fed" source="ann"/>
    <expect npc="thrall" hate="witch=5"/><perceive npc="witch" event="damage" source="thrall" amount="3"/>
  </at>
  <at time="20">
    <expect npc="dog" type="pet" hate="" near="ann" within="4"/>
    <expect npc="thrall" leader="witch" hate=""/>
    <expect npc="witch" hate="thrall=3"/>
  </at>
  <happened npc="witch" fail="vain"/>
  <never fault="*"/>
</scenario>
