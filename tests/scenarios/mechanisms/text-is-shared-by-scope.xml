<scenario duration="3">
  <npctype name="T">
    <var name="plan" text="wait" scope="group"/>
    <var name="weather" text="dry" scope="world"/>
    <behavior name="idle" initial="10" loop="yes"><wait duration="600"/></behavior>
    <behavior name="attack" when="plan == 'attack'" loop="yes"><talk text="${plan} while ${weather}" target="no"/><wait duration="1"/></behavior>
    <react event="order"><set name="plan" text="attack"/><talk text="${plan}" target="no"/></react>
  </npctype>
  <npc id="a" type="T" group="g"/>
  <npc id="b" type="T" group="g"/>
  <npc id="other" type="T" group="h"/>
  <at time="1"><perceive npc="a" event="order"/></at>
  <at time="1.5"><write npc="other" texts="weather=wet"/></at>
  <happened npc="a" say="attack" from="1" to="1"/>
  <happened npc="b" say="attack while dry" times="1"/>
  <happened npc="b" say="attack while wet"/>
  <at time="3"><expect npc="other" running="idle" texts="plan=wait, weather=wet"/><expect npc="b" texts="plan=attack"/></at>
  <never fault="*"/>
</scenario>
