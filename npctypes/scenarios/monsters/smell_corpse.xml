<!-- A packmate's corpse that nobody saw is a track after the delay. Once one dog has sniffed it, it is a track for
     none of the pack. A stranger's corpse never is. -->
<scenario duration="16">
  <load path="../../monsters"/>
  <npctype name="Blind" parent="dog">
    <var name="own_senses" value="0"/>
    <var name="corpse_delay" value="4"/>
    <var name="rest_time" value="60"/>
  </npctype>
  <npc id="dog" type="Blind" group="pack"/>
  <npc id="mate" type="Blind" pos="100,0,0" group="pack"/>
  <npc id="victim" type="Blind" pos="0,0,8" group="pack"/>
  <npc id="stranger" type="Blind" pos="3,0,0" group="others"/>
  <at time="1"><kill entity="victim, stranger"/></at>
  <never perceive="smelled" to="5"/>
  <never perceive="smelled" source="stranger"/>
  <happened npc="dog" perceive="smelled" type="corpse" source="victim" to="5.3"/>
  <eventually npc="dog" near="victim" within="1.5"/>
  <happened npc="dog" complete="smell"/>
  <at time="12"><place entity="mate" pos="0,0,12"/></at>
  <never npc="mate" perceive="*"/>
  <never fault="*"/>
</scenario>
