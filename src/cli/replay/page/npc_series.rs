//! The series of one NPC's state.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::context::PageContext;
use super::series::{
    Channels, DriftRow, Series, VALUE_SCALE, define_rows, quantize, to_decimeters, to_millis,
};
use super::tables::{
    CandidateRecord, QueryRecord, ReasonRecord, RelationshipsRecord, SenseRecord, TypeRecord,
};
use crate::events::rows::{
    CauseRow, FATES, LastQueryRow, NpcRow, Numbers, Place, PlaceValueRow, Sense, StintRow, Subject, Texts,
    Trigger,
};
use crate::recording::explain::{
    RaiseSource, describe_own_need, extract_start_tag, get_trigger_state, is_raise_relevant,
};
use crate::recording::type_info::{BehaviorInfo, Sharing, TypeInfo};
use crate::table::{Name, SenseKind, Time};
use crate::{Fate, TriggerState};

define_rows! {
    struct IdentityRow {
        /// An id in `Tables::types`.
        npc_type,
        has_group,
        group,
    }

    struct SettingsRow {
        asleep,
        detail,
        /// An id in `Tables::relationships`.
        relationships,
    }

    /// The string id of the running behavior's name.
    struct RunningRow { behavior }

    /// An id in `Tables::stacks`.
    struct OperationRow { stack }

    /// An id in `Tables::reasons`.
    struct ReasonRow { reason }

    /// An id in `Tables::queries`.
    struct QueryRow { query }

    /// The goal of a movement, in decimeters.
    struct GoalRow { present, x, z }

    pub(super) struct VariableRow {
        present,
        is_text,
        /// A string id if `is_text`, otherwise a number scaled by `VALUE_SCALE`.
        value,
    }

    struct SenseRow {
        present,
        /// 1 while it detects something.
        active,
        /// In decimeters.
        range,
        /// In degrees.
        fov,
        /// In degrees from the heading.
        offset,
    }

    /// Where an NPC believes a place to be, in decimeters.
    pub(super) struct PlaceRow {
        present,
        x,
        y,
        z,
        velocity_x,
        velocity_z,
        /// The age of the velocity at the time of this row, in milliseconds.
        age,
        /// The age at which extrapolation stops.
        max_age,
    }

    struct TriggerRow {
        present,
        /// The string id of the state's description.
        state,
        /// When it fires, or 0.
        due_time,
    }
}

impl VariableRow {
    pub fn from_number(number: f64) -> Self {
        Self { present: 1, is_text: 0, value: quantize(number, VALUE_SCALE) }
    }

    pub fn from_text(text: &str, context: &mut PageContext<'_>) -> Self {
        Self { present: 1, is_text: 1, value: context.intern_string(text) }
    }
}

impl PlaceRow {
    pub fn new(time: Time, place: &PlaceValueRow) -> Self {
        let motion = place.motion.clone().unwrap_or_default();
        let velocity_x = to_decimeters(motion.velocity.x);
        let velocity_z = to_decimeters(motion.velocity.z);
        let is_moving = velocity_x != 0 || velocity_z != 0;
        Self {
            present: 1,
            x: to_decimeters(place.position.x),
            y: to_decimeters(place.position.y),
            z: to_decimeters(place.position.z),
            velocity_x,
            velocity_z,
            age: if is_moving { to_millis(time) - to_millis(motion.since) } else { 0 },
            max_age: if is_moving { quantize(motion.seconds, 1000.0) } else { 0 },
        }
    }
}

