<!-- A pet follows, stays, and comes again at the pace that it is told. -->
<scenario duration="45">
  <load path="../../basics"/>
  <player id="ann" pos="1,0,0"/>
  <npc id="rex" type="pet" owner="ann"/>

  <at time="1"><walk entity="ann" to="15,0,0" speed="3"/></at>
  <at time="10"><expect npc="rex" running="rest" near="ann" within="4"/><order npc="rex" command="stay"/></at>
  <at time="11"><place entity="ann" pos="40,0,0"/></at>
  <at time="15">
    <expect npc="rex" running="rest" far="ann" beyond="25"/>
    <order npc="rex" command="walk"/>
    <order npc="rex" command="follow"/>
  </at>
  <at time="18"><expect npc="rex" running="follow" speed="1.5"/><order npc="rex" command="run"/></at>
  <at time="19"><expect npc="rex" running="follow" speed="4"/></at>
  <at time="30"><expect npc="rex" running="rest" near="ann" within="2.1"/><remove entity="ann"/></at>

  <always npc="rex" running="rest" from="30"/>
  <never fault="*"/>
</scenario>
