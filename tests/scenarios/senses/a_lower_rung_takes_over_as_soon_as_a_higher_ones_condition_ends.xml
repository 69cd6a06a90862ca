<scenario duration="3">
  <npctype name="Statue">
    <watched/>
    <behavior name="idle" initial="1"><wait duration="9"/></behavior>
    <behavior name="creep" when="true" ladder="mind" rank="1"><wait duration="9"/></behavior>
    <behavior name="freeze" when="watched" ladder="mind" rank="2"><wait duration="9"/></behavior>
  </npctype>
  <npc id="statue" type="Statue"/>
  <player id="ann" pos="0,0,5"/>
  <at time="1"><expect npc="statue" running="freeze"/><set entity="ann" gaze="180"/></at>
  <at time="2"><expect npc="statue" running="creep"/></at>
  <never start="idle"/>
  <never fault="*"/>
</scenario>
