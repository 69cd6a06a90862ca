<!-- A new brain keeps hate, target, places and buffers, and stops the old one's motion. `reload` is the first type. -->
<scenario duration="4">
  <player id="ann" pos="5,0,0"/>
  <npctype name="Sheep">
    <behavior name="bleat" initial="10" completion_decay="-1"><talk text="$NBUFFER[Word] $target $LOCATION[Prey.targetName]" target="no"/></behavior>
    <behavior name="recover"><change_brain brain="reload"/></behavior>
    <react event="cure" behavior="recover"/>
  </npctype>

  <npctype name="Wolf">
    <behavior name="act" initial="50" completion_decay="-1">
      <set_buffer buffer="Word" value="baa"/>
      <locate obj="player"/>
      <locate obj="player" destination="Prey"/>
      <hate_list delta="3"/>
      <moveto z="50"/>
    </behavior>
    <react event="curse"><change_brain brain="$NBUFFER[Form]"/></react>
  </npctype>
  <npc id="wolf" type="Wolf" texts="Form=Sheep"/>

  <npctype name="Muddled">
    <behavior name="act" initial="50" completion_decay="-1"><change_brain brain="$NBUFFER[Form]"/></behavior>
  </npctype>
  <npc id="muddled" type="Muddled" texts="Form=Unicorn"/>

  <at time="1"><perceive npc="wolf" event="curse"/></at>
  <at time="2"><expect npc="wolf" type="Sheep" hate="ann=3" speed="0"/><perceive npc="wolf" event="cure"/></at>
  <at time="3"><expect npc="wolf" type="Wolf" running="act" hate="ann=6"/></at>
  <happened say="baa ann ann"/>
  <happened npc="muddled" fail="act"/>
  <never fault="*"/>
</scenario>
