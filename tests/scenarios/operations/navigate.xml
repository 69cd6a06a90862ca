<!-- A navigate goes to `Active` round walls, without taking its angle. It ends at once when it is there, and fails
     with no path unless it is forced. -->
<scenario duration="15">
  <wall from="5,0,-3" to="5,0,9"/>
  <wall from="48,0,-2" via="52,0,-2; 52,0,2; 48,0,2" to="48,0,-2"/>
  <location id="well" type="well" pos="10,0,0" heading="45"/>
  <location id="cell" type="cell" pos="50,0,0"/>

  <npctype name="Walker">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well"/>
      <navigate anim="walk" vel="2"/>
    </behavior>
  </npctype>
  <npc id="walker" type="Walker"/>

  <npctype name="There">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well"/>
      <navigate/>
    </behavior>
  </npctype>
  <npc id="there" type="There" pos="10.4,0,0"/>

  <npctype name="Short">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well" destination="Goal"/>
      <navigate to="Goal" stop_within="4" ramp="2"/>
    </behavior>
  </npctype>
  <npc id="short" type="Short" pos="10,0,10"/>

  <npctype name="Shy">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well" destination="Well"/>
      <navigate away_from="Well" distance="6" look="Well"/>
    </behavior>
  </npctype>
  <npc id="shy" type="Shy" pos="12,0,0"/>

  <npctype name="ShutOut">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="cell"/>
      <navigate failure="stuck"/>
    </behavior>
    <react event="stuck"/>
  </npctype>
  <npc id="shut_out" type="ShutOut" pos="40,0,0"/>

  <npctype name="Forced">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="cell"/>
      <navigate force="yes"/>
    </behavior>
  </npctype>
  <npc id="forced" type="Forced" pos="40,0,0"/>

  <at time="0.1"><expect npc="short" speed="0.01..0.5"/></at>
  <at time="1"><expect npc="shy" looking="well"/></at>
  <at time="3"><expect npc="short" speed="1.5"/></at>
  <at time="15">
    <expect npc="walker" near="well" within="0.5" heading="220..250"/>
    <expect npc="short" near="10,0,4" within="0.1"/>
    <expect npc="shy" near="18,0,0" within="0.1"/>
    <expect npc="forced" near="cell" within="0"/>
  </at>
  <happened npc="walker" animate="walk"/>
  <happened npc="walker" complete="act" from="5.5" to="7"/>
  <happened npc="there" complete="act" to="0"/>
  <never npc="there" command="*"/>
  <in_order npc="shut_out"><happened fail="act"/><happened perceive="stuck"/></in_order>
  <never fault="*"/>
</scenario>
