<!-- A sleeper does nothing until a blow or the scenario wakes it. One with less detail looks less often. -->
<scenario duration="10">
  <load path="types.xml"/>
  <npctype name="Watcher" parent="Witness"><sight range="20" fov="360" interval="0.25" memory="5"/><react event="damage"/></npctype>
  <npc id="struck" type="Watcher"/><npc id="woken" type="Watcher"/>
  <npc id="keen" type="Watcher"/><npc id="dull" type="Watcher"/>
  <player id="p" pos="99,0,0"/>
  <at time="0"><sleep npc="struck, woken"/><set entity="dull" detail="4"/></at>
  <at time="2"><place entity="p" pos="5,0,0"/></at>
  <at time="4"><expect npc="struck, woken" asleep="yes"/><strike entity="struck" by="p"/><wake npc="woken"/></at>
  <at time="5"><expect npc="struck, woken" asleep="no"/></at>
  <in_order npc="struck">
    <happened containing="falls asleep"/><happened containing="wakes" from="4"/><happened perceive="damage"/>
  </in_order>
  <never npc="struck, woken" perceive="seen" to="3.99"/>
  <happened npc="struck" perceive="seen"/>
  <happened npc="woken" perceive="seen"/>
  <happened npc="keen" perceive="seen" times="30.."/>
  <happened npc="dull" perceive="seen" times="6..10"/>
  <never fault="*"/>
</scenario>
