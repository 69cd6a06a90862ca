<!-- The search ends on time. The inspection finds that the trail goes on, so the wolf searches again, with no second
     reaction. -->
<scenario duration="16">
  <load path="../../monsters"/>
  <npc id="wolf" type="wolf" vars="search_time=4"/>
  <player id="ann" pos="0,0,-3" crouching="yes" invisible="yes"/>
  <at time="0"><walk entity="ann" to="0,0,-15" speed="4"/></at>
  <in_order npc="wolf">
    <happened call="searching_for_source"/>
    <happened call="inspection" from="5" to="6"/>
    <happened call="searching_for_source"/>
    <happened call="inspection"/>
    <happened call="calming_down"/>
  </in_order>
  <happened call="reaction" times="1"/>
  <never fault="*"/>
</scenario>
