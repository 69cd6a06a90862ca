<!-- Water, food and shelter lie about 25 m apart. A deer that goes to one leaves the herd for a while. -->
<scenario duration="3600" step="0.5" seed="1">
  <load path="../../herds"/>
  <npc id="deer" type="herd_deer" group="herd" count="12" spread="8"/>
  <location type="water" pos="15,0,0" radius="3"/>
  <location type="food" pos="-8,0,12" radius="5"/>
  <location type="shelter" pos="-8,0,-12" radius="4"/>
  <always npc="deer" meters="water=0.1.., food=0.1.., stamina=0.1.."/>
  <always npc="deer" near="deer1" within="50"/>
  <always npc="deer" near="deer1" within="15" count="6.."/>
  <happened complete="thirsty" times="48.."/>
  <happened complete="hungry" times="48.."/>
  <happened complete="tired" times="24.."/>
  <never fail="*"/>
  <never fault="*"/>
</scenario>
