<!-- N8. A counted loop runs all of its rounds at once. -->
<scenario duration="1">
  <npctype name="Endless">
    <behavior name="spin" initial="1"><loop><emote cmd="round"/></loop></behavior>
  </npctype>
  <npctype name="While">
    <behavior name="spin" initial="1"><while test="now >= 0"><emote cmd="round"/></while></behavior>
  </npctype>
  <npctype name="Counted">
    <behavior name="spin" initial="1"><loop iterations="20"><emote cmd="round"/></loop><wait duration="60"/></behavior>
  </npctype>
  <npc id="endless" type="Endless"/>
  <npc id="while" type="While"/>
  <npc id="counted" type="Counted"/>
  <happened npc="endless" command="emote" times="6"/>
  <happened npc="while" command="emote" times="6"/>
  <happened npc="counted" command="emote" to="0" times="20"/>
  <never fault="*"/>
</scenario>
