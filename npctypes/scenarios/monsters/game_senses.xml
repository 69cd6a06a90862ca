<!-- A game with its own senses can name an enemy too. The monster fights her, though it never noticed her itself. -->
<scenario duration="5">
  <load path="../../monsters"/>
  <npc id="m" type="watchman" vars="own_senses=0"/>
  <player id="ann" pos="0,0,-6"/>
  <always npc="m" running="free" to="1.9"/>
  <at time="2"><perceive npc="m" event="threat" type="danger" source="ann"/></at>
  <happened hit="ann"/>
  <never fault="*"/>
</scenario>
