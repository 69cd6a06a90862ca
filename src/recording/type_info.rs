//! The definitions that a recording stores once, such as files and types. They are CBOR with named fields, and a
//! field that is absent has its default.

use serde::{Deserialize, Serialize};

use super::Outline;
use super::explain::{extract_start_tag, find_attribute};
use crate::api::EntityId;
use crate::events::rows::{ClampedDrift, NpcRow, Place};
use crate::expr::PartText;
use crate::syntax::{Excerpt, SourceKey, Sources};
use crate::table::{Atom, Behavior, Expr, Name, NpcType, Origin, Raise, Scope, SenseKind, Table, Time};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Definition {
    /// The recording is of the scenario of this name.
    Scenario(String),
    /// A whole source file. Only format 1 has these.
    File {
        key: u64,
        name: String,
        text: String,
    },
    /// An element or a start tag of the source file that has this key.
    Excerpt {
        key: u64,
        name: String,
        excerpt: Excerpt,
    },
    #[serde(rename = "sheet")]
    TypeInfo(TypeInfo),
    Outline(Outline),
    /// From this time on, the outlines so far are no longer there.
    NewLevel(Time),
    Failure(ScenarioFailure),
}

/// An expectation that failed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ScenarioFailure {
    pub site: SourceKey,
    pub message: String,
    pub help: Option<String>,
    #[serde(rename = "at")]
    pub time: Time,
    pub entity: Option<EntityId>,
}

/// The metadata of an NPC type that an explanation needs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TypeInfo {
    pub key: u64,
    pub name: String,
    pub behaviors: Vec<BehaviorInfo>,
    /// Only those that have a `condition`.
    pub reactions: Vec<ReactionInfo>,
    pub triggers: Vec<TriggerInfo>,
    pub numbers: Vec<(Name, Sharing)>,
    /// The text variables, with their initial values.
    pub texts: Vec<(Name, Name)>,
    /// The meters, with the names of their levels.
    pub meters: Vec<(Name, Sharing, Vec<Name>)>,
    pub senses: Vec<(Name, SenseKind)>,
    pub places: Vec<Name>,
}

/// Who shares a variable or a meter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sharing {
    /// Nobody: each NPC has its own.
    Npc,
    /// The NPC's group.
    Group,
    /// Every NPC.
    World,
}

