<!-- A talk is to the target unless it says otherwise, and its `command` is an event for a targeted NPC. -->
<scenario duration="1">
  <player id="ann"/>

  <npctype name="Porter">
    <react event="fetch"/>
  </npctype>
  <npc id="porter" type="Porter"/>

  <npctype name="Speaker">
    <behavior name="act" initial="50" completion_decay="-1">
      <talk text="to nobody"/>
      <talk text="to the air" target="false" type="NARRATE"/>
      <emote cmd="/yawn"/>
      <locate obj="player"/>
      <talk text="psst" public="no"/>
      <talk text="bows" type="me"/>
      <talk text="hat falls" type="my"/>
      <emote cmd="/greet"/>
      <locate obj="entity:name:porter"/>
      <talk text="go, $target" command="fetch"/>
    </behavior>
  </npctype>
  <npc id="speaker" type="Speaker"/>

  <never say="to nobody"/>
  <happened say="to the air" containing="(narrate)"/>
  <happened say="psst" containing="to ann privately"/>
  <happened say="bows" containing="(me)"/>
  <happened say="hat falls" containing="(my)"/>
  <happened command="emote" containing="/yawn"/>
  <happened command="emote" containing="/greet at ann"/>
  <happened say="go, porter"/>
  <happened npc="porter" perceive="fetch"/>
  <never fault="*"/>
</scenario>
