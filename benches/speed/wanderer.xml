<!-- The "wanderer" workload: turn beats chase beats fight beats walk. -->
<npctype name="workload">
  <behavior name="walk" initial="50" loop="yes"><wait duration="5" anim="walk"/></behavior>
  <behavior name="fight" completion_decay="-1"><wait duration="4" anim="fight"/></behavior>
  <behavior name="chase" completion_decay="-1"><wait duration="2" anim="chase"/></behavior>
  <behavior name="turn" completion_decay="-1"><wait duration="1" anim="turn"/></behavior>

  <react event="attack" behavior="fight" absolute="100" weight="1"/>
  <react event="target out of range" behavior="chase" absolute="200" only_interrupt="fight"/>
  <react event="collision" behavior="turn" absolute="300"/>
</npctype>
