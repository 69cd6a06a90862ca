<!-- The shipped operations that have an effect: carrying, picking up, casting, rising again and leaving. -->
<scenario duration="8">
  <npctype name="Porter">
    <behavior name="work" initial="1" completion_decay="-1">
      <locate obj="entity:name:Ann"/><control/><moveto x="6" vel="3"/><release_control/><moveto x="9" vel="3"/>
      <locate obj="entity:name:ghost"/><cast spell="fire" k="2"/>
      <wait duration="3"/><delete_npc/>
    </behavior>
  </npctype>
  <npctype name="Ghost" allow="no-start">
    <behavior name="take" completion_decay="-1"><pickup/></behavior>
    <behavior name="rise" when_dead="yes" completion_decay="-1"><wait duration="1"/><resurrect/></behavior>
    <react event="item adjacent" behavior="take"/>
    <react event="inventory:added"/>
    <react event="spell:self" weight="5"/>
    <react event="rise" behavior="rise" when_dead="yes"/>
  </npctype>
  <group id="crypt" home="0,0,-80" radius="2"/>
  <npc id="porter" type="Porter"/>
  <npc id="ghost" type="Ghost" pos="0,0,20" group="crypt"/>
  <player id="ann" name="Ann" pos="0,0,1"/>
  <at time="1"><expect entity="ann" held="yes" near="porter" within="0"/><item id="coin" type="gold" pos="1,0,20"/></at>
  <at time="4">
    <expect entity="ann" held="no" near="6,0,0" within="0.01"/>
    <expect entity="coin" present="no"/>
    <expect npc="ghost" hate="porter=10"/>
    <kill entity="ghost"/>
  </at>
  <at time="5"><perceive npc="ghost" event="rise"/></at>
  <at time="8"><expect npc="ghost" alive="yes" near="0,0,-80" within="2"/><expect npc="porter" present="no"/></at>
  <happened npc="ghost" perceive="inventory:added" type="gold"/>
  <never fault="*"/>
</scenario>
