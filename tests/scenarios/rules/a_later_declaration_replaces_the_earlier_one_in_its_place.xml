<!-- I2. The child's `first` wins the tie because it stands where the parent's did. -->
<scenario duration="2">
  <npctype name="Parent">
    <var name="size" value="1"/>
    <meter name="mood" initial="0.1"/>
    <hearing name="ears" range="1"/>
    <routine name="greet"><talk text="parent" target="no"/></routine>
    <behavior name="first" initial="10" growth="5"><wait duration="60"/></behavior>
    <behavior name="second" initial="50"><wait duration="60"/></behavior>
    <react event="heard"/>
  </npctype>
  <npctype name="Child" parent="Parent">
    <var name="size" value="2"/>
    <meter name="mood" initial="0.9"/>
    <hearing name="ears" range="30"/>
    <routine name="greet"><talk text="child" target="no"/></routine>
    <behavior name="first" initial="50"><call routine="greet"/><wait duration="60"/></behavior>
  </npctype>
  <npc id="n" type="Child"/>
  <at time="0.5"><noise pos="0.5,0,0" kind="close"/></at>
  <at time="1.2"><noise pos="10,0,0" kind="distant"/></at>
  <at time="2"><expect npc="n" running="first" needs="first=50" vars="size=2" meters="mood=0.9"/></at>
  <happened say="child"/>
  <happened perceive="heard" type="close" times="1"/>
  <happened perceive="heard" type="distant" times="1"/>
  <never fault="*"/>
</scenario>
