<!-- T6. It is paused for 3 s, so everything comes 3 s late, and what was sent meanwhile is lost. -->
<scenario duration="7">
  <npctype name="Cook">
    <behavior name="stir" initial="50" decay="2" completion_decay="-1">
      <percept event="ding" delayed="2.5"/>
      <wait duration="2"/>
    </behavior>
    <behavior name="sit" growth="1"><wait duration="60"/></behavior>
    <react event="ding"/>
    <react event="poke" behavior="sit" delta="500"/>
  </npctype>
  <npc id="n" type="Cook"/>
  <at time="1"><pause npc="n"/></at>
  <at time="2"><perceive npc="n" event="poke"/></at>
  <at time="4">
    <expect npc="n" running="stir" needs="stir=48, sit=1"/>
    <unpause npc="n"/>
  </at>
  <at time="4.5"><expect npc="n" needs="stir=47, sit=1.5"/></at>
  <happened complete="stir" from="5" to="5"/>
  <happened perceive="ding" from="5.5" to="5.5"/>
  <never perceive="poke"/>
  <never fault="*"/>
</scenario>