/// The key of a channel is the string id of its name, except in `senses`.
#[derive(Default, Serialize)]
pub(super) struct NpcSeries {
    identity: Series<IdentityRow>,
    settings: Series<SettingsRow>,
    running: Series<RunningRow>,
    operation: Series<OperationRow>,
    reason: Series<ReasonRow>,
    goal: Series<GoalRow>,
    query: Series<QueryRow>,
    needs: Channels<DriftRow>,
    meters: Channels<DriftRow>,
    hate: Channels<DriftRow>,
    variables: Channels<VariableRow>,
    /// Keyed by an id in `Tables::senses`.
    senses: Channels<SenseRow>,
    places: Channels<PlaceRow>,
    /// The source of each meter.
    sources: Channels<PlaceRow>,
    triggers: Channels<TriggerRow>,
}

/// An NPC's type, and the index of its running behavior.
#[derive(Clone, Copy)]
struct Selection<'a> {
    type_info: &'a TypeInfo,
    running: Option<u32>,
}

impl PartialEq for Selection<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.type_info.key == other.type_info.key && self.running == other.running
    }
}

/// The times at which an NPC's type changed. `None` means that the NPC is not in the recording.
type TypeChanges<'a> = [(Time, Option<&'a TypeInfo>)];

impl NpcSeries {
    /// Returns `None` if `subject` was never recorded as an NPC.
    pub fn new(subject: Subject, context: &mut PageContext<'_>) -> Option<Self> {
        context.recording.iter_row_indexes::<NpcRow>(subject).next()?;
        let mut series = Self::default();
        let selections = series.add_states(subject, context);
        series.add_reasons(subject, &selections, context);
        let mut types: Vec<_> = selections
            .iter()
            .map(|&(time, selection)| (time, selection.map(|selection| selection.type_info)))
            .collect();
        types.dedup_by_key(|(_, type_info)| type_info.map(|type_info| type_info.key));
        series.add_variables(subject, &types, context);
        series.add_senses(subject, &types, context);
        series.add_places(subject, &types, context);
        series.add_triggers(subject, &types, context);
        series.add_queries(subject, context);
        series.add_settings(subject, context);
        Some(series)
    }

