<!-- A villager stops on its way for a remark, and for a whole conversation. The clock goes on meanwhile. -->
<scenario duration="200" step="0.1" clock="17:50">
  <load path="../../basics"/>
  <location id="field" type="workplace" pos="100,0,0"/>
  <location id="inn" type="tavern" pos="0,0,-20"/>
  <npc id="farmer" type="villager"/>
  <player id="ann" pos="3,0,5"/>

  <at time="2"><perceive npc="farmer" event="talk" source="ann"/></at>
  <at time="5"><expect npc="farmer" running="answer" heading="180" hate=""/></at>
  <at time="20"><perceive npc="farmer" event="spoken_to" type="true"/></at>
  <at time="30"><perceive npc="farmer" event="talk" source="ann"/></at>
  <at time="195"><expect npc="farmer" running="listen"/><perceive npc="farmer" event="spoken_to" type="false"/></at>
  <at time="196"><expect npc="farmer" running="relax" speed="1.5"/></at>

  <always npc="farmer" speed="0" from="2.2" to="12"/>
  <happened npc="farmer" resume="work" from="12" to="13"/>
  <always npc="farmer" speed="0" from="20.2" to="195"/>
  <never fault="*"/>
</scenario>
