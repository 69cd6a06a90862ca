<!--
  Three needs of one pattern. Each animal draws its own rates (a share of the meter each second) and marks.

  The meter's one level is entered at the high mark and left below the low one, so `not reached(…)` holds from
  the low mark all the way up to the high one. With no place in reach <locate> fails, and `retry` gives the
  animal a minute of peace. The three states have the same need, so none interrupts another.
-->
<npctypes>
  <npctype name="herd_thirst" parent="herd_animal" template="yes">
    <var name="water_drain" from="0.0008" to="0.0013"/>
    <var name="water_gain" from="0.04" to="0.06"/>
    <var name="water_low" from="0.25" to="0.4"/>
    <var name="water_high" from="0.8" to="0.95"/>
    <var name="water_rate" value="-water_drain"/>

    <meter name="water" initial="water_high" rate="water_rate">
      <level name="watered" at="water_high" leave="water_low"/>
    </meter>

    <behavior name="thirsty" when="not reached(water, watered)" need="40" retry="60">
      <locate obj="water" range="search_range" where="reachable(it)" destination="Goal"/>
      <call routine="walk_to_goal"/>
      <with name="water_rate" value="water_gain">
        <loop until="reached(water, watered)"><animate name="drink"/></loop>
      </with>
    </behavior>
  </npctype>

  <npctype name="herd_hunger" parent="herd_animal" template="yes">
    <var name="food_drain" from="0.0007" to="0.0011"/>
    <var name="food_gain" from="0.02" to="0.03"/>
    <var name="food_low" from="0.25" to="0.4"/>
    <var name="food_high" from="0.8" to="0.95"/>
    <var name="food_rate" value="-food_drain"/>

    <meter name="food" initial="food_high" rate="food_rate">
      <level name="fed" at="food_high" leave="food_low"/>
    </meter>

    <behavior name="hungry" when="not reached(food, fed)" need="40" retry="60">
      <locate obj="food" range="search_range" where="reachable(it)" destination="Goal"/>
      <call routine="walk_to_goal"/>
      <with name="food_rate" value="food_gain">
        <loop until="reached(food, fed)"><animate name="eat"/></loop>
      </with>
    </behavior>
  </npctype>

  <npctype name="herd_fatigue" parent="herd_animal" template="yes">
    <var name="stamina_drain" from="0.0004" to="0.0007"/>
    <var name="stamina_gain" from="0.01" to="0.02"/>
    <var name="stamina_low" from="0.25" to="0.4"/>
    <var name="stamina_high" from="0.8" to="0.95"/>
    <var name="stamina_rate" value="-stamina_drain"/>

    <meter name="stamina" initial="stamina_high" rate="stamina_rate">
      <level name="rested" at="stamina_high" leave="stamina_low"/>
    </meter>

    <behavior name="tired" when="not reached(stamina, rested)" need="40" retry="60">
      <locate obj="shelter" range="search_range" where="reachable(it)" destination="Goal"/>
      <call routine="walk_to_goal"/>
      <with name="stamina_rate" value="stamina_gain">
        <loop until="reached(stamina, rested)"><animate name="rest"/></loop>
      </with>
    </behavior>
  </npctype>
</npctypes>
