<npctypes>
  <operation name="howl" help="Calls the pack.">
    <param name="pitch" type="number"/>
    <param name="at" type="place"/>
  </operation>

  <npctype name="ArenaWolf">
    <sight name="eyes" range="10" fov="360"/>

    <behavior name="prowl" initial="10" loop="yes">
      <locate obj="point" around="spawn" range="2"/>
      <navigate vel="1.5" anim="walk"/>
    </behavior>
    <behavior name="fight" max="100">
      <melee melee_range="2" seek_range="20"/>
    </behavior>
    <behavior name="chase" completion_decay="-1">
      <howl pitch="random(200, 400)" at="target"/>
      <chase type="target" offset="1" vel="4" anim="run"/>
    </behavior>
    <behavior name="flee" completion_decay="-1">
      <talk text="Yelp!" target="no"/>
      <navigate away_from="perception" distance="8" vel="5" anim="limp"/>
    </behavior>

    <react event="seen" behavior="fight" absolute="100" weight="1"/>
    <react event="target out of range" behavior="chase"/>
    <react event="damage" condition="15 > hp" behavior="flee"/>
  </npctype>
</npctypes>
