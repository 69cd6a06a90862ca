<?xml version="1.0" encoding="UTF-8"?>
<npctypes xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:noNamespaceSchemaLocation="../schemas/npctype.xsd">

  <npctype name="Hen">
    <!-- Every behavior has a need, and the highest need runs. This one never falls. -->
    <behavior name="peck" initial="10">
      <locate obj="point" around="spawn" range="3"/>
      <navigate anim="walk" vel="0.8"/>
      <wait duration="2" random="2" anim="peck"/>
    </behavior>

    <!-- This one has no need until a reaction raises it. -->
    <behavior name="flee">
      <talk text="Bawk!" target="no"/>
      <navigate away_from="Threat" distance="6" anim="run" vel="$RUN"/>
    </behavior>

    <!-- With no `delta`, a reaction raises its behavior above all others. -->
    <react event="player adjacent" behavior="flee" remember="Threat"/>
  </npctype>

</npctypes>
