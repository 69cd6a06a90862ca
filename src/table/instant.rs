//! Operations that take no time.

use serde::{Deserialize, Serialize};

use super::declare::{attributes, compiled, elements, impl_no_operands, keywords};
use super::spec::Kind::{self, Bool, Expression, Keyword, Keywords, Place};
use super::spec::{AttributeSpec, default, optional};
use super::{
    Claim, ClaimOp, Custom, EnemyFilter, Expr, FAILURE, InterestId, Locate, MeterId, Name, Obj, PlaceName,
    PlaceRef, StoredPlace, Text, TextId, VarId,
};

elements! {
    enum Instant {
        "nop" "Does nothing." [] => Nop

        "debug" "Turns tracing on or off for this NPC, in a game that does not trace them all." [] => Debug {
            level: f64 = "Above 0 is on.", or "0";
            exclusive: bool = "Any text turns it off for every other NPC.", kind Kind::Name, or "";
        }

        "teleport" "Jumps to a place." [FAILURE] => Teleport(to: PlaceRef = "The place.", or "Active")

        "vel_source" "Sets the default speed, until the brain changes." []
        => VelSource(vel: Expr = "Speed in m/s, `$WALK` or `$RUN`.")

        "look" "Turns the gaze, and with it the sights. The gaze outlives operations." [FAILURE] => Look {
            at: Option<PlaceRef> = "Where; ahead again, if left out.";
            duration: Option<Expr> = "Seconds; until the next `<look>`, if left out.", named "for";
        }

        "hate_list" "Changes hate for the target. It takes one of `delta`, `absolute`, `taunt`, `remove` and `clear`."
        [HateEdit::ATTRIBUTES, FAILURE] => HateList(edit: HateEdit)

        "assess" "Compares the target with the NPC. Three `assess WORD` perceptions arrive on the next beat." [] => Assess {
            physical: Option<Text> = "The type of the first answer.";
            magical: Option<Text> = "The type of the second.";
            overall: Option<Text> = "The type of the third.";
        }

        "locate" "Finds a place or an entity and stores it. Writing `Active` also sets or clears the target."
        [Obj::ATTRIBUTES, Locate::ATTRIBUTES, EnemyFilter::ATTRIBUTES, FAILURE] => Locate(locate: Locate)

        "copy_locate" "Copies one stored place to another." [LocateFields::ATTRIBUTES, FAILURE] => CopyLocate {
            source: PlaceName = "The place to read.";
            destination: PlaceName = "The place to write.";
            fields: LocateFields;
        }

        "forget" "Empties a stored place." [] => Forget(place: StoredPlace = "The place.")

        "percept" "Fires a perception. One to self is offered before the next operation."
        [Percept::ATTRIBUTES, FAILURE] => Percept(percept: Percept)

        "feed" "Adds to a meter." [] => Feed {
            meter: MeterId = "The meter.";
            amount: Expr = "How much.";
            source: Option<PlaceRef> = "The stimulus, for `source(…)`. A sighting is not replaced by anything else for a second.";
        }

        "set_buffer" "Stores text, unexpanded, for `$NBUFFER[…]` or `$TBUFFER[…]`." [FAILURE] => SetBuffer {
            buffer: Name = "The buffer.";
            value: Name = "The text.";
            shared: bool = "Whose buffer.", named "type", kind Keyword(&["npc", "tribe"]), or "npc";
        }

        // `shipped` is whether a shipped file holds the operation (rule I3).
        "change_brain" "Becomes another type. Hate, target, places and buffers stay." [FAILURE] => ChangeBrain {
            brain: Text = "The type; `reload` is the one that it spawned with.";
            shipped: bool;
        }

        "set_owner" "Gives an NPC another owner when the tick ends: taming, or mind control." [FAILURE] => SetOwner {
            who: PlaceRef = "The NPC.", or "self";
            to: Option<PlaceRef> = "The new owner; none, if left out.";
        }

        "set_leader" "Gives an NPC another leader when the tick ends." [FAILURE] => SetLeader {
            who: PlaceRef = "The NPC.", or "self";
            to: Option<PlaceRef> = "The new leader; its group's, if left out.";
        }

        "set_group" "Moves an NPC to another group when the tick ends, or with neither `to` nor `of` out of its own."
        [FAILURE] => SetGroup {
            who: PlaceRef = "The NPC.", or "self";
            to: Option<Text> = "The group's name.";
            of: Option<PlaceRef> = "One whose group it joins.";
        }

        "talk" "Speaks." [] => Talk {
            text: Text = "What is said.", or "";
            to_target: bool = "It speaks to the target, and says nothing without one.", named "target", or "yes";
            public: bool = "Others hear it too.", or "yes";
            style: SpeechStyle = "How it is delivered.", named "type", or "say";
            command: Option<Text> = "An event to fire at a targeted NPC.";
        }

        "emote" "Emotes, at the target if there is one." [] => Emote(cmd: Name = "The emote.")

        "noise" "Makes a noise that other NPCs can hear." [] => Noise {
            loudness: Expr = "How loud.", or "1";
            kind: Option<Text> = "The type of the `heard` perception.";
        }

        "release" "Gives up a claim. Death and removal do so too." [] => Release {
            of: Option<PlaceRef> = "What to give up; whatever it holds with the label, if left out.";
            label: Name = "The claim's label.", named "as", or "";
        }

        "mark" "Labels an entity for the whole group, for as long as it is in the world."
        [Claim::ATTRIBUTES, FAILURE] => Mark(mark: Claim)

        "bump" "Warms the points of an interest map near a place. A clue counts once, however many report it." [FAILURE] => Bump {
            map: InterestId = "The interest map.", named "interest";
            at: PlaceRef = "The centre.", or "perception";
            radius: Option<Expr> = "Metres; that of the clue for the place's kind, if left out.";
            heat: Option<Expr> = "Strength to add; the clue's, times a noise's loudness, if left out.";
        }

        "visit" "Notes that a point of an interest map has been looked at." [FAILURE] => Visit {
            map: InterestId = "The interest map.", named "interest";
            at: PlaceRef = "The point.", or "Active";
        }

        "tribe_home" "Moves the group's home to `Active`, and fires `tribe:home moved` at the group." [FAILURE] => TribeHome

        "tribe_type" "Sets `$member_type`." [FAILURE] => TribeType(member_type: Name = "The member type.", named "type")

        "memorize" "Keeps the perception's place as a private memory, under its type."
        [&[default("obj", Keyword(&["perception"]), "perception", "What to keep.")]] => Memorize

        "share_memories" "Gives the private memories to the group." [] => ShareMemories

        // `types` is `None` for `all`.
        "auto_memorize" "Memorizes perceptions of some types as they arrive. It needs a group."
        [&[optional("disable", Bool, "The opposite of `enable`; it wins if given.")]] => AutoMemorize {
            types: Option<Vec<Name>> = "The types, or `all`.", presence super::spec::Presence::Required;
            enable: bool = "Turns it on for them, or off.", or "yes";
        }
    } else {
        SetVar { var: VarId, value: Expr },
        SetText { var: TextId, text: Text },
        SetMeter { meter: MeterId, value: Expr },
        /// `<visible>` and `<invisible>`.
        SetVisible(bool),
        /// `<claim event="…">`.
        Claim { claim_op: ClaimOp, event: Name },
        Custom(Custom),
    }
}

