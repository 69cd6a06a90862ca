<!-- The operations are passed over, and the script goes on. -->
<scenario duration="1">
  <npctype name="Miner">
    <behavior name="go" initial="10" completion_decay="-1">
      <dig resource="tribe:wealth"/>
      <work type="dig" resource="tribe:wealth"/>
      <reward resource="tribe:wealth"/>
      <eat resource="tribe:wealth"/>
      <transfer item="tribe:wealth" target="tribe"/>
      <transfer item="Coal" target="tribe"/>
    </behavior>
  </npctype>
  <group id="tribe" resource="Gold"/>
  <npc id="member" type="Miner" group="tribe"/>
  <npc id="loner" type="Miner"/>
  <happened npc="member" command="dig, work, reward, eat, transfer" containing="Gold" times="5"/>
  <happened npc="loner" command="*" times="1"/>
  <happened npc="loner" command="transfer" containing="Coal"/>
  <happened complete="go" times="2"/>
  <never fault="*"/>
</scenario>