impl From<Scope> for Sharing {
    fn from(scope: Scope) -> Self {
        match scope {
            Scope::Npc => Self::Npc,
            Scope::Group => Self::Group,
            Scope::World => Self::World,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct BehaviorInfo {
    pub name: String,
    pub site: SourceKey,
    pub initial: f64,
    pub growth: f64,
    pub decay: f64,
    pub min: f64,
    pub max: f64,
    pub when_dead: bool,
    /// Its ladder and its rank.
    pub rung: Option<(Name, f64)>,
    pub when: Option<ExprInfo>,
    /// The events that can raise it.
    pub raised_by: Vec<Name>,
    /// The triggers that can raise it.
    pub triggered_by: Vec<Name>,
    /// The behaviors whose `then` it is.
    pub follows: Vec<Name>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ReactionInfo {
    pub site: SourceKey,
    pub condition: ExprInfo,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TriggerInfo {
    pub name: String,
    pub site: SourceKey,
    /// Its `while`.
    pub armed: Option<ExprInfo>,
    pub when: Option<ExprInfo>,
}

/// An expression as it was written, and the parts of it that a [`ConditionRow`](crate::events::rows::ConditionRow) may name by number.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExprInfo {
    pub text: String,
    pub parts: Vec<(u32, ExprPart)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExprPart {
    pub text: String,
    /// The part is used as a boolean.
    pub is_clause: bool,
    /// The meter whose level the part tests. An explanation shows the meter's value instead of the part's.
    pub meter: Option<Name>,
}

impl BehaviorInfo {
    /// Whether `self` has a higher rank than `other` on the same ladder.
    pub fn outranks(&self, other: &Self) -> bool {
        self.rung.as_ref().zip(other.rung.as_ref()).is_some_and(|(a, b)| a.0 == b.0 && a.1 > b.1)
    }
}

impl TypeInfo {
    pub fn from_type(table: &Table, npc_type: &NpcType) -> Self {
        let site = |span| table.sources.get_source_key(span);
        let mut behaviors: Vec<_> = npc_type
            .behaviors
            .iter()
            .map(|behavior| describe_behavior(behavior, npc_type, &table.sources))
            .collect();
        for reaction in npc_type.reactions.iter().filter(|reaction| can_raise(&reaction.raise)) {
            for id in &reaction.behaviors {
                let events = &mut behaviors[id.index()].raised_by;
                if !events.contains(&reaction.event) {
                    events.push(reaction.event.clone());
                }
            }
        }
        for trigger in npc_type.triggers.iter().filter(|trigger| can_raise(&trigger.effect.raise)) {
            for id in &trigger.effect.behaviors {
                behaviors[id.index()].triggered_by.push(trigger.name().clone());
            }
        }
        for (predecessor, id) in
            npc_type.behaviors.iter().filter_map(|behavior| Some((behavior, behavior.then?)))
        {
            behaviors[id.index()].follows.push(predecessor.name.clone());
        }
        let reactions = npc_type.reactions.iter().filter_map(|reaction| {
            let condition = describe_expression(
                reaction.condition.as_ref()?,
                &reaction.origin,
                "condition",
                npc_type,
                &table.sources,
            );
            Some(ReactionInfo { site: site(reaction.origin.span), condition })
        });
        let triggers = npc_type.triggers.iter().map(|trigger| {
            let describe =
                |test, name| describe_expression(test, trigger.origin(), name, npc_type, &table.sources);
            let armed = trigger.while_condition.as_ref().map(|test| describe(test, "while"));
            let when = trigger.when.as_ref().map(|test| describe(test, "when"));
            TriggerInfo { name: trigger.name().to_string(), site: site(trigger.origin().span), armed, when }
        });
        let meters = npc_type.meters.iter().map(|meter| {
            (
                meter.name.clone(),
                meter.scope.into(),
                meter.levels.iter().map(|level| level.name.clone()).collect(),
            )
        });
        Self {
            key: crate::events::rows::get_type_key(table, npc_type),
            name: npc_type.name.to_string(),
            behaviors,
            reactions: reactions.collect(),
            triggers: triggers.collect(),
            numbers: npc_type
                .vars
                .iter()
                .map(|variable| (variable.name.clone(), variable.scope.into()))
                .collect(),
            texts: npc_type
                .texts
                .iter()
                .map(|variable| (variable.name.clone(), variable.text.clone()))
                .collect(),
            meters: meters.collect(),
            senses: npc_type.senses.iter().map(|sense| (sense.name.clone(), sense.config.kind())).collect(),
            places: npc_type.places.to_vec(),
        }
    }

    pub fn get_place_name<'a>(&'a self, place: &'a Place) -> Option<&'a Name> {
        place.name.as_ref().or(self.places.get(place.place as usize))
    }

    /// Each behavior with its drifting need, by rules N1 and N2 as they were when the recording was made.
    pub fn iter_needs<'a>(
        &'a self,
        npc_row: &'a NpcRow,
    ) -> impl Iterator<Item = (&'a BehaviorInfo, ClampedDrift)> {
        (0..).zip(self.behaviors.iter().zip(&npc_row.needs)).map(|(index, (behavior, &value))| {
            let rate = match npc_row.running == Some(index) {
                _ if npc_row.dead && !behavior.when_dead => 0.0,
                true => -behavior.decay,
                false => behavior.growth,
            };
            (
                behavior,
                ClampedDrift { value, since: npc_row.since, rate, min: behavior.min, max: behavior.max },
            )
        })
    }
}

fn describe_behavior(behavior: &Behavior, npc_type: &NpcType, sources: &Sources) -> BehaviorInfo {
    BehaviorInfo {
        name: behavior.name.to_string(),
        site: sources.get_source_key(behavior.origin.span),
        initial: behavior.initial,
        growth: behavior.growth,
        decay: behavior.decay,
        min: behavior.min,
        max: behavior.max,
        when_dead: behavior.when_dead,
        rung: behavior.ladder_rank.as_ref().map(|rung| (rung.ladder.clone(), rung.rank)),
        when: behavior
            .when
            .as_ref()
            .map(|when| describe_expression(&when.test, &behavior.origin, "when", npc_type, sources)),
        raised_by: Vec::new(),
        triggered_by: Vec::new(),
        follows: Vec::new(),
    }
}

fn can_raise(raise: &Raise) -> bool {
    match raise {
        Raise::Nothing => false,
        Raise::Delta(amount) | Raise::Absolute(amount) => {
            amount.as_constant().is_none_or(|constant| constant > 0.0)
        }
        Raise::Guaranteed => true,
    }
}

fn describe_expression(
    test: &Expr,
    origin: &Origin,
    name: &str,
    npc_type: &NpcType,
    sources: &Sources,
) -> ExprInfo {
    let text = match &origin.extended {
        Some(merged) => merged.find_attribute(name).map(|attribute| attribute.value.trim().to_owned()),
        None => sources
            .get_file_text(origin.span.file)
            .get(origin.span.start as usize..)
            .and_then(|rest| find_attribute(&extract_start_tag(rest), name)),
    };
    let part_texts = test.describe_parts(&|slot| &npc_type.vars[slot as usize].name).into_iter();
    let convert_part = |PartText { index, text, is_clause, atom }| {
        let meter = if let Some(Atom::Reached(id, _)) = atom {
            Some(npc_type.meters[id.index()].name.clone())
        } else {
            None
        };
        (index, ExprPart { text, is_clause, meter })
    };
    ExprInfo { text: text.unwrap_or_default(), parts: part_texts.map(convert_part).collect() }
}
