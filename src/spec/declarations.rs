//! The elements of an npctype file, other than operations and senses.

use super::Kind::{Bool, Expression, Keyword, Name, Names, Number, Text};
use super::Rule::{Clamped, UpTo};
use super::{AttributeSpec, Children, concat_specs, default, element, optional, required};
use crate::table::{EXTEND, Footsteps, HateRules, MotionEvents, Regard, SenseConfig};

element!(NPCTYPES "npctypes" "The root of a file of types." [&[
    default("deltas", Keyword(&["modern", "classic"]), "modern", "`classic` reads `delta=\"0\"` as guaranteed and `delta=\"-1\"` as no change."),
]] Children::Of(&[&NPCTYPE, &FORMULA, &OPERATION, &EVENT]));

element!(FORMULA "formula" "Names an expression, for use in any other." [&[
    required("name", Name, "Its name."),
    required("value", Expression, "The expression. Its names are those of the type that uses it."),
]]);

element!(OPERATION "operation" "Declares an operation that the game carries out." [&[
    required("name", Name, "The element's name, and the command's."),
    default("timed", Bool, "no", "It lasts until the game answers."),
    optional("duration", Number, "It lasts this many seconds, unless the game answers first."),
    default("in_passing", Bool, "no", "Though it takes time, a reaction or a trigger may hold it. From there it is sent with no ticket, and nothing waits for it."),
    optional("needs_target", Keyword(&["any", "character", "item"]), "It fails without such a target."),
    default("needs_group", Bool, "no", "It fails without a group."),
    optional("help", Name, "One line for editors and the reference."),
]] Children::Of(&[&OPERATION_PARAM]));

element!(OPERATION_PARAM "param" "An attribute of a declared operation." [&[
    required("name", Name, "The attribute's name."),
    default("type", Keyword(&["text", "number", "bool", "place", "keyword", "resource", "target", "npctype"]), "text", "What it holds. `resource` is text in which `tribe:wealth` means the group's needed resource. `target` is a place whose entity becomes the command's target. `npctype` is text that names a type."),
    optional("values", Names, "The words that a `keyword` allows."),
    optional("default", Name, "Its value when it is left out."),
    optional("min", Number, "The least that a `number` can be. A lower one is sent as this."),
    default("required", Bool, "no", "Leaving it out is an error."),
    optional("help", Name, "One line for editors and the reference."),
]]);

element!(EVENT "event" "Declares an event that the game sends, so that the checker knows it." [&[
    required("name", Name, "The event."),
    optional("types", Names, "The types that it comes with; any, if left out."),
]]);

element!(NPCTYPE "npctype" "A kind of creature." [&[
    required("name", Name, "The name to spawn or inherit it by."),
    optional("parent", Names, "The types that it inherits from, in order."),
    default("template", Bool, "no", "It is a building block: the checker judges it through its children."),
    optional("tags", Names, "Its tags, for `is(…)` and `<regard>`. They add to those of its parents."),
    default("think", Number, "0.2", "Seconds between beats; at least 0.01."),
    default("preemption_margin", Number, "25", "How far above the running need a rival must be to interrupt it."),
    optional("deltas", Keyword(&["modern", "classic"]), "As on `<npctypes>`, for the reactions written here."),
    optional("vel", Expression, "Default speed in m/s, `$WALK` or `$RUN`; 1.5 if left out."),
    optional("ang_vel", Expression, "Default turning rate in degrees a second; 360 if left out or 0."),
    default("flies", Bool, "no", "Its paths go over walls, and it moves, flees and roams in three dimensions."),
    default("swims", Bool, "no", "Unless it flies, its paths go through water, in three dimensions."),
    default("vertical_range", Number, "10", "Metres above its spawn point that a flier roams and flees, or above and below it for a swimmer."),
    default("safe_areas", Keyword(&["avoid", "ignore"]), "avoid", "Whether safe areas keep it and its senses out."),
    default("when_invisible", Bool, "no", "All its reactions accept while it is invisible."),
    default("senses_only", Bool, "no", "The checker flags whatever reads another entity's true position."),
    optional("spares", Expression, "A test of `it`. No reaction puts such a one on the hate list, and one with a `weight` refuses."),
], MotionEvents::ATTRIBUTES] Children::Of(concat_specs![
    &[&BEHAVIOR, &REACT, &TRIGGER, &ROUTINE, &VAR, &PLACE, &METER, &DECISION, &INTEREST, &STEP, &HATE, &REGARD, &VOICE],
    SenseConfig::ELEMENTS,
    &[&FOOTSTEPS, &EMPTY],
]));

element!(EMPTY "empty" "Stands for nothing, in a type that adds nothing to its parents." []);

