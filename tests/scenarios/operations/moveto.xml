<!-- A moveto goes to a point, of a sector if it names one, or to a place that the group knows. It leaves `Active` alone. -->
<scenario duration="10">
  <sector id="cellar" origin="0,0,5"/>
  <group id="clan" home="-6,0,0"><memory name="mine" pos="0,0,-7"/><memory name="mine" pos="0,0,-40"/></group>

  <npctype name="Point">
    <behavior name="act" initial="50" completion_decay="-1"><moveto x="3" y="0" z="4" anim="walk"/></behavior>
  </npctype>
  <npc id="point" type="Point"/>

  <npctype name="Downstairs">
    <behavior name="act" initial="50" completion_decay="-1"><moveto x="2" z="1" sector="cellar"/></behavior>
  </npctype>
  <npc id="downstairs" type="Downstairs"/>

  <npctype name="Homeward">
    <behavior name="act" initial="50" completion_decay="-1"><moveto coords="tribe:home"/></behavior>
  </npctype>
  <npc id="homeward" type="Homeward" group="clan"/>

  <npctype name="Miner">
    <behavior name="act" initial="50" completion_decay="-1"><moveto coords="tribe:memory:mine"/></behavior>
  </npctype>
  <npc id="miner" type="Miner" group="clan"/>

  <npctype name="Lost">
    <behavior name="act" initial="50" completion_decay="-1"><moveto x="2" sector="attic"/></behavior>
  </npctype>
  <npc id="lost" type="Lost"/>

  <npctype name="Loner">
    <behavior name="act" initial="50" completion_decay="-1"><moveto coords="tribe:home"/></behavior>
  </npctype>
  <npc id="loner" type="Loner"/>

  <npctype name="Forgetful">
    <behavior name="act" initial="50" completion_decay="-1"><moveto coords="tribe:memory:ford"/></behavior>
  </npctype>
  <npc id="forgetful" type="Forgetful" group="clan"/>

  <at time="10">
    <expect npc="point" near="3,0,4" within="0.5"/>
    <expect npc="point" place="Active" near="0,0,0" within="0"/>
    <expect npc="downstairs" near="2,0,6" within="0.5"/>
    <expect npc="homeward" near="-6,0,0" within="0.5"/>
    <expect npc="miner" near="0,0,-7" within="0.5"/>
  </at>
  <happened npc="lost, loner, forgetful" fail="act" times="3"/>
  <never fault="*"/>
</scenario>
