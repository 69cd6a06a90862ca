<scenario duration="40">
  <npctype name="Talker">
    <behavior name="idle" initial="1"><wait duration="99"/></behavior>
    <behavior name="rage"><wait duration="99"/></behavior>
    <voice every="2" random="0" chance="0">
      <lines><line text="hum" lasts="1"/><line text="sigh" lasts="1"/></lines>
      <lines during="rage"><line text="roar" lasts="1"/></lines>
    </voice>
  </npctype>
  <npc id="talker" type="Talker"/>
  <at time="33"><force npc="talker" behavior="rage"/></at>
  <!-- Two lines that never repeat must take turns. -->
  <happened say="hum" to="8.5" times="2"/>
  <happened say="hum" to="16.5" times="4"/>
  <happened say="hum" to="24.5" times="6"/>
  <happened say="hum" times="8"/>
  <happened say="sigh" times="8"/>
  <happened say="roar" from="34" to="39" times="3"/>
  <never say="roar" to="33.9"/>
  <never fault="*"/>
</scenario>
