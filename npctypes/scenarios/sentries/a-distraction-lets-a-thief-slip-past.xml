<!-- Each thief crosses a sentry's ground. One has thrown a stone first. -->
<scenario duration="6">
  <load path="../../sentries"/>
  <npc id="fooled" type="sentry"/>
  <npc id="wary" type="sentry" pos="100,0,0"/>
  <player id="ann" pos="-10,0,-4" crouching="yes"/>
  <player id="bob" pos="90,0,-4" crouching="yes"/>
  <at time="1"><noise pos="0,0,6" kind="stone"/></at>
  <at time="1.5"><walk entity="ann" to="12,0,-4" speed="8"/><walk entity="bob" to="112,0,-4" speed="8"/></at>
  <never npc="fooled" perceive="identified"/>
  <happened npc="wary" perceive="identified" source="bob"/>
  <never fault="*"/>
</scenario>
