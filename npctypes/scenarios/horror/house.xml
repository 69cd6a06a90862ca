<!-- A night in a house with three monsters. Ann hides from the stalker, holds the angel with her eyes,
     is caught by the burrower, and reaches the safe room with all three behind her.

           x = 0       10         20         30
       z = 0   ##################################
               # L        #     A    #    B     #     L locker     A angel
               # kitchen  # gallery  # cellar   #     B burrower   S stalker
           8   #####dd#########  #########dd#####     d door       = glass
               # S            hall              #
          12   #====dd====################  #####
               # study    #          # safe room#
          20   ############          ############ -->
<scenario duration="62" light="0.15" seed="1">
  <load path="../../horror"/>

  <bounds from="0,0,0" to="30,0,20"/>
  <wall from="0,0,0" via="30,0,0; 30,0,20; 20,0,20; 20,0,12; 10,0,12; 10,0,20; 0,0,20" to="0,0,0"/>
  <wall from="10,0,0" to="10,0,8"/>
  <wall from="20,0,0" to="20,0,8"/>
  <wall from="0,0,8" to="4,0,8"/>
  <door id="kitchen_door" from="4,0,8" to="6,0,8"/>
  <wall from="6,0,8" to="14,0,8"/>
  <wall from="16,0,8" to="24,0,8"/>
  <door id="cellar_door" from="24,0,8" to="26,0,8" state="locked"/>
  <wall from="26,0,8" to="30,0,8"/>
  <wall from="0,0,12" to="4,0,12" glass="yes"/>
  <door id="study_door" from="4,0,12" to="6,0,12"/>
  <wall from="6,0,12" to="10,0,12"/>
  <wall from="20,0,12" to="24,0,12"/>
  <wall from="26,0,12" to="30,0,12"/>

  <safe_area id="safe_room" from="20,0,12" to="30,0,20"/>
  <light pos="15,0,10" radius="10"/>
  <light pos="25,0,16"/>
  <hiding_spot id="locker" pos="1,0,1"/>
  <location id="desk" type="interest" pos="5,0,17"/>
  <hiding_spot id="wardrobe" pos="9,0,19"/>
  <location id="bookcase" type="interest" pos="1,0,19"/>
  <location id="hall_end" type="interest" pos="22,0,10"/>
  <location id="boiler" type="interest" pos="27,0,3"/>
  <waypoint id="hall_west" pos="2,0,10"/>
  <waypoint id="study" pos="5,0,16"/>

  <npc id="stalker" type="stalker" group="house" pos="2,0,10" heading="270" vars="roam_time=17, stray_chance=0"/>
  <npc id="angel" type="weeping_angel" group="house" pos="15,0,1" heading="180"/>
  <npc id="burrower" type="burrower" group="house" pos="25,0,4" vars="buried_time=34"/>
  <player id="ann" pos="3,0,3" hp="100"/>

  <!-- She drops a pan, and is in the locker before the stalker has the door open. -->
  <at time="1"><noise source="ann" loudness="1.5" kind="dropped_pan"/></at>
  <at time="2"><walk entity="ann" to="1.5,0,1.5" speed="2"/></at>
  <at time="3"><hide entity="ann" in="locker"/></at>
  <in_order npc="stalker" to="26">
    <happened start="investigate"/>
    <happened command="open_door" containing="kitchen_door"/>
    <happened start="search"/>
    <happened animate="inspect" containing="1,0,1"/>
  </in_order>
  <never perceive="seen" to="40"/>

  <!-- While it goes through the study, she creeps down the hall, and past the gallery's arch. -->
  <at time="24">
    <unhide entity="ann"/>
    <set entity="ann" crouching="yes"/>
    <walk entity="ann" via="5,0,7; 5,0,10" to="14.5,0,10" speed="2"/>
  </at>

  <!-- The angel comes for her. She turns, backs away, and catches it again in the arch. -->
  <at time="33.9"><expect npc="angel" running="hunt"/></at>
  <at time="34"><set entity="ann" gaze="0"/></at>
  <at time="36"><set entity="ann" gaze="45" crouching="no"/><walk entity="ann" to="19,0,11" speed="2.8"/></at>
  <at time="37"><set entity="ann" gaze="75"/></at>
  <always from="34.1" to="36.5" npc="angel" running="freeze" speed="0"/>
  <always from="38" to="47.4" npc="angel" running="freeze" speed="0"/>

  <!-- She backs into a vase. The burrower hears it underground, and comes up behind her. -->
  <at time="38.5"><expect npc="burrower" invisible="yes"/><noise source="ann" loudness="2.2" kind="broken_vase"/></at>
  <at time="40.1"><expect npc="burrower" invisible="no" near="hall_end"/></at>
  <at time="40.5"><walk entity="ann" to="20.5,0,11" speed="1.5"/></at>
  <at time="42"><expect entity="ann" held="yes"/></at>

  <!-- Her scream brings the stalker, which leaves her to the burrower for as long as that one sees her. -->
  <at time="43.5"><noise source="ann" loudness="4" kind="scream"/><write director="yes" feed="tension=0.4"/></at>
  <never npc="stalker" start="hunt" to="50"/>

  <!-- She runs too late: she is grabbed again, and she has taken her eyes off the angel. -->
  <at time="47.5"><set entity="ann" gaze="ahead"/><walk entity="ann" via="25,0,11" to="25,0,15" speed="5"/></at>
  <happened npc="angel" hit="ann" times="1"/>
  <in_order npc="stalker" from="50">
    <happened start="hunt"/>
    <happened perceive="safe target" type="chased"/>
    <happened start="stare"/>
    <happened start="patrol"/>
  </in_order>

  <always npc="stalker, angel, burrower" outside="safe_room"/>
  <at time="62">
    <expect entity="ann" inside="safe_room" hp="10"/>
    <expect npc="angel" running="lurk"/>
    <expect npc="burrower" running="burrow"/>
  </at>
  <never fault="*"/>
</scenario>
