<!-- The operations that only ask the game reach it with their attributes, defaults and target, and take no time. -->
<scenario duration="1">
  <group id="clan" resource="ore"/>
  <player id="ann"/>
  <building id="hut" type="hut" group="clan"/>

  <npctype name="Worker">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="point" destination="building_spot"/>
      <equip item="axe" slot="hand"/>
      <equip item="arrow" slot="back" count="20"/>
      <dequip slot="hand"/>
      <drop slot="back"/>
      <transfer item="$NBUFFER[Tool]" target="tribe"/>
      <transfer item="tribe:wealth" target="tribe" count="2"/>
      <work type="dig" resource="tribe:wealth"/>
      <reward resource="tribe:wealth"/>
      <reward resource="fish" count="3"/>
      <eat resource="meat"/>
      <sequence name="gate" cmd="LOOP" count="2"/>
      <build pickupable="yes"/>
      <build at="self"/>
      <locate obj="building"/>
      <unbuild/>
      <locate obj="self"/>
      <reproduce type="miner"/>
      <locate obj="player"/>
      <script name="bless"/>
      <cast spell="flame" k="$NBUFFER[Power]"/>
      <cast spell="frost"/>
      <loot/>
      <loot type="weapons"/>
    </behavior>
  </npctype>
  <npc id="worker" type="Worker" group="clan" texts="Tool=pick, Power=0.5"/>

  <in_order npc="worker" to="0">
    <happened command="equip" containing='item="axe" slot="hand" count=1'/>
    <happened command="equip" containing='item="arrow" slot="back" count=20'/>
    <happened command="dequip" containing='slot="hand"'/>
    <happened command="drop" containing='slot="back"'/>
    <happened command="transfer" containing='item="pick" target="tribe" count=-1'/>
    <happened command="transfer" containing='item="ore" target="tribe" count=2'/>
    <happened command="work" containing='type="dig" resource="ore"'/>
    <happened command="reward" containing='resource="ore" count=1'/>
    <happened command="reward" containing='resource="fish" count=3'/>
    <happened command="eat" containing='resource="meat"'/>
    <happened command="sequence" containing='name="gate" cmd="loop" count=2'/>
    <happened command="build" containing="at=0,0,0 pickupable=yes"/>
    <happened command="build" containing="at=worker pickupable=no"/>
    <happened command="unbuild" containing="target hut"/>
    <happened command="reproduce" containing='type="miner" target worker'/>
    <happened command="script" containing='name="bless" target ann'/>
    <happened command="cast" containing='spell="flame" k=0.5 target ann'/>
    <happened command="cast" containing='spell="frost" k=1'/>
    <happened command="loot" containing='type="all" target ann'/>
    <happened command="loot" containing='type="weapons"'/>
    <happened complete="act"/>
  </in_order>
  <never fault="*"/>
</scenario>
