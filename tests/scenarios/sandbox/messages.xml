<!-- Broadcasts, orders, spells, repeats, and NPCs that come and go. -->
<scenario duration="5">
  <npctype name="Ear">
    <var name="calls" value="0"/>
    <behavior name="stand" initial="1" loop="yes"><wait duration="60"/></behavior>
    <react event="call"><set name="calls" value="calls + 1"/></react>
    <react event="ownercmd:attack"/>
    <react event="spell:self" weight="1"/>
  </npctype>
  <npc id="ear" type="Ear" count="3" spread="2" group="near" owner="p"/>
  <npc id="far" type="Ear" pos="40,0,0"/>
  <player id="p" pos="41,0,0"/>
  <at time="0"><broadcast event="call"/><broadcast event="call" group="near"/></at>
  <at time="1">
    <expect npc="ear" vars="calls=2" near="0,0,0" within="2"/>
    <expect npc="ear, far" count="1" vars="calls=1"/>
    <npc id="late" type="Ear" pos="42,0,0"/>
    <remove entity="ear3"/>
    <perceive npc="ear3" event="call"/>
    <order npc="ear1" command="attack" target="far"/>
    <spell entity="ear2" by="p" type="fire" severity="4"/>
  </at>
  <at time="2" every="0.5" until="4"><broadcast event="call" source="p" range="5"/></at>
  <at time="5">
    <expect npc="far" vars="calls=6"/>
    <expect npc="late" vars="calls=5"/>
    <expect npc="ear1" vars="calls=2" target="far"/>
    <expect npc="ear2" hate="p=4"/>
  </at>
  <never fault="*"/>
</scenario>
