<!-- Two parents extend one sense and one behavior, and the child has the changes of both. -->
<scenario duration="4">
  <npctype name="base">
    <sight name="eyes" range="5" fov="10" remember="Foe"/>
    <meter name="fear" initial="0.5" max="0.6"><level name="afraid" at="0.55"/></meter>
    <behavior name="idle" initial="10" loop="yes"><wait duration="60"/></behavior>
    <behavior name="shout" when="known(Foe)" need="50" loop="yes"><talk text="Halt" target="no"/><wait duration="60"/></behavior>
  </npctype>
  <npctype name="far" parent="base">
    <sight name="eyes" extend="yes" range="20"/>
    <behavior name="shout" extend="yes" need="70"/>
  </npctype>
  <npctype name="wide" parent="base">
    <sight name="eyes" extend="yes" fov="360"/>
    <meter name="fear" extend="yes" rate="1"/>
    <behavior name="shout" extend="yes" when="known(Foe) and reached(fear, afraid)"/>
  </npctype>
  <npctype name="both" parent="far, wide"/>
  <npctype name="eager" parent="base">
    <behavior name="shout" extend="yes" when="" need="" initial="99"><talk text="Hello" target="no"/><wait duration="60"/></behavior>
  </npctype>
  <npc id="far" type="far"/>
  <npc id="wide" type="wide"/>
  <npc id="both" type="both"/>
  <npc id="eager" type="eager"/>
  <player id="ann" pos="0,0,15"/>
  <at time="3">
    <expect npc="far, wide" running="idle"/>
    <expect npc="both" running="shout" needs="shout=70" meters="fear=0.6" known="Foe=ann"/>
    <expect npc="eager" needs="shout=99"/>
  </at>
  <happened npc="both" say="Halt" times="1"/>
  <happened npc="eager" say="Hello" times="1"/>
  <never npc="eager" say="Halt"/>
  <never fault="*"/>
</scenario>
