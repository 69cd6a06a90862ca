<!-- What a game can read and write: variables, meters, needs, hate, places, groups and the director. -->
<scenario duration="4" clock="07:59" minute_length="2">
  <npctype name="Ward">
    <var name="pace" value="1"/>
    <var name="cry" text="hm"/>
    <var name="difficulty" value="1" scope="world"/>
    <place name="Post"/>
    <meter name="fear"><level name="afraid" at="0.5"/></meter>
    <meter name="panic" scope="group"/>
    <behavior name="rest" initial="10" loop="yes"><wait duration="60"/></behavior>
    <behavior name="work" loop="yes" allow="never-raised"><wait duration="60"/></behavior>
    <behavior name="heel" when="leader_behavior == 'run' and walk_speed > 2" loop="yes"><wait duration="60"/></behavior>
    <react event="time" value="8,0,,,"><talk text="${cry} $TBUFFER[motto]" target="no"/></react>
    <react event="player nearby" oper="&lt;" weight="1"/>
  </npctype>
  <group id="ward" buffers="motto=onward"/>
  <character id="boss" pos="50,0,0"/>
  <npc id="a" type="Ward" group="ward" vars="pace=3" texts="cry=ho" leader="boss" stats="walk_speed=2.5"/>
  <npc id="b" type="Ward" group="ward" pos="90,0,0"/>
  <player id="p" pos="5,0,0" standing="-7"/>
  <at time="1">
    <expect npc="a" vars="pace=3" texts="cry=ho" levels="fear=none" leader="boss" type="Ward" hate="p=7" unknown="Post"/>
    <write npc="a" vars="pace=4" meters="fear=0.6" needs="work=90" hate="p=none, boss=2" place="Post" pos="1,0,2"/>
    <write group="ward" feed="panic=0.25"/>
    <write director="yes" vars="difficulty=3"/>
    <force npc="b" behavior="work"/>
    <expect npc="a" vars="pace=4, difficulty=3" levels="fear=afraid" hate="boss=2" place="Post" near="1,0,2" within="0"/>
    <expect npc="a, b" running="work" meters="panic=0.25"/>
    <expect group="ward" meters="panic=0.2..0.3"/>
    <expect director="yes" vars="difficulty=3"/>
    <probe npc="a"/>
  </at>
  <at time="3"><write npc="a" needs="work=0"/><set entity="boss" activity="run"/></at>
  <at time="4"><expect npc="a" running="heel"/><expect npc="b" not_running="heel, rest"/></at>
  <happened npc="a" say="ho onward" from="2" to="2"/>
  <never fault="*"/>
</scenario>
