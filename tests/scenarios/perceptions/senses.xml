<!-- Each sense fires its events as a player comes and goes. -->
<scenario duration="20" step="0.1">
  <safe_area id="shrine" pos="0,0,-8" radius="2"/>
  <player id="ann" pos="0,0,50" heading="180"/>

  <npctype name="Sentinel">
    <sight identify="1" memory="1" familiar="2"/>
    <proximity range="6"/>
    <watched/>
    <smell/>
    <react event="noticed"/>
    <react event="identified"/>
    <react event="seen"/>
    <react event="lost"/>
    <react event="faded"/>
    <react event="forgotten"/>
    <react event="safe target"/>
    <react event="near"/>
    <react event="clear"/>
    <react event="watched"/>
    <react event="unwatched"/>
    <react event="smelled"/>
  </npctype>
  <npc id="sentinel" type="Sentinel"/>

  <at time="1"><place entity="ann" pos="0,0,-5"/></at>
  <at time="4"><place entity="ann" pos="0,0,50"/></at>
  <at time="10"><place entity="ann" pos="0,0,-8" heading="0"/></at>
  <at time="14"><place entity="ann" pos="-3,0,7"/><walk entity="ann" to="3,0,7"/></at>
  <in_order>
    <happened perceive="noticed" from="1" to="1.3"/>
    <happened perceive="identified" from="2" to="2.6"/>
    <happened perceive="seen"/>
    <happened perceive="lost" from="4" to="4.3"/>
    <happened perceive="faded" from="4.7" to="5.6"/>
    <happened perceive="forgotten" from="6.7" to="7.6"/>
    <happened perceive="safe target" from="10"/>
    <happened perceive="smelled" type="track" from="14"/>
  </in_order>
  <happened perceive="near, watched" from="1" to="1.3" times="2"/>
  <happened perceive="clear, unwatched" from="4" to="4.3" times="2"/>
  <never fault="*"/>
</scenario>
