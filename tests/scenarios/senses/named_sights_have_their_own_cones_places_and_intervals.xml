<scenario duration="8">
  <npctype name="Eyes">
    <sight name="focus" range="30" fov="30" interval="0.1" remember="Focused" memory="0"/>
    <sight name="corner" range="8" fov="200" interval="1" remember="Glimpsed" memory="0"/>
    <var name="focus_checks" value="0"/>
    <var name="corner_checks" value="0"/>
    <react event="seen" sense="focus"><set name="focus_checks" value="focus_checks + 1"/></react>
    <react event="seen" sense="corner"><set name="corner_checks" value="corner_checks + 1"/></react>
  </npctype>
  <npc id="eyes" type="Eyes"/>
  <player id="ann" pos="0,0,-25"/>
  <at time="4">
    <expect npc="eyes" known="Focused=ann" unknown="Glimpsed" vars="focus_checks=40, corner_checks=0"/>
    <place entity="ann" pos="6,0,0"/>
  </at>
  <at time="8"><expect npc="eyes" known="Glimpsed=ann" unknown="Focused" vars="focus_checks=40, corner_checks=4"/></at>
  <never fault="*"/>
</scenario>
