<!-- A teleport jumps to `Active` or to another place, and keeps the heading. -->
<scenario duration="1">
  <location id="well" type="well" pos="50,0,0" heading="10"/>

  <npctype name="Jumper">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well"/>
      <teleport/>
    </behavior>
  </npctype>
  <npc id="jumper" type="Jumper" heading="90"/>

  <npctype name="Returner">
    <behavior name="act" initial="50" completion_decay="-1">
      <locate obj="well"/>
      <teleport/>
      <teleport to="spawn"/>
    </behavior>
  </npctype>
  <npc id="returner" type="Returner" pos="3,0,0"/>

  <at time="1"><expect npc="jumper" near="well" within="0" heading="90"/><expect npc="returner" near="3,0,0" within="0"/></at>
  <happened npc="returner" command="teleport" times="2"/>
  <never fault="*"/>
</scenario>
