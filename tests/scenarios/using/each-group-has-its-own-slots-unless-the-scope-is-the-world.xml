<scenario duration="2">
  <npctype name="T">
    <behavior name="use" initial="10" completion_decay="-1">
      <locate obj="player"/>
      <try><using of="Active" as="shoot" slots="2"><wait duration="0.5" anim="shoot"/></using></try>
      <wait duration="1 - now"/>
      <using of="Active" as="stare" slots="3" scope="world"><wait duration="9" anim="stare"/></using>
    </behavior>
  </npctype>
  <npc id="red" type="T" group="red" count="3"/>
  <npc id="blue" type="T" group="blue" count="3"/>
  <npc id="lone" type="T" count="3"/>
  <player id="ann"/>
  <happened npc="red" animate="shoot" times="2"/>
  <happened npc="blue" animate="shoot" times="2"/>
  <happened npc="lone" animate="shoot" times="2"/>
  <happened animate="stare" times="3"/>
  <never fault="*"/>
</scenario>