attributes! {
    struct Percept {
        event: Text = "The event.";
        kind: Option<Text> = "Its type.", named "type";
        audience: Audience = "Who gets it. `others` is the group less the sender; `allies` is all who are `friendly`, in any group.", named "target", or "self";
        range: Expr = "If above 0, only those within this many metres.", or "0";
        about: Option<PlaceRef> = "It carries this place, its entity and its instant. Others drop it if they have a report about that entity as fresh.";
        amount: Option<Expr> = "Its `amount`.";
        delayed: Option<Expr> = "Seconds before it fires.";
        condition: Option<Expr> = "If this is false, it fires `failed_event` instead, or fails.";
        failed_event: Option<Text> = "The event for a false condition.";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Audience {
    #[serde(rename = "Me")]
    Sender,
    All,
    /// `tribe` or `group`: the group, including the sender.
    Group,
    /// The group, excluding the sender.
    Others,
    Target,
    /// Every NPC that the sender counts as friendly, in any group.
    Allies,
}

keywords! {
    Audience: "self" => Sender, "all" => All, "tribe" => Group, "group" => Group, "others" => Others, "target" => Target,
    "allies" => Allies,
}

/// The parts of a place that `<copy_locate>` copies. `sector` counts as `pos`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LocateFields {
    pub pos: bool,
    pub angle: bool,
    pub waypoint: bool,
    pub radius: bool,
    pub target: bool,
}

impl_no_operands!(LocateFields);

impl LocateFields {
    const KEYWORDS: Kind = Keywords(&["pos", "sector", "angle", "wp", "radius", "target"]);
    const ATTRIBUTES: &[AttributeSpec] = &[
        optional("only", Self::KEYWORDS, "The fields to copy; all, if left out."),
        optional("ignore", Self::KEYWORDS, "The fields to leave."),
    ];
}

compiled! {
    struct HateEdit {
        change: HateChange,
        min: Option<Expr>,
        max: Option<Expr>,
        /// The target, or the perception with `perception="yes"`, or `of`.
        entity: PlaceRef,
    }

    enum HateChange {
        /// Adds 0 when no change is written.
        Add(Expr),
        Set(Expr),
        Taunt,
        Remove,
        /// Empties the whole list.
        Clear,
    }
}

impl HateEdit {
    const ATTRIBUTES: &[AttributeSpec] = &[
        optional("delta", Expression, "Adds this."),
        optional("absolute", Expression, "Sets it."),
        default(
            "taunt",
            Bool,
            "no",
            "Raises it to the highest on the list, and makes that entity the enemy.",
        ),
        default("remove", Bool, "no", "Drops the entry."),
        default("clear", Bool, "no", "Empties the whole list."),
        optional("max", Expression, "Then caps it."),
        optional("min", Expression, "Then raises it to this."),
        default("perception", Bool, "no", "For the perception's entity instead."),
        optional("of", Place, "For this place's entity instead."),
    ];
}

/// How a line is delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpeechStyle {
    /// Spoken aloud.
    Say,
    /// An action: "Bob waves".
    Me,
    /// A possessive action: "Bob's eyes narrow".
    My,
    /// Narration, with no speaker.
    Narrate,
}

keywords!(SpeechStyle: "say" => Say, "me" => Me, "my" => My, "narrate" => Narrate);
