<!-- R3, R5. A literal is added as written, whatever the amount. -->
<scenario duration="2">
  <npctype name="Tally">
    <behavior name="on" initial="500"><wait duration="60"/></behavior>
    <behavior name="off" initial="100"><wait duration="60"/></behavior>
    <react event="damage" behavior="on, off" delta="20"/>
    <react event="scaled" behavior="on, off" delta="amount"/>
    <react event="nothing" behavior="on, off" delta="0" allow="zero-delta"/>
    <react event="active" behavior="on, off" delta="1" active_only="yes"/>
    <react event="inactive" behavior="on, off" delta="2" inactive_only="yes"/>
    <react event="set" behavior="on, off" absolute="42"/>
  </npctype>
  <npc id="n" type="Tally"/>
  <at time="1">
    <perceive npc="n" event="damage" amount="10"/>
    <expect npc="n" needs="on=520, off=120"/>
    <perceive npc="n" event="scaled" amount="10"/>
    <perceive npc="n" event="nothing"/>
    <expect npc="n" needs="on=530, off=130"/>
    <perceive npc="n" event="active"/>
    <perceive npc="n" event="inactive"/>
    <expect npc="n" needs="on=531, off=132"/>
    <perceive npc="n" event="set"/>
    <expect npc="n" needs="on=42, off=42"/>
  </at>
  <never fault="*"/>
</scenario>
