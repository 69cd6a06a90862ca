<scenario duration="3">
  <npctype name="Monster">
    <var name="kills" scope="world" value="0"/>
    <behavior name="frenzy" when="kills >= 2"><wait duration="9"/></behavior>
    <react event="killed"><set name="kills" value="kills + 1"/></react>
  </npctype>
  <npc id="upstairs" type="Monster" group="attic"/>
  <npc id="downstairs" type="Monster" group="cellar"/>
  <at time="0.5"><write director="yes" vars="kills=1"/></at>
  <at time="1"><expect npc="upstairs, downstairs" running="" vars="kills=1"/><perceive npc="upstairs" event="killed"/></at>
  <at time="2"><expect director="yes" vars="kills=2"/><expect npc="upstairs, downstairs" running="frenzy"/></at>
  <never fault="*"/>
</scenario>
