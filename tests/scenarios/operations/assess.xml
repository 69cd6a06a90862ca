<!-- An assess answers three times, in order, about the target: 3 + their level - its own, and the floored mean. -->
<scenario duration="3">
  <npctype name="Judge">
    <behavior name="size_up"><assess physical="body" magical="mind" overall="$target"/></behavior>
    <react event="meet" behavior="size_up"/>
    <react event="assess extremely weaker"/>
    <react event="assess much weaker"/>
    <react event="assess weaker"/>
    <react event="assess equal"/>
    <react event="assess stronger"/>
    <react event="assess much stronger"/>
    <react event="assess extremely stronger"/>
  </npctype>
  <npc id="judge" type="Judge" stats="physical_level=2, magical_level=4"/>
  <npc id="alone" type="Judge"/>
  <player id="brute" stats="physical_level=6, magical_level=0"/>
  <player id="mage" stats="physical_level=0, magical_level=6"/>
  <player id="page" stats="physical_level=3, magical_level=2"/>

  <at time="0"><perceive npc="judge" event="meet" source="brute"/><perceive npc="alone" event="meet"/></at>
  <at time="1"><perceive npc="judge" event="meet" source="mage"/></at>
  <at time="2"><perceive npc="judge" event="meet" source="page"/></at>
  <in_order npc="judge">
    <happened complete="size_up"/>
    <happened perceive="assess extremely stronger" type="body" source="brute"/>
    <happened perceive="assess extremely weaker" type="mind"/>
    <happened perceive="assess equal" type="brute"/>
    <happened perceive="assess much weaker" type="body" source="mage"/>
    <happened perceive="assess much stronger" type="mind"/>
    <happened perceive="assess equal" type="mage"/>
    <happened perceive="assess stronger" type="body"/>
    <happened perceive="assess much weaker" type="mind"/>
    <happened perceive="assess weaker" type="page"/>
  </in_order>
  <happened npc="alone" complete="size_up"/>
  <never npc="alone" perceive="*" from="0.1"/>
  <never fault="*"/>
</scenario>
