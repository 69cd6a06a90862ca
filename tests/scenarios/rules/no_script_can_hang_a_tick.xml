<!-- N8. A vast loop of nothing, and a reaction that fires its own event twice. -->
<scenario duration="0.1">
  <npctype name="Hollow">
    <behavior name="spin" initial="1"><loop iterations="1000000000000"/></behavior>
  </npctype>
  <npctype name="Mirror">
    <behavior name="begin" initial="1"><percept event="echo"/><wait duration="60"/></behavior>
    <react event="echo"><percept event="echo"/><percept event="echo"/></react>
  </npctype>
  <npc id="hollow" type="Hollow"/>
  <npc id="mirror" type="Mirror"/>
  <happened npc="hollow" fault="too many operations" times="1"/>
  <happened npc="mirror" fault="too many operations" times="1"/>
</scenario>