element!(BEHAVIOR "behavior" "A script and the need to run it." [&[
    required("name", Name, "Its name. It replaces an inherited behavior of that name."),
    default("initial", Number, "0", "The need at spawn."),
    default("growth", Number, "0", "Rise of the need each second that it does not run."),
    default("decay", Number, "0", "Fall of the need each second that it runs."),
    default("completion_decay", Number, "0", "Fall of the need when it completes or fails; -1 means to 0."),
    optional("min", Number, "The lowest need."),
    optional("max", Number, "The highest need."),
    optional("preemption_margin", Number, "The margin while it runs, in place of the type's."),
    default("loop", Bool, "no", "It begins again after its last operation."),
    default("resume", Bool, "no", "After an interruption it goes on from where it was."),
    default("when_dead", Bool, "no", "It may run while the NPC is dead."),
    optional("failure", Name, "The event for a failed operation that has none of its own."),
    optional("interrupt", Name, "The event to fire when it is interrupted."),
    optional("ladder", Name, "Raising a behavior of a ladder zeroes its lower ones, and is refused while a higher one has any need."),
    optional("rank", Number, "Its height on the ladder."),
    optional("when", Expression, "It has `need` while this holds, and else 0. No reaction can name it."),
    default("need", Expression, "100", "The need while `when` holds."),
    default("retry", Number, "0", "With `when`: seconds without need after a failure."),
    default("finish", Bool, "no", "With `when`: once started, it keeps its need to the end of its script."),
    optional("then", Name, "The behavior to start when this one completes, whatever its rank."),
    default("forgives", Bool, "no", "It clears the hate list when it starts, and no hate is gained while it runs."),
], EXTEND] Children::Script);

/// The attributes with which a reaction or a trigger changes needs.
pub(crate) const RAISE: &[AttributeSpec] = &[
    optional(
        "behavior",
        Names,
        "The behaviors whose need it changes. With no `delta` or `absolute`, they are guaranteed to win.",
    ),
    optional("delta", Expression, "Adds this to the need."),
    optional("absolute", Expression, "Sets the need."),
    default("active_only", Bool, "no", "Changes only a behavior that is running."),
    default("inactive_only", Bool, "no", "Changes only behaviors that are not running."),
    optional("only_interrupt", Names, "Only while one of these behaviors runs."),
    optional("do_not_interrupt", Names, "Not while one of these behaviors runs."),
    default("restart", Bool, "no", "A named behavior that is running starts over."),
];

element!(REACT "react" "What a perception does to needs and hate. Instant operations in it run when it accepts, and interrupt nothing." [&[
    required("event", Name, "The event to react to."),
    optional("weight", Expression, "Scales the hate that the perception causes."),
    optional("type", Text, "Only perceptions of this type."),
    optional("sense", Name, "Only perceptions from the sense of this name."),
    optional("value", Names, "For `time`: `hour,minute,year,month,day`, where an empty field matches anything. For others: the types or amounts to accept."),
    optional("random", Names, "For `time`: each NPC adds a whole number below each of these to that field."),
    default("range", Number, "0", "Only perceptions within this many metres; 0 is any."),
    optional("condition", Expression, "Only when this holds."),
    optional("cooldown", Expression, "Seconds before it can accept again.").rule(Clamped(0.0, f64::INFINITY)),
    default("faction_diff", Number, "0", "The standing that `oper` compares with."),
    optional("oper", Keyword(&[">", "<", ">=", "<="]), "Only when the other's standing is above or below `faction_diff`. As in PlaneShift, an `=` changes nothing."),
    default("no_timeout", Bool, "no", "Removes the 10 s timeout of the `player` and `owner` events."),
    default("when_dead", Bool, "no", "Also while the NPC is dead."),
    default("when_invisible", Bool, "no", "Also while the NPC, or the one who comes near or talks, is invisible."),
    default("when_invincible", Bool, "no", "Also while the NPC, or the one who comes near or talks, is invincible."),
    optional("remember", Name, "Stores the perception's place and entity under this name."),
], RAISE] Children::Script);

element!(TRIGGER "trigger" "Fires by a clock and a test, with no event. Firing runs the instant operations in it, and then changes needs as a reaction does." [&[
    required("name", Name, "Its name. It replaces an inherited trigger of that name."),
    optional("while", Expression, "It is armed while this holds; always, if left out. Arming starts its clock."),
    default("first", Expression, "0", "Seconds from arming until it is due.").rule(UpTo(f64::INFINITY)),
    optional("when", Expression, "Once it is due, it fires as soon as this holds."),
    optional("every", Expression, "Seconds from firing until it is due again. If left out, it fires once each time that it is armed.").rule(UpTo(f64::INFINITY)),
], RAISE, EXTEND] Children::Script);

element!(REGARD "regard" "How it stands towards all who have a tag. Its senses pick up the NPCs that it regards below 0 as they do players." [Regard::ATTRIBUTES]);

element!(ROUTINE "routine" "A script that behaviors share and child types can replace." [&[
    required("name", Name, "The name to call it by."),
]] Children::ScriptWith(&[&ROUTINE_PARAM]));

element!(ROUTINE_PARAM "param" "A value that `<call>` passes as an attribute of this name." [&[
    required("name", Name, "Its name inside the routine."),
    default("type", Keyword(&["number", "place"]), "number", "What it holds. A place stays linked to the caller's."),
    optional("default", Name, "Its value when the call leaves it out."),
]]);

