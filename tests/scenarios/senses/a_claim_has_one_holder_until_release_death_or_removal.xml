<scenario duration="8">
  <npctype name="Rival">
    <sight fov="360" memory="9"/>
    <behavior name="own" when="known(Seen) and not claimed(Seen, 'prey')" retry="0.5">
      <claim of="Seen" as="prey"/>
      <wait duration="99"/>
    </behavior>
    <behavior name="retire" preemption_margin="1000"><release as="prey"/><wait duration="99"/></behavior>
  </npctype>
  <npc id="rival" type="Rival" group="pack" count="4"/>
  <npc id="stranger" type="Rival"/>
  <player id="ann" pos="0,0,-5"/>
  <at time="1"><expect npc="rival" running="own" count="1"/><expect npc="stranger" running="own"/></at>
  <at time="1"><force npc="rival2, rival3, rival4" behavior="retire"/></at>
  <at time="2"><expect npc="rival1" running="own"/><npc id="second" type="Rival" group="pack"/></at>
  <at time="3"><expect npc="second" running=""/><kill entity="rival1"/></at>
  <at time="4"><expect npc="second" running="own"/><npc id="third" type="Rival" group="pack"/></at>
  <at time="5"><expect npc="third" running=""/><remove entity="second"/></at>
  <at time="6"><expect npc="third" running="own"/><npc id="fourth" type="Rival" group="pack"/></at>
  <at time="7"><expect npc="fourth" running=""/><force npc="third" behavior="retire"/></at>
  <at time="8"><expect npc="fourth" running="own"/></at>
  <never fault="*"/>
</scenario>
