<!-- T3. The reader spawns later and looks later in the same tick, and still sees the old value. -->
<scenario duration="2" step="1">
  <npctype name="Member" template="yes">
    <var name="flag" value="0" scope="group"/>
    <meter name="alarm" scope="group"/>
    <routine name="report">
      <if test="flag == 1 and alarm == 0.5"><talk text="new" target="no"/></if>
      <elif test="flag == 0 and alarm == 0"><talk text="old" target="no"/></elif>
    </routine>
  </npctype>
  <npctype name="Writer" parent="Member">
    <behavior name="write" initial="1" completion_decay="-1">
      <wait duration="0.3"/>
      <set name="flag" value="1"/>
      <feed meter="alarm" amount="0.5"/>
      <call routine="report"/>
    </behavior>
  </npctype>
  <npctype name="Reader" parent="Member">
    <behavior name="read" initial="1" loop="yes"><wait duration="0.7"/><call routine="report"/></behavior>
  </npctype>
  <npc id="writer" type="Writer" group="pair"/>
  <npc id="reader" type="Reader" group="pair"/>
  <happened npc="writer" say="new" from="0.3" to="0.3"/>
  <happened npc="reader" say="old" from="0.7" to="0.7"/>
  <happened npc="reader" say="new" from="1.4" to="1.4"/>
  <never fault="*"/>
</scenario>
