<!-- Each ring fires once as a player crosses it inwards. The owner fires the owner's events instead. -->
<scenario duration="75" step="0.25">
  <npctype name="Doorman">
    <react event="player sensed"/>
    <react event="player nearby"/>
    <react event="player adjacent"/>
    <react event="owner sensed"/>
    <react event="owner nearby"/>
    <react event="owner adjacent"/>
  </npctype>
  <player id="ann" pos="40,0,0"/>
  <player id="bob" pos="0,0,90"/>
  <npc id="doorman" type="Doorman"/>
  <npc id="dog" type="Doorman" owner="ann"/>
  <npc id="corpse" type="Doorman"/>

  <at time="0"><kill entity="corpse"/><walk entity="ann" via="0,0,0" to="40,0,0" speed="2"/></at>

  <!-- Only the innermost ring of a jump fires. -->
  <at time="50"><place entity="bob" pos="0,0,1"/></at>

  <happened npc="doorman" perceive="player sensed" source="ann" from="5" to="5.25"/>
  <happened npc="doorman" perceive="player nearby" source="ann" from="15" to="15.25"/>
  <happened npc="doorman" perceive="player adjacent" source="ann" from="18" to="18.25"/>
  <happened npc="doorman" perceive="*" source="ann" times="3"/>
  <in_order npc="dog">
    <happened perceive="owner sensed"/>
    <happened perceive="owner nearby"/>
    <happened perceive="owner adjacent"/>
  </in_order>
  <happened npc="dog" perceive="*" source="ann" times="3"/>
  <happened npc="dog" perceive="player adjacent" source="bob"/>
  <happened npc="dog" perceive="*" source="bob" times="1"/>
  <never npc="corpse" perceive="*"/>
  <never fault="*"/>
</scenario>
