<!-- Every movement fires an event once for each crossing of the region's edge, and of the home's if it asks. -->
<scenario duration="14" step="0.1">
  <region id="pen" pos="0,0,0" radius="3"/>
  <group id="clan" home="0,0,0" radius="3"/>
  <path id="loop" points="0,0,0; 6,0,0; 0,0,0"/>
  <waypoint id="in" pos="0,0,0" links="out"/>
  <waypoint id="out" pos="6,0,0"/>
  <player id="ann" pos="8,0,0"/>
  <npctype name="Minder">
    <react event="out of bounds"/>
    <react event="in bounds"/>
    <react event="strayed"/>
    <react event="returned"/>
  </npctype>

  <npctype name="Plain" parent="Minder">
    <behavior name="act" initial="50" completion_decay="-1">
      <moveto x="6"/>
      <moveto x="0"/>
    </behavior>
  </npctype>
  <npc id="plain" type="Plain" region="pen"/>

  <npctype name="Typed" parent="Plain" out_of_bounds="strayed" in_bounds="returned">
  </npctype>
  <npc id="typed" type="Typed" region="pen"/>

  <npctype name="OnPath" parent="Minder">
    <behavior name="act" initial="50" completion_decay="-1">
      <movepath path="loop" out_of_bounds="strayed" in_bounds="returned"/>
    </behavior>
  </npctype>
  <npc id="on_path" type="OnPath" region="pen"/>

  <npctype name="OnGraph" parent="Minder">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="waypoint:name:out"/>
      <wander out_of_bounds="strayed"/>
      <navigate to="spawn" in_bounds="returned"/>
    </behavior>
  </npctype>
  <npc id="on_graph" type="OnGraph" region="pen"/>

  <npctype name="Circling" parent="Minder">
    <behavior name="act" initial="50" completion_decay="-1">
      <circle radius="3" out_of_bounds="strayed" in_bounds="returned"/>
    </behavior>
  </npctype>
  <npc id="circling" type="Circling" region="pen"/>

  <npctype name="Chasing" parent="Minder">
    <behavior name="act" initial="50" completion_decay="-1">
      <chase type="nearest_player" range="10" out_of_bounds="strayed"/>
      <rotate type="relative" value="180"/>
      <move duration="5" in_bounds="returned"/>
    </behavior>
  </npctype>
  <npc id="chasing" type="Chasing" region="pen"/>

  <npctype name="Homebody" parent="Minder">
    <behavior name="act" initial="50" completion_decay="-1">
      <moveto x="6" check_tribe_home="yes"/>
      <moveto x="0" check_tribe_home="yes"/>
    </behavior>
  </npctype>
  <npc id="homebody" type="Homebody" group="clan"/>
  <npc id="carefree" type="Plain" group="clan"/>

  <happened npc="plain, homebody" perceive="out of bounds" from="2" to="2.3" times="2"/>
  <happened npc="plain, homebody" perceive="in bounds" from="6" to="6.4" times="2"/>
  <happened perceive="out of bounds, in bounds" times="4"/>
  <happened perceive="strayed" times="5"/>
  <happened perceive="returned" times="5"/>
  <never npc="carefree" perceive="*"/>
  <never fault="*"/>
</scenario>
