<!-- A hate_list adds or sets, then caps, then raises. It makes the entry, and fails with no character. -->
<scenario duration="2">
  <player id="ann" pos="1,0,0"/>
  <player id="bob" pos="5,0,0"/>
  <item id="rock" type="rock"/>

  <npctype name="Adds">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <hate_list delta="4"/>
      <hate_list delta="-1"/>
    </behavior>
  </npctype>
  <npc id="adds" type="Adds"/>

  <npctype name="Sets">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <hate_list delta="4"/>
      <hate_list absolute="0"/>
    </behavior>
  </npctype>
  <npc id="sets" type="Sets"/>

  <npctype name="Caps">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <hate_list delta="40" max="7"/>
    </behavior>
  </npctype>
  <npc id="caps" type="Caps"/>

  <npctype name="Raises">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <hate_list delta="40" max="7" min="9"/>
    </behavior>
  </npctype>
  <npc id="raises" type="Raises"/>

  <npctype name="Blames">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="player"/></behavior>
    <behavior name="blame"><hate_list delta="2" perception="yes"/></behavior>
    <react event="jeer" behavior="blame"/>
  </npctype>
  <npc id="blames" type="Blames"/>

  <npctype name="Drops">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="entity:name:bob" destination="Other"/>
      <hate_list delta="2" of="Other"/>
      <locate obj="player"/>
      <hate_list delta="1"/>
      <hate_list remove="yes"/>
    </behavior>
  </npctype>
  <npc id="drops" type="Drops"/>

  <npctype name="Clears">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="player"/>
      <hate_list delta="1"/>
      <hate_list clear="yes"/>
    </behavior>
  </npctype>
  <npc id="clears" type="Clears"/>

  <npctype name="Nobody">
    <behavior name="act" initial="50" completion_decay="-1"><hate_list delta="1" perception="yes"/></behavior>
  </npctype>
  <npc id="nobody" type="Nobody"/>

  <npctype name="Thing">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="entity:name:rock"/>
      <hate_list delta="1"/>
    </behavior>
  </npctype>
  <npc id="thing" type="Thing"/>

  <npctype name="Itself">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="self"/>
      <hate_list delta="1"/>
    </behavior>
  </npctype>
  <npc id="itself" type="Itself"/>

  <at time="1"><perceive npc="blames" event="jeer" source="bob"/></at>
  <at time="2">
    <expect npc="adds" hate="ann=3"/>
    <expect npc="sets" hate="ann=0"/>
    <expect npc="caps" hate="ann=7"/>
    <expect npc="raises" hate="ann=9"/>
    <expect npc="blames, drops" hate="bob=2"/>
    <expect npc="clears, nobody, thing, itself" hate=""/>
  </at>
  <happened npc="nobody, thing" fail="act" times="2"/>
  <never fault="*"/>
</scenario>
