<!-- Both noises are 8 m from the listener, who hears for 10 m. -->
<scenario duration="3">
  <load path="../sandbox/types.xml"/>
  <floor from="-20,0,-20" to="20,0,20"/>
  <floor from="-20,3,-20" to="20,3,20"/>
  <npc id="n" type="Witness"/>
  <at time="0"><noise pos="7.4,3,0" kind="above"/></at>
  <at time="1"><noise pos="8,0,0" kind="level"/></at>
  <at time="2"><noise pos="1,3,0" kind="overhead"/></at>
  <never perceive="heard" type="above"/>
  <happened perceive="heard" type="level"/>
  <happened perceive="heard" type="overhead"/>
  <never fault="*"/>
</scenario>
