<!-- R4. Not to a computed 0 or -1, nor to the reactions of a parent or a child. -->
<scenario duration="2">
  <npctype name="Parent" allow="zero-delta">
    <behavior name="work" initial="50"><wait duration="60"/></behavior>
    <behavior name="jump" initial="10"><wait duration="60"/></behavior>
    <react event="inherited" behavior="jump" delta="0"/>
  </npctype>
  <npctype name="Old" parent="Parent" deltas="classic">
    <react event="zero" behavior="jump" delta="0"/>
    <react event="minus" behavior="jump" delta="-1"/>
    <react event="computed" behavior="jump" delta="amount"/>
  </npctype>
  <npctype name="Child" parent="Old">
    <react event="own" behavior="jump" delta="-1"/>
  </npctype>
  <npc id="n" type="Child"/>
  <at time="1">
    <perceive npc="n" event="inherited"/>
    <perceive npc="n" event="minus"/>
    <perceive npc="n" event="computed" amount="0"/>
    <expect npc="n" running="work" needs="jump=10"/>
    <perceive npc="n" event="computed" amount="-1"/>
    <perceive npc="n" event="own"/>
    <expect npc="n" needs="jump=8"/>
    <perceive npc="n" event="zero"/>
    <expect npc="n" running="jump" needs="jump=75"/>
  </at>
  <never fault="*"/>
</scenario>
