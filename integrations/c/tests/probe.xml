<!-- For the tests of every language: each behavior, once forced, uses one part of the interface. -->
<npctypes>
  <operation name="show">
    <param name="text"/>
    <param name="number" type="number"/>
    <param name="flag" type="bool"/>
    <param name="place" type="place"/>
  </operation>
  <event name="ping"/>

  <npctype name="Probe" ang_vel="90" tags="probe">
    <var name="power" value="1"/>
    <var name="word" text="hello"/>
    <var name="morale" value="2" scope="group"/>
    <var name="tension" value="3" scope="world"/>
    <meter name="anger" max="10"><level name="cross" at="5"/></meter>
    <meter name="alarm" max="10" scope="group"/>
    <place name="Goal"/>
    <sight name="eyes" range="10" fov="20" remember="Seen"/>
    <hearing name="ears" range="10"/>

    <behavior name="idle" initial="1"><wait duration="999"/></behavior>
    <behavior name="go" completion_decay="-1"><navigate to="Goal" vel="run_speed" anim="run"/><emote cmd="arrived"/></behavior>
    <behavior name="face" completion_decay="-1"><rotate to="Goal"/></behavior>
    <behavior name="veer" completion_decay="-1"><move duration="2" vel="2" ang_vel="30"/></behavior>
    <behavior name="tell" completion_decay="-1"><show text="$NBUFFER[word]" number="power" flag="yes" place="Goal"/></behavior>
    <behavior name="speak" completion_decay="-1"><talk text="$NBUFFER[word]" type="me" target="no"/></behavior>
    <behavior name="fight" completion_decay="-1"><melee melee_range="2" seek_range="9" stance="low"/></behavior>
    <behavior name="charge" completion_decay="-1"><engage range="2" vel="3" stance="high"/></behavior>
    <behavior name="roam" completion_decay="-1"><wander random="yes" road="yes"/></behavior>
    <behavior name="march" completion_decay="-1"><movepath path="parade"/></behavior>
    <behavior name="return" completion_decay="-1"><locate obj="region"/><navigate/></behavior>
    <behavior name="visit" completion_decay="-1"><moveto x="1" y="0" z="0" sector="attic"/></behavior>
    <behavior name="find" completion_decay="-1"><locate obj="entity:pid:77"/><navigate/></behavior>
    <behavior name="ask" completion_decay="-1">
      <show number="light(self) + 10 * reachable(Goal) + 100 * safe(Goal) + 1000 * standing(Seen)"/>
    </behavior>
    <behavior name="stroll" completion_decay="-1"><locate obj="point" around="spawn" range="5"/><navigate/></behavior>
    <behavior name="yield" completion_decay="-1"><set_group to="strays"/></behavior>
    <behavior name="follow" completion_decay="-1"><chase type="owner" offset="1" vel="3"/></behavior>
    <behavior name="err" completion_decay="-1"><navigate to="Goal" vel="1 / (power - power)"/></behavior>

    <react event="ping"><show text="ping" number="amount" place="perception"/></react>
    <react event="seen" cooldown="999"><show text="seen"/></react>
    <react event="heard"><show text="heard"/></react>
    <react event="spell:self"><show text="spell"/></react>
  </npctype>

  <npctype name="ProbeFish" parent="Probe" swims="yes"/>

  <npctype name="ProbeCollector" parent="Probe">
    <react event="item nearby"><show text="item"/></react>
  </npctype>

  <npctype name="ProbeSentry" parent="Probe">
    <behavior name="report" when="power > 5" loop="yes"><show text="report"/><wait duration="2"/></behavior>
  </npctype>
</npctypes>
