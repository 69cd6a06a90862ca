<!-- Scripted movement: along several points, round and round, and at random within walls. -->
<scenario duration="60">
  <wall from="-3,0,47" via="3,0,47; 3,0,53; -3,0,53" to="-3,0,47"/>
  <region id="pen" from="-3,0,47" to="3,0,53"/>
  <player id="ann"/>
  <player id="bob"/>
  <player id="kid" pos="0,0,50" count="4" spread="2"/>
  <at time="0">
    <walk entity="ann" via="4,0,0" to="4,0,4" speed="2"/>
    <walk entity="bob" via="0,0,5" to="0,0,0" speed="1" loop="yes"/>
    <roam entity="kid" radius="6"/>
  </at>
  <at time="3"><expect entity="ann" near="4,0,2" within="0.01" heading="180" speed="2"/></at>
  <at time="53"><expect entity="ann" near="4,0,4" within="0" speed="0"/><expect entity="bob" near="0,0,3" within="0.01"/></at>
  <always entity="kid" inside="pen" speed="..1.51"/>
  <eventually entity="kid1" far="kid2" beyond="4"/>
  <never fault="*"/>
</scenario>
