<scenario duration="70">
  <load path="../../sentries"/>
  <npc id="guard" type="sentry"/>
  <object id="crate" type="crate" pos="4,0,-6"/>
  <at time="0.5"><expect npc="guard" looking="crate" unknown="Seen"/></at>
  <at time="2"><expect npc="guard" looking="" known="Seen=crate"/><place entity="crate" pos="0,0,10"/></at>

  <!-- Remembered for 5 s, where it was last seen. -->
  <always npc="guard" place="Seen" near="4,0,-6" from="2" to="6.7"/>
  <always npc="guard" unknown="Seen" from="7" to="20"/>

  <!-- Familiar: it is known at once, and does not turn the head. -->
  <at time="20"><place entity="crate" pos="4,0,-6"/></at>
  <at time="20.3"><expect npc="guard" known="Seen=crate"/></at>
  <at time="25"><place entity="crate" pos="0,0,10"/></at>
  <always npc="guard" looking="" from="2" to="65"/>
  <never perceive="noticed, identified" from="2" to="65"/>

  <!-- Forgotten 35 s after it was last seen. -->
  <at time="65"><place entity="crate" pos="4,0,-6"/></at>
  <in_order>
    <happened perceive="lost" from="2" to="2.25"/>
    <happened perceive="faded" from="6.75" to="7"/>
    <happened perceive="lost" from="25" to="25.25"/>
    <happened perceive="forgotten" from="59.75" to="60"/>
    <happened perceive="noticed" from="65" to="65.25"/>
    <happened perceive="identified" from="65.75" to="66"/>
  </in_order>
  <never start="challenge, attack"/>
  <never fault="*"/>
</scenario>
