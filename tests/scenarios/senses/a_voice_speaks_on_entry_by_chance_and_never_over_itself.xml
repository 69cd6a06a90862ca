<!-- Each changes behavior 100 times. -->
<scenario duration="49.9">
  <npctype name="Talker">
    <var name="odds" value="1"/>
    <behavior name="tick" initial="1" completion_decay="-1" then="tock"><wait duration="0.5"/></behavior>
    <behavior name="tock" completion_decay="-1" then="tick"><wait duration="0.5"/></behavior>
    <voice every="999" chance="odds"><lines><line text="a" lasts="0"/><line text="b" lasts="0"/></lines></voice>
  </npctype>
  <npctype name="Bore" parent="Talker">
    <voice every="1" random="0" chance="1"><lines><line text="a" lasts="10"/><line text="b" lasts="10"/></lines></voice>
  </npctype>
  <npc id="always" type="Talker"/>
  <npc id="sometimes" type="Talker" vars="odds=0.3"/>
  <npc id="never" type="Talker" vars="odds=0"/>
  <npc id="bore" type="Bore"/>
  <happened npc="always" command="say" times="100"/>
  <happened npc="sometimes" command="say" times="17..43"/>
  <never npc="never" command="say"/>
  <happened npc="bore" command="say" times="5"/>
  <never fault="*"/>
</scenario>
