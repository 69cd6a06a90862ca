<!-- N8. The loop and the wait are two of them. Closing a round is not one (T5). -->
<scenario duration="0.3">
  <npctype name="Busy">
    <var name="rounds" value="998"/>
    <behavior name="churn" initial="1"><loop iterations="rounds"><nop/></loop><wait duration="60" anim="done"/></behavior>
  </npctype>
  <npc id="at" type="Busy"/>
  <npc id="past" type="Busy" vars="rounds=999"/>
  <never npc="at" fault="*"/>
  <happened npc="at" animate="done" to="0"/>
  <happened npc="past" fault="churn" to="0" times="1"/>
  <happened npc="past" animate="done" from="0.2" to="0.2"/>
</scenario>
