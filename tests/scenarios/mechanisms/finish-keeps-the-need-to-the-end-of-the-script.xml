<scenario duration="6">
  <npctype name="quits">
    <var name="hungry" value="1"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="eat" when="hungry" need="50"><set name="hungry" value="0"/><wait duration="2"/><talk text="full" target="no"/></behavior>
    <behavior name="jump" completion_decay="-1"><wait duration="1"/></behavior>
    <react event="boo" behavior="jump"/>
  </npctype>
  <npctype name="finishes" parent="quits"><behavior name="eat" extend="yes" finish="yes"/></npctype>
  <npctype name="loops" parent="finishes"><behavior name="eat" extend="yes" loop="yes"/></npctype>
  <npctype name="resumes" parent="finishes"><behavior name="eat" extend="yes" resume="yes"/></npctype>
  <npc id="quits" type="quits"/>
  <npc id="finishes" type="finishes"/>
  <npc id="loops" type="loops"/>
  <npc id="resumes" type="resumes"/>
  <npc id="scared" type="finishes"/>
  <at time="1"><perceive npc="resumes, scared" event="boo"/></at>
  <never npc="quits, scared" say="full"/>
  <happened npc="finishes, loops" say="full" from="2" to="2" times="2"/>
  <happened npc="resumes" say="full" from="3" to="3"/>
  <happened say="full" times="3"/>
  <at time="4"><expect npc="quits, finishes, loops, resumes, scared" running="idle"/></at>
  <never fault="*"/>
</scenario>
