<!-- H3. By 10 unless it says otherwise, and neither at its start nor at a wake between beats. -->
<scenario duration="2">
  <npctype name="Usual">
    <behavior name="fight" initial="50"><melee/></behavior>
    <react event="cough"/>
  </npctype>
  <npctype name="Sullen">
    <behavior name="fight" initial="50"><melee calm="1"/></behavior>
  </npctype>
  <npc id="usual" type="Usual"/>
  <npc id="sullen" type="Sullen"/>
  <at time="0.1"><perceive npc="usual" event="cough"/><expect npc="usual, sullen" needs="fight=50"/></at>
  <at time="0.4"><perceive npc="usual" event="cough"/><expect npc="usual" needs="fight=30"/></at>
  <at time="1">
    <expect npc="usual" running="" needs="fight=0"/>
    <expect npc="sullen" running="fight" needs="fight=45"/>
  </at>
  <never fault="*"/>
</scenario>
