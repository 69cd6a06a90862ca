<!-- R3. -->
<scenario duration="4">
  <npctype name="Sleeper">
    <behavior name="sleep" initial="10" resume="yes" interrupt="stirred"><wait duration="60"/></behavior>
    <behavior name="work"><wait duration="60"/></behavior>
    <react event="stirred" behavior="sleep"/>
    <react event="bell" behavior="work" delta="40"/>
    <react event="dawn" behavior="sleep" absolute="0"/>
  </npctype>
  <npc id="n" type="Sleeper"/>
  <at time="1"><perceive npc="n" event="bell"/><expect npc="n" running="sleep" needs="sleep=65, work=40"/></at>
  <at time="2"><perceive npc="n" event="dawn"/><expect npc="n" running="work" needs="sleep=0"/></at>
  <happened resume="sleep" from="1" to="1"/>
  <happened perceive="stirred" times="2"/>
  <never fault="*"/>
</scenario>
