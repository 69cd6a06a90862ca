<!-- N2. A `when_dead` behavior is eligible in life too. -->
<scenario duration="6">
  <npctype name="Mortal">
    <behavior name="live" initial="50" decay="1"><wait duration="60"/></behavior>
    <behavior name="hunger" growth="1"><wait duration="60"/></behavior>
    <behavior name="haunt" initial="-4" growth="2" when_dead="yes"><wait duration="60"/></behavior>
  </npctype>
  <npctype name="Ghoul">
    <behavior name="haunt" initial="1" when_dead="yes"><wait duration="60"/></behavior>
  </npctype>
  <npc id="n" type="Mortal"/>
  <npc id="ghoul" type="Ghoul"/>
  <at time="1"><expect npc="ghoul" running="haunt"/><kill entity="n, ghoul"/></at>
  <at time="2"><expect npc="n" running="" needs="live=49, hunger=1, haunt=0"/></at>
  <at time="4"><expect npc="n" running="haunt" needs="live=49, hunger=1, haunt=0.4"/><revive entity="n"/></at>
  <at time="5"><expect npc="n" running="live" needs="live=48, hunger=2"/></at>
  <never npc="ghoul" interrupt="haunt"/>
  <never fault="*"/>
</scenario>
