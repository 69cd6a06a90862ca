<scenario duration="20">
  <npctype name="t">
    <meter name="heat" initial="5" min="2" max="10" rate="-1" hold="2"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="100"/></behavior>
    <react event="talk"><feed meter="heat" amount="amount"/></react>
  </npctype>
  <npc id="a" type="t"/>
  <at time="2"><expect npc="a" meters="heat=3"/></at>
  <at time="5"><expect npc="a" meters="heat=2"/><perceive npc="a" event="talk" amount="50"/></at>
  <at time="7"><expect npc="a" meters="heat=10"/></at>
  <at time="8"><expect npc="a" meters="heat=9"/><pause npc="a"/></at>
  <at time="12"><expect npc="a" meters="heat=9"/><unpause npc="a"/></at>
  <at time="14"><expect npc="a" meters="heat=7"/><kill entity="a"/></at>
  <at time="18"><expect npc="a" meters="heat=7"/><revive entity="a"/></at>
  <at time="20"><expect npc="a" meters="heat=5"/></at>
  <never fault="*"/>
</scenario>
