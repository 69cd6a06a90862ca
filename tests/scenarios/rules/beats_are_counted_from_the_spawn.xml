<!-- T4. The need passes 0 at 0.55 s of age, and that is noticed on the next beat. -->
<scenario duration="3">
  <npctype name="Quick">
    <behavior name="stir" initial="-5.5" growth="10"><wait duration="60"/></behavior>
  </npctype>
  <npctype name="Slow" parent="Quick" think="1.5"/>
  <npc id="quick" type="Quick"/>
  <npc id="slow" type="Slow"/>
  <at time="1.07"><npc id="young" type="Quick"/></at>
  <happened npc="quick" start="stir" from="0.6" to="0.6"/>
  <happened npc="slow" start="stir" from="1.5" to="1.5"/>
  <happened npc="young" start="stir" from="1.67" to="1.67"/>
  <never fault="*"/>
</scenario>
