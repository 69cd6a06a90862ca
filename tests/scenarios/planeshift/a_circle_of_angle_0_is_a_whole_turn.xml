<scenario duration="10">
  <npctype name="Walker">
    <behavior name="go" initial="10" completion_decay="-1"><circle radius="2" angle="0"/></behavior>
  </npctype>
  <npc id="n" type="Walker"/>
  <eventually npc="n" near="4,0,0" within="0.1"/>
  <happened complete="go" from="8.3" to="8.5"/>
  <at time="10"><expect npc="n" near="0,0,0" within="0.1"/></at>
  <never fault="*"/>
</scenario>
