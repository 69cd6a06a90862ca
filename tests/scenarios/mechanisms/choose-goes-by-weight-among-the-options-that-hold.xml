<scenario duration="1">
  <npctype name="T">
    <behavior name="act" initial="10" completion_decay="-1">
      <choose>
        <option weight="3"><talk text="often" target="no"/></option>
        <option><talk text="seldom" target="no"/></option>
        <option weight="100" when="enemies > 0"><talk text="never" target="no"/></option>
        <option weight="0"><talk text="never" target="no"/></option>
      </choose>
      <choose timeout="0.5"><option><wait duration="9"/></option></choose>
      <choose><option when="enemies > 0"><talk text="never" target="no"/></option></choose>
      <percept event="done"/>
    </behavior>
    <react event="done"><choose><option><talk text="one" target="no"/></option><option><talk text="other" target="no"/></option></choose><talk text="after" target="no"/></react>
  </npctype>
  <npc id="a" type="T" count="200"/>
  <happened say="often" times="125..175"/>
  <happened say="seldom" times="25..75"/>
  <never say="never"/>
  <happened say="one" times="70..130"/>
  <happened say="after" from="0.5" to="0.5" times="200"/>
  <never fault="*"/>
</scenario>
