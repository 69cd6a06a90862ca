<scenario duration="3">
  <npctype name="Shy" allow="no-start"><watched vertical_fov="60"/><react event="watched"/><react event="unwatched"/></npctype>
  <npc id="n" type="Shy" pos="0,8,-8"/>
  <player id="p"/>
  <at time="1"><set entity="p" gaze_pitch="40"/></at>
  <at time="2"><set entity="p" gaze_pitch="-20"/></at>
  <never perceive="watched" to="1"/>
  <happened perceive="watched" to="1.3"/>
  <happened perceive="unwatched" from="2" to="2.3"/>
  <never fault="*"/>
</scenario>