    /// Returns the changes of the NPC's type and running behavior.
    fn add_states<'a>(
        &mut self,
        subject: Subject,
        context: &mut PageContext<'a>,
    ) -> Vec<(Time, Option<Selection<'a>>)> {
        let recording = context.recording;
        let mut selections = Vec::new();
        let mut type_key = None;
        let mut npc_type = 0;
        let mut behavior_names = Vec::new();
        for (time, state) in recording.iter_row_history::<NpcRow>(subject, 0) {
            let type_info = state.as_ref().and_then(|state| recording.type_infos.get(&state.type_key));
            let state = state.unwrap_or_default();
            let new_type_key = type_info.map(|type_info| type_info.key);
            if type_key != new_type_key {
                type_key = new_type_key;
                let behaviors = type_info.iter().flat_map(|type_info| &type_info.behaviors);
                behavior_names = behaviors.map(|behavior| context.intern_string(&behavior.name)).collect();
                npc_type = type_info.map_or(0, |type_info| intern_type(type_info, context));
            }
            let has_group = state.group.is_some().into();
            let group = state.group.map_or(0, i64::from);
            self.identity.set(to_millis(time), IdentityRow { npc_type, has_group, group });
            self.add_state(time, &state, type_info.unwrap_or(&TypeInfo::default()), &behavior_names, context);
            let selection = type_info.map(|type_info| Selection { type_info, running: state.running });
            if selections.last().is_none_or(|&(_, previous)| previous != selection) {
                selections.push((time, selection));
            }
        }
        selections
    }

    fn add_state(
        &mut self,
        time: Time,
        state: &NpcRow,
        type_info: &TypeInfo,
        behavior_names: &[i64],
        context: &mut PageContext<'_>,
    ) {
        let millis = to_millis(time);
        let behavior =
            state.running.and_then(|index| behavior_names.get(index as usize)).copied().unwrap_or(0);
        self.running.set(millis, RunningRow { behavior });
        let sites: Vec<_> =
            state.stack.iter().map(|&site| context.intern_site(site)).filter(|&site| site != 0).collect();
        let stack = if sites.is_empty() { 0 } else { context.tables.stacks.intern(&sites) };
        self.operation.set(millis, OperationRow { stack });
        // The sandbox records whole routes, which the map draws instead of the goal.
        match state.goal.filter(|_| context.recording.scenario.is_none()) {
            Some(goal) => self
                .goal
                .set(millis, GoalRow { present: 1, x: to_decimeters(goal.x), z: to_decimeters(goal.z) }),
            None => self.goal.clear_from(millis),
        }
        for ((_, need), &name) in type_info.iter_needs(state).zip(behavior_names) {
            self.needs.get_or_insert(name).set_drift(millis, DriftRow::PRESENT, need);
        }
        for (index, meter) in &state.meters {
            let Some((name, _, levels)) = type_info.meters.get(*index as usize) else { continue };
            let name = context.intern_string(name);
            let level = meter.level.checked_sub(1).and_then(|level_index| levels.get(level_index as usize));
            let level = context.intern_optional_string(level.map(Name::as_str));
            self.meters.get_or_insert(name).set_drift(
                millis,
                DriftRow { level, ..DriftRow::PRESENT },
                meter.to_drift(),
            );
            if let Some(source) = &meter.source {
                self.sources.get_or_insert(name).set(millis, PlaceRow::new(time, source));
            }
        }
        for (entity, hate, expiry) in state.iter_hate() {
            let end = expiry.min(context.find_removal_time(entity, time));
            let is_target = (state.target == Some(entity)).into();
            let series = self.hate.get_or_insert(context.intern_entity_name(Some(entity)));
            series.set_drift(millis, DriftRow { is_target, ..DriftRow::PRESENT }, hate);
            if end != Time::NEVER {
                series.clear_from(to_millis(end));
            }
        }
        self.needs.clear_unaccessed(millis);
        self.meters.clear_unaccessed(millis);
        self.hate.clear_unaccessed(millis);
        self.sources.clear_unaccessed(millis);
    }

    fn add_reasons(
        &mut self,
        subject: Subject,
        selections: &[(Time, Option<Selection<'_>>)],
        context: &mut PageContext<'_>,
    ) {
        let recording = context.recording;
        let causes: Vec<_> = recording.iter_row_history::<CauseRow>(subject, 0).collect();
        // For each run of a behavior: its sequence number, and its start time while it has not ended.
        let mut starts: Vec<_> = recording
            .iter_row_indexes::<StintRow>(subject)
            .flat_map(|index| recording.iter_row_history::<StintRow>(subject, index))
            .map(|(time, run)| {
                (time, run.map(|run| (run.number, run.end.is_none().then_some(run.start_time))))
            })
            .collect();
        starts.sort_unstable();
        for time in sort_times(get_times(selections).chain(get_times(&causes)).chain(get_times(&starts))) {
            let start_time =
                find_value(&starts, time).copied().flatten().and_then(|(_, start_time)| start_time);
            let cause = find_value(&causes, time).and_then(Option::as_ref);
            let reason = if let Some(&Some(Selection { type_info, running: Some(index) })) =
                find_value(selections, time)
                && let Some(behavior) = type_info.behaviors.get(index as usize)
            {
                intern_reason(type_info, behavior, cause, start_time, context)
            } else {
                0
            };
            self.reason.set(to_millis(time), ReasonRow { reason });
        }
    }

    fn add_variables(&mut self, subject: Subject, types: &TypeChanges<'_>, context: &mut PageContext<'_>) {
        let numbers: Vec<_> = context.recording.iter_row_history::<Numbers>(subject, 0).collect();
        let texts: Vec<_> = context.recording.iter_row_history::<Texts>(subject, 0).collect();
        for time in sort_times(get_times(&numbers).chain(get_times(&texts)).chain(get_times(types))) {
            let millis = to_millis(time);
            if let Some(Some(type_info)) = find_value(types, time) {
                let values = find_value(&numbers, time).into_iter().flatten().flat_map(|row| &row.values);
                for ((name, scope), &value) in type_info.numbers.iter().zip(values) {
                    if *scope == Sharing::Npc {
                        let series = self.variables.get_or_insert(context.intern_string(name));
                        series.set(millis, VariableRow::from_number(value));
                    }
                }
                let overrides = find_value(&texts, time).into_iter().flatten().flat_map(|row| &row.values);
                for (name, text) in type_info.texts.iter().chain(overrides) {
                    let series = self.variables.get_or_insert(context.intern_string(name));
                    series.set(millis, VariableRow::from_text(text, context));
                }
            }
            self.variables.clear_unaccessed(millis);
        }
    }

    fn add_triggers(&mut self, subject: Subject, types: &TypeChanges<'_>, context: &mut PageContext<'_>) {
        let recording = context.recording;
        let histories: FxHashMap<_, Vec<_>> = recording
            .iter_row_indexes::<Trigger>(subject)
            .map(|index| (index, recording.iter_row_history::<Trigger>(subject, index).collect()))
            .collect();
        let mut flag_changes = Vec::new();
        if types
            .iter()
            .filter_map(|&(_, type_info)| type_info)
            .any(|type_info| !type_info.triggers.is_empty())
        {
            for (time, state) in recording.iter_row_history::<NpcRow>(subject, 0) {
                flag_changes.push((time, state.map(|state| (state.dead, state.paused))));
            }
            flag_changes.dedup_by_key(|&mut (_, flags)| flags);
        }
        let sources = context.sources;
        let locate_site = |site| sources.locate(sources.find_span(site).unwrap_or_default());
        for (start, end, type_info) in get_intervals(types) {
            for (index, trigger) in (0..).zip(type_info.iter().flat_map(|type_info| &type_info.triggers)) {
                let changes = histories.get(&index).map_or(&[][..], Vec::as_slice);
                let mut times: Vec<_> = clip_changes(changes, start, end).map(|(time, _)| time).collect();
                times.extend(clip_changes(&flag_changes, start, end).map(|(time, _)| time));
                times.sort_unstable();
                for time in times {
                    let recorded = find_value(changes, time).cloned().flatten().unwrap_or_default();
                    let (dead, paused) =
                        find_value(&flag_changes, time).copied().flatten().unwrap_or_default();
                    let npc_state = NpcRow { dead, paused, ..NpcRow::default() };
                    let (description, due_time) =
                        match get_trigger_state(&recorded, &npc_state, time, locate_site) {
                            TriggerState::DueIn(_) if !paused => ("due".into(), to_millis(recorded.due)),
                            state => (state.to_string(), 0),
                        };
                    let row = TriggerRow { present: 1, state: context.intern_string(&description), due_time };
                    self.triggers
                        .get_or_insert(context.intern_string(&trigger.name))
                        .set(to_millis(time), row);
                }
            }
            self.triggers.clear_unaccessed(to_millis(start));
        }
    }

    fn add_settings(&mut self, subject: Subject, context: &mut PageContext<'_>) {
        for (time, settings) in
            context.recording.iter_row_history::<crate::events::rows::SettingsRow>(subject, 0)
        {
            let settings = settings.unwrap_or_default();
            let record = RelationshipsRecord {
                owner: context.intern_entity_name(settings.owner),
                leader: context.intern_entity_name(settings.leader),
                region: context.intern_optional_string(settings.region.as_deref()),
                tags: settings.tags.iter().map(|tag| context.intern_string(tag)).collect(),
            };
            let row = SettingsRow {
                asleep: settings.asleep.into(),
                detail: settings.detail.into(),
                relationships: context.tables.relationships.intern(&record),
            };
            self.settings.set(to_millis(time), row);
        }
    }

    fn add_queries(&mut self, subject: Subject, context: &mut PageContext<'_>) {
        for (time, query) in context.recording.iter_row_history::<LastQueryRow>(subject, 0) {
            let query = query.map_or(0, |query| intern_query(&query, context));
            self.query.set(to_millis(time), QueryRow { query });
        }
    }

    /// A sense's name depends on the NPC's type, so each interval of `types` is converted separately.
    fn add_senses(&mut self, subject: Subject, types: &TypeChanges<'_>, context: &mut PageContext<'_>) {
        let recording = context.recording;
        let histories: Vec<(_, Vec<_>)> = recording
            .iter_row_indexes::<Sense>(subject)
            .map(|index| (index, recording.iter_row_history::<Sense>(subject, index).collect()))
            .collect();
        for (start, end, type_info) in get_intervals(types) {
            for (index, changes) in &histories {
                let Some((name, kind)) =
                    type_info.and_then(|type_info| type_info.senses.get(*index as usize))
                else {
                    continue;
                };
                let layer = match kind {
                    SenseKind::Sight => "sight",
                    SenseKind::Hearing => "hearing",
                    _ => "other",
                };
                let record = SenseRecord { name: context.intern_string(name), layer };
                let series = self.senses.get_or_insert(context.tables.senses.intern(&record));
                for (time, sense) in clip_changes(changes, start, end) {
                    let row = sense.as_ref().filter(|sense| sense.enabled).map(|sense| SenseRow {
                        present: 1,
                        active: sense.active.into(),
                        range: to_decimeters(sense.range),
                        fov: quantize(sense.fov, 1.0),
                        offset: sense.offset,
                    });
                    series.set(to_millis(time), row.unwrap_or_default());
                }
            }
            self.senses.clear_unaccessed(to_millis(start));
        }
    }

    /// A place's name depends on the NPC's type, so each interval of `types` is converted separately.
    fn add_places(&mut self, subject: Subject, types: &TypeChanges<'_>, context: &mut PageContext<'_>) {
        let recording = context.recording;
        let histories: Vec<Vec<_>> = recording
            .iter_row_indexes::<Place>(subject)
            .map(|index| recording.iter_row_history::<Place>(subject, index).collect())
            .collect();
        for (start, end, type_info) in get_intervals(types) {
            for changes in &histories {
                let name = clip_changes(changes, start, end)
                    .find_map(|(_, place)| type_info?.get_place_name(place.as_ref()?));
                let Some(name) = name else { continue };
                let series = self.places.get_or_insert(context.intern_string(name));
                for (time, place) in clip_changes(changes, start, end) {
                    let Some(place) = place else {
                        series.clear_from(to_millis(time));
                        continue;
                    };
                    series.set(to_millis(time), PlaceRow::new(time, &place.spot));
                    if place.expires < end {
                        series.clear_from(to_millis(place.expires.max(time)));
                    }
                }
            }
            self.places.clear_unaccessed(to_millis(start));
        }
    }
}

/// The value of the last of `changes` at or before `time`.
fn find_value<T>(changes: &[(Time, T)], time: Time) -> Option<&T> {
    let count = changes.partition_point(|&(change_time, _)| change_time <= time);
    changes[..count].last().map(|(_, value)| value)
}

fn get_times<T>(changes: &[(Time, T)]) -> impl Iterator<Item = Time> {
    changes.iter().map(|&(time, _)| time)
}

/// Returns `times` in ascending order, without duplicates.
fn sort_times(times: impl Iterator<Item = Time>) -> Vec<Time> {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    times.dedup();
    times
}

/// Yields `(start, end, value)` for each of `changes`. The last interval ends at `Time::NEVER`.
fn get_intervals<T: Copy>(changes: &[(Time, T)]) -> impl Iterator<Item = (Time, Time, T)> {
    let ends = get_times(changes).skip(1).chain([Time::NEVER]);
    changes.iter().zip(ends).map(|(&(start, value), end)| (start, end, value))
}

/// Yields the value at `start`, and then the changes before `end`.
fn clip_changes<T>(changes: &[(Time, T)], start: Time, end: Time) -> impl Iterator<Item = (Time, &T)> {
    let first_index = changes.partition_point(|&(time, _)| time <= start).saturating_sub(1);
    changes[first_index..]
        .iter()
        .take_while(move |&&(time, _)| time < end)
        .map(move |(time, value)| (start.max(*time), value))
}

fn intern_type(type_info: &TypeInfo, context: &mut PageContext<'_>) -> i64 {
    let variables = type_info.numbers.iter().map(|(name, scope)| (name, *scope));
    let meters = type_info.meters.iter().map(|(name, scope, _)| (name, *scope));
    let shared = variables.chain(meters).filter(|&(_, scope)| scope != Sharing::Npc);
    let record = TypeRecord {
        name: context.intern_string(&type_info.name),
        shared_names: shared.map(|(name, _)| context.intern_string(name)).collect(),
    };
    context.tables.types.intern(&record)
}

fn intern_query(query: &LastQueryRow, context: &mut PageContext<'_>) -> i64 {
    let mut record = QueryRecord { site: context.intern_site(query.site), candidates: Vec::new() };
    for candidate in &query.candidates {
        let verdict = FATES.get(candidate.fate as usize);
        record.candidates.push(CandidateRecord {
            x: to_decimeters(candidate.position.x),
            y: to_decimeters(candidate.position.y),
            z: to_decimeters(candidate.position.z),
            entity: context.intern_entity_name(candidate.entity),
            verdict: context.intern_string(&verdict.map(ToString::to_string).unwrap_or_default()),
            is_picked: verdict == Some(&Fate::Picked),
            score: candidate.score.map(|score| quantize(score, 100.0)),
        });
    }
    context.tables.queries.intern(&record)
}

/// Interns the first reason that `npctype why` gives for the need of `behavior`.
fn intern_reason(
    type_info: &TypeInfo,
    behavior: &BehaviorInfo,
    cause: Option<&CauseRow>,
    start_time: Option<Time>,
    context: &mut PageContext<'_>,
) -> i64 {
    let sources = context.sources;
    let get_start_tag = |site| {
        sources.find_span(site).map(|span| extract_start_tag(sources.get_text(span))).unwrap_or_default()
    };
    let (text, site) =
        if let Some(cause) = cause.filter(|cause| is_raise_relevant(behavior, cause.time, start_time)) {
            let raiser = match (&cause.event, cause.site) {
                (Some(event), _) => RaiseSource::Perception {
                    event,
                    kind: cause.kind.as_ref(),
                    source: cause.source.map(|entity| context.get_entity_name(entity)),
                    told_by: cause.told_by.map(|entity| context.get_entity_name(entity)),
                },
                (None, Some(site)) => {
                    let raising_behavior = type_info.behaviors.iter().find(|other| other.site == site);
                    RaiseSource::from_element(
                        &get_start_tag(site),
                        raising_behavior.map(|other| other.name.as_str()),
                    )
                }
                (None, None) => RaiseSource::Game,
            };
            (format!("raised by {}", raiser.describe()), cause.site)
        } else {
            let mut text = describe_own_need(behavior, false, start_time.is_some()).unwrap_or_default();
            if let Some(first_letter) = text.get_mut(..1) {
                first_letter.make_ascii_lowercase();
            }
            if let Some(when) = &behavior.when {
                text += &format!(": {}", when.text);
            }
            (text, Some(behavior.site))
        };
    let meter = behavior.when.iter().flat_map(|when| &when.parts).find_map(|(_, term)| term.meter.as_deref());
    let record = ReasonRecord {
        text: context.intern_string(&text),
        site: site.map_or(0, |site| context.intern_site(site)),
        meter: context.intern_optional_string(meter),
    };
    context.tables.reasons.intern(&record)
}
