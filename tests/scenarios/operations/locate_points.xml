<!-- The forms of `obj` that draw a point, and those that read one. -->
<scenario duration="1">
  <region id="field" from="20,0,20" to="30,0,30"/>
  <safe_area id="shrine" pos="-50,0,0" radius="4"/>
  <character id="chief" pos="9,0,0"/>

  <npctype name="Scatterer">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="point" range="6"/></behavior>
  </npctype>
  <npc id="scatterer" type="Scatterer" count="12"/>

  <npctype name="Picky">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="leader" destination="Chief"/>
      <locate obj="place:Chief" destination="Copy"/>
      <locate obj="point" range="6" around="Copy" where="distance(it) > 9"/>
    </behavior>
  </npctype>
  <npc id="picky" type="Picky" count="6" leader="chief"/>

  <npctype name="Farmer">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="region"/>
      <locate obj="local_region" destination="Local"/>
    </behavior>
  </npctype>
  <npc id="farmer" type="Farmer" region="field" count="6"/>

  <npctype name="Landless">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="region"/></behavior>
  </npctype>
  <npc id="landless" type="Landless"/>

  <npctype name="Homing">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="point" range="50"/>
      <teleport/>
      <locate obj="spawn" destination="$NBUFFER[Slot]"/>
    </behavior>
  </npctype>
  <npc id="homing" type="Homing" pos="4,0,4" texts="Slot=Birthplace"/>

  <npctype name="Trespasser">
    <behavior name="act" initial="50" completion_decay="-1"><locate obj="outside"/></behavior>
  </npctype>
  <npc id="trespasser" type="Trespasser" pos="-49,0,0"/>

  <at time="1">
    <expect npc="scatterer" place="Active" near="0,0,0" within="5.5"/>
    <expect npc="scatterer" place="Active" far="0,0,0" beyond="2" count="4.."/>
    <expect npc="picky" place="Active" near="chief" within="5.5" far="0,0,0" beyond="9"/>
    <expect npc="farmer" place="Active" inside="field"/>
    <expect npc="farmer" place="Local" inside="field"/>
    <expect npc="homing" place="Birthplace" near="4,0,4" within="0"/>
    <expect npc="trespasser" place="Active" outside="shrine" near="-49,0,0" within="5"/>
  </at>
  <happened npc="landless" fail="act"/>
  <never fault="*"/>
</scenario>
