<!-- A deer is every piece in this folder, as it comes. Deer that are spawned into one group form a herd. -->
<npctype name="herd_deer" parent="herd_cohesion, herd_eyes, herd_ears, herd_thirst, herd_hunger, herd_fatigue"/>
