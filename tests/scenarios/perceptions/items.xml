<!-- Item rings fire on entering, with the item's type, and again only after leaving. Other things fire none. -->
<scenario duration="70" step="0.25">
  <item id="coin" type="gold" pos="40,0,0"/>
  <object id="crate" type="crate" pos="40,0,0"/>

  <npctype name="Seeker" vel="2">
    <behavior name="act" initial="50" completion_decay="-1">
      <moveto x="40"/>
      <wait duration="10"/>
      <moveto x="34"/>
      <moveto x="40"/>
    </behavior>
    <react event="item sensed"/>
    <react event="item nearby" type="gold"/>
    <react event="item adjacent"/>
  </npctype>
  <npc id="seeker" type="Seeker"/>

  <at time="60"><item id="gem" type="ruby" pos="41,0,0"/></at>
  <happened perceive="item sensed" type="gold" source="coin" from="5" to="5.25"/>
  <happened perceive="item nearby" from="15" to="15.25"/>
  <happened perceive="item adjacent" source="coin" to="30" times="1"/>
  <happened perceive="item adjacent" source="coin" from="30" times="1"/>
  <happened perceive="item adjacent" source="gem" from="60" to="60.25"/>
  <happened perceive="*" source="coin" times="4"/>
  <never perceive="*" source="crate"/>
  <never fault="*"/>
</scenario>