element!(VAR "var" "A value that a child type, a spawn, the game or `<set>` can change." [&[
    required("name", Name, "Its name in expressions, and as `${name}` in text."),
    optional("value", Expression, "A number. It may read other variables, and `inherited`, which is the value that it replaces."),
    optional("from", Expression, "With `to`: each NPC draws its own number between them."),
    optional("to", Expression, "The top of the range."),
    optional("text", Name, "Text, in place of a number."),
    optional("scope", Keyword(&["npc", "group", "world"]), "Who shares it; `npc` unless it is inherited."),
]]);

element!(PLACE "place" "Declares a place that the game or a child type writes." [&[
    required("name", Name, "Its name."),
]]);

element!(METER "meter" "A bounded number that drifts. Entering a level fires the meter's name, with the level as the type." [&[
    required("name", Name, "Its name in expressions, and its event."),
    default("initial", Expression, "0", "Its first value."),
    default("min", Expression, "0", "Its lowest value."),
    default("max", Expression, "1", "Its highest value."),
    default("rate", Expression, "0", "Change each second. A shared meter takes it from the member that last joined, fed or set it."),
    default("hold", Expression, "0", "Seconds after a feed before the drift goes on."),
    optional("scope", Keyword(&["npc", "group", "world"]), "Who shares it; `npc` unless it is inherited."),
    default("combine", Keyword(&["sum", "max"]), "sum", "A shared meter gains what all members feed, or in each second only what the most generous one does."),
], EXTEND] Children::Of(&[&LEVEL]));

element!(LEVEL "level" "A named stretch of a meter. Write the lowest first; below them all the type is `none`." [&[
    required("name", Name, "Its name."),
    required("at", Expression, "It is entered at this value."),
    optional("leave", Expression, "It is left below this value; `at` if left out."),
]]);

element!(DECISION "decision" "A vote, for `approves(…)`. It merges with an inherited one of the same name." [&[
    required("name", Name, "Its name."),
    default("required", Expression, "1", "The mean vote that approves."),
    default("min", Expression, "-1", "A vote below this refuses at once."),
    default("max", Expression, "2", "A vote above this approves at once."),
]] Children::Of(&[&PRIORITY]));

element!(PRIORITY "priority" "One voter. It replaces an inherited one of the same name, in its place." [&[
    required("name", Name, "Its name."),
    required("vote", Expression, "From -2 to 2, on `it`."),
]]);

element!(INTEREST "interest" "A shared map of how much each location is worth a look." [&[
    required("name", Name, "Its name."),
    required("points", Names, "The types of location on it."),
    default("scope", Keyword(&["group", "world"]), "group", "Who shares it."),
    default("base", Expression, "1", "The strength that each point drifts back to."),
    default("drift", Expression, "0.1", "Strength lost each second."),
    default("reach", Expression, "35", "A point's score falls to 0 at this many metres."),
    default("visited", Expression, "30", "Seconds for which a visited point scores 0, unless a bump warms it again."),
    default("share_visits", Expression, "1", "While this holds, a visit counts for all who share the map, and else only for the visitor."),
    default("radius", Expression, "7", "Metres that a bump reaches, when no clue matches."),
    default("heat", Expression, "2", "Strength that a bump adds at its centre, when no clue matches."),
]] Children::Of(&[&CLUE]));

element!(CLUE "clue" "What one kind of noise or sighting is worth." [&[
    required("kind", Name, "The perception's type."),
    required("radius", Expression, "Metres that it reaches."),
    required("heat", Expression, "Strength that it adds at its centre."),
]]);

element!(STEP "step" "Calls a routine at a labelled step of a path. The place `Step` holds the step." [&[
    required("label", Name, "The step's label, such as `door`."),
    required("routine", Name, "The routine. If it fails, the path is planned again without the step."),
    default("avoid_for", Expression, "15", "Seconds for which a failed step is planned around."),
]]);

element!(HATE "hate" "How the hate list behaves." [HateRules::ATTRIBUTES, EXTEND]);

element!(FOOTSTEPS "footsteps" "The NPC makes noises as it moves, which others can hear." [Footsteps::ATTRIBUTES, EXTEND]);

element!(VOICE "voice" "Lines that the NPC says by itself: never over each other, nor the same one twice running." [&[
    default("every", Expression, "6", "Least seconds between lines."),
    default("random", Expression, "8", "Up to this many seconds more."),
    default("chance", Expression, "0.5", "The chance of a line when another behavior starts.").rule(Clamped(0.0, 1.0)),
], EXTEND] Children::Of(&[&LINES]));

element!(LINES "lines" "A pool of lines." [&[
    optional("during", Names, "The behaviors that it is for; if left out, all that have no pool."),
    optional("chance", Expression, "In place of the voice's.").rule(Clamped(0.0, 1.0)),
]] Children::Of(&[&LINE]));

element!(LINE "line" "One line." [&[
    required("text", Text, "What is said, or the name of a sound."),
    default("lasts", Number, "2", "Seconds before another may begin."),
]]);
