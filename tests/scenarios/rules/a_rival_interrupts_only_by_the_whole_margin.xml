<!-- N4. The default, a type's, a behavior's, and 0, where the rival must still be above. -->
<scenario duration="2">
  <npctype name="Usual">
    <behavior name="rival"><wait duration="60"/></behavior>
    <behavior name="work" initial="50"><wait duration="60"/></behavior>
    <react event="set" behavior="rival" absolute="amount"/>
  </npctype>
  <npctype name="Fickle" parent="Usual" preemption_margin="0"/>
  <npctype name="Steady" parent="Usual" preemption_margin="40"/>
  <npctype name="Absorbed" parent="Steady">
    <behavior name="work" initial="50" preemption_margin="60"><wait duration="60"/></behavior>
  </npctype>
  <npc id="fickle" type="Fickle"/>
  <npc id="usual" type="Usual"/>
  <npc id="steady" type="Steady"/>
  <npc id="absorbed" type="Absorbed"/>
  <at time="1">
    <perceive npc="fickle" event="set" amount="50"/>
    <perceive npc="usual" event="set" amount="74.9"/>
    <perceive npc="steady" event="set" amount="89.9"/>
    <perceive npc="absorbed" event="set" amount="109.9"/>
    <expect npc="fickle, usual, steady, absorbed" running="work"/>
    <perceive npc="fickle" event="set" amount="50.1"/>
    <perceive npc="usual" event="set" amount="75"/>
    <perceive npc="steady" event="set" amount="90"/>
    <perceive npc="absorbed" event="set" amount="110"/>
    <expect npc="fickle, usual, steady, absorbed" running="rival"/>
    <!-- The margin of `work` ended with its run: the type's 40 is enough against `rival`. -->
    <perceive npc="absorbed" event="set" amount="10"/>
    <expect npc="absorbed" running="work"/>
  </at>
  <never fault="*"/>
</scenario>
