<!-- `spell:self` goes to the target. `spell:unknown` goes to all within 30 m of it, and `spell:target` to those of
     them who hate the caster or the target. Hate for the caster rises by severity × `weight`. -->
<scenario duration="3">
  <npctype name="Witness">
    <react event="spell:self" type="harm" weight="10"/>
    <react event="spell:target" weight="2"/>
    <react event="spell:unknown"/>
  </npctype>
  <player id="mage" pos="100,0,0"/>
  <npc id="victim" type="Witness"/>
  <npc id="neutral" type="Witness" pos="29,0,0"/>
  <npc id="mage_hater" type="Witness" pos="5,0,0"/>
  <npc id="victim_hater" type="Witness" pos="5,0,0"/>
  <npc id="distant" type="Witness" pos="95,0,0"/>

  <at time="0.5"><write npc="mage_hater, distant" hate="mage=1"/><write npc="victim_hater" hate="victim=1"/></at>
  <at time="1">
    <spell entity="victim" by="mage" type="harm" severity="0.9"/>
    <expect npc="victim" hate="mage=9..10.8"/>
    <expect npc="mage_hater" hate="mage=2.8"/>
    <expect npc="victim_hater" hate="victim=1, mage=1.8"/>
  </at>
  <at time="2"><spell entity="victim" by="mage" type="heal"/></at>
  <happened perceive="spell:self" times="1"/>
  <happened npc="neutral, mage_hater, victim_hater" perceive="spell:unknown" type="harm" source="mage" times="3"/>
  <never npc="neutral" perceive="spell:target"/>
  <never npc="distant" perceive="*"/>
  <never fault="*"/>
</scenario>
