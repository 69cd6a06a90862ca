<scenario duration="4">
  <npctype name="Actor">
    <behavior name="idle" initial="10" loop="yes"><wait duration="60"/></behavior>
    <behavior name="bow" initial="2"><wait duration="0.5"/></behavior>
  </npctype>
  <npc id="ada" type="Actor"/>

  <at time="1"><force npc="ada" behavior="bow"/></at>
  <at time="2"><expect npc="ada" running="idle" needs="bow=2"/></at>
  <happened start="bow" times="1"/>
</scenario>
