<!-- Of the members that claim a thing, the first wins until it releases it. A mark is for the whole group. -->
<scenario duration="6">
  <item id="bone" type="bone"/>

  <npctype name="First">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="entity:name:bone"/>
      <claim of="Active" as="meal"/>
      <mark of="Active" as="chewed"/>
      <wait duration="2"/>
      <release of="Active" as="meal"/>
    </behavior>
  </npctype>
  <npc id="first" type="First" group="pack"/>

  <npctype name="Second">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="entity:name:bone"/>
      <claim of="Active" as="meal"/>
    </behavior>
  </npctype>
  <npc id="second" type="Second" group="pack"/>

  <npctype name="Third">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="entity:name:bone"/>
      <wait duration="1"/>
      <claim of="Active" as="meal" event="verdict"/>
      <wait duration="2"/>
      <claim of="Active" as="meal" event="verdict"/>
    </behavior>
    <react event="verdict" condition="marked(Active, 'chewed')"/>
  </npctype>
  <npc id="third" type="Third" group="pack"/>

  <happened npc="first" complete="act"/>
  <happened npc="second" fail="act"/>
  <in_order npc="third"><happened perceive="verdict" type="lost"/><happened perceive="verdict" type="won"/></in_order>
  <never fault="*"/>
</scenario>
