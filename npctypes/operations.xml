<!-- Operations that only ask the game for something. Each reaches it as a command of the same name,
     with the NPC's target and the parameters below. Declare your game's own in the same way. -->
<npctypes>

  <!-- Posture and attention -->
  <operation name="sit" duration="3" help="Sits down."/>
  <operation name="standup" duration="3" help="Stands up."/>
  <operation name="busy" help="Tells the game that the NPC is not to be spoken to."/>
  <operation name="idle" help="Ends `busy`."/>

  <!-- Spells and the game's scripts -->
  <operation name="cast" needs_target="any" help="Casts a spell at the target.">
    <param name="spell" required="yes" help="The spell."/>
    <param name="k" type="number" default="1" help="Its power."/>
    <param name="who" type="target" help="Whom to cast it at instead."/>
  </operation>
  <operation name="heal" help="Gives health back.">
    <param name="who" type="target" default="self" help="Whom."/>
    <param name="amount" type="number" required="yes" help="How much."/>
  </operation>
  <operation name="summon" help="Calls up NPCs nearby, which belong to the summoner and join its group.">
    <param name="type" type="npctype" required="yes" help="Their type."/>
    <param name="count" type="number" default="1" help="How many."/>
  </operation>
  <operation name="script" help="Runs one of the game's scripts on the NPC and its target.">
    <param name="name" required="yes" help="The script."/>
  </operation>
  <operation name="sequence" help="Controls an animation of the map, such as a lift or a gate.">
    <param name="name" required="yes" help="The animation."/>
    <param name="cmd" type="keyword" values="start, stop, loop" required="yes" help="What to do with it."/>
    <param name="count" type="number" default="0" help="How many times to play it; negative means once."/>
  </operation>

  <!-- Carrying -->
  <operation name="control" needs_target="character" help="Begins to carry the target."/>
  <operation name="release_control" needs_target="character" help="Puts the target down."/>

  <!-- Items -->
  <operation name="equip" help="Moves an item from the inventory to a slot.">
    <param name="item" required="yes" help="The item."/>
    <param name="slot" required="yes" help="The slot."/>
    <param name="count" type="number" default="1" min="1" help="How many; at least 1."/>
  </operation>
  <operation name="dequip" help="Moves what a slot holds to the inventory.">
    <param name="slot" required="yes" help="The slot."/>
  </operation>
  <operation name="drop" help="Drops what a slot holds.">
    <param name="slot" required="yes" help="The slot."/>
  </operation>
  <operation name="pickup" help="Takes an item, if it can be taken.">
    <param name="obj" type="place" default="perception" help="The place that holds the item."/>
    <param name="count" type="number" default="1" min="1" help="How many; at least 1."/>
    <param name="equip" help="A slot to put it in."/>
  </operation>
  <operation name="loot" needs_target="any" help="Takes what the target carries.">
    <param name="type" default="all" help="The kind of item to take."/>
  </operation>
  <operation name="transfer" help="Hands items over.">
    <param name="item" type="resource" required="yes" help="The item."/>
    <param name="target" required="yes" help="Who gets them; `tribe` is the group's store."/>
    <param name="count" type="number" default="-1" help="How many; 0 or less is the whole stack."/>
  </operation>

  <!-- A group's economy, which the game keeps -->
  <operation name="work" help="Gathers a resource.">
    <param name="type" required="yes" help="The kind of work, such as `dig`."/>
    <param name="resource" type="resource" help="What to gather."/>
  </operation>
  <operation name="dig" help="Digs for a resource. It is the older spelling of `work` with the type `dig`.">
    <param name="resource" type="resource" required="yes" help="What to dig for."/>
  </operation>
  <operation name="reward" help="Adds to the group's store.">
    <param name="resource" type="resource" required="yes" help="What to add."/>
    <param name="count" type="number" default="1" help="How much."/>
  </operation>
  <operation name="eat" help="Turns a corpse within 1 m into one unit for the group's store.">
    <param name="resource" type="resource" required="yes" help="What it yields."/>
  </operation>
  <operation name="build" needs_group="yes" help="Builds on the spot that the game assigned.">
    <param name="at" type="place" default="building_spot" help="Where. It fails if that is empty."/>
    <param name="pickupable" type="bool" default="no" help="The building can be picked up."/>
  </operation>
  <operation name="unbuild" needs_group="yes" needs_target="item" help="Removes the targeted building."/>

  <!-- Life and death -->
  <operation name="reproduce" help="Adds a member to the group, if the target is an NPC or itself.">
    <param name="type" help="The new member's member type; the game's choice, if left out."/>
  </operation>
  <operation name="resurrect" help="Comes back to life in the group's home."/>
  <operation name="delete_npc" help="Leaves the world for good."/>

</npctypes>
