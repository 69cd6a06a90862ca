//! Builds an [`Explanation`] from an NPC's rows.

mod cause;
mod excerpt;
mod explanation;
mod parts;
mod text;
mod triggers;

use indexmap::IndexMap;

use super::paths::PathRedactor;
use super::type_info::{BehaviorInfo, ExprInfo, Sharing, TriggerInfo, TypeInfo};
use crate::api::{EntityId, KnownPlace, Query, SenseShape, Value};
use crate::events::rows::{
    self, ConditionId, GATES, NpcRow, Row, SharedStateRow, Subject, flag, trigger_state_code,
};
use crate::syntax::{SourceKey, SourceLocation, Sources, Span};
use crate::table::{Name, Time};

#[cfg(feature = "cli")]
pub(crate) use self::cause::{RaiseSource, describe_own_need, is_raise_relevant};
pub(crate) use self::excerpt::{extract_start_tag, find_attribute};
pub use self::explanation::{BehaviorState, Cause, Explanation, Refusal, Rival};
pub use self::parts::{Claim, Condition, Ending, MeterReading, Stint, Variable};
pub use self::triggers::{TriggerState, TriggerStatus};

/// A need below this threshold counts as zero (rule N1).
const MIN_NEED: f64 = 0.001;

/// The rows at one time, from a recording or from the live interpreter.
pub(crate) trait RowSource {
    /// The rows of type `R` for `subject`, sorted by index.
    fn get_rows<R: Row>(&self, subject: Subject) -> Vec<(u32, R)>;
    fn get_type_info(&self, key: u64) -> Option<&TypeInfo>;
    fn find_span(&self, site: SourceKey) -> Option<(&Sources, Span)>;
    fn get_name(&self, entity: EntityId) -> Option<Name>;
    /// The body flags of `entity`, or `None` if it has been removed.
    fn get_flags(&self, entity: EntityId) -> Option<u32>;
}

/// What an explanation needs in order to print, beyond its public fields.
#[derive(Clone, Debug, Default)]
pub(crate) struct PrintContext {
    behaviors: Vec<BehaviorInfo>,
    tags: IndexMap<SourceLocation, String>,
    /// The redacted form of each path. A path that is absent prints unchanged.
    printed_paths: IndexMap<String, String>,
}

impl PrintContext {
    /// Makes a live explanation print its paths as a recording of it would.
    pub fn redact_paths(&mut self) {
        let mut redactor = PathRedactor::for_working_directory();
        let paths = self.tags.keys().map(SourceLocation::file);
        self.printed_paths = paths.map(|path| (path.into(), redactor.redact_path(path))).collect();
    }

    fn format_location(&self, location: &SourceLocation) -> String {
        let path = self.printed_paths.get(location.file()).map_or(location.file(), String::as_str);
        format!("{path}:{}", location.line())
    }
}

struct ExplanationBuilder<'a, F> {
    source: &'a F,
    subject: Subject,
    time: Time,
    type_info: &'a TypeInfo,
    npc_row: &'a NpcRow,
    /// The shared rows of the NPC's group and of the world, in that order.
    shared: &'a [SharedStateRow; 2],
    notes: PrintContext,
    names: IndexMap<EntityId, Option<Name>>,
}

/// Returns `None` if `entity` has no NPC rows.
pub(crate) fn build_explanation(
    source: &impl RowSource,
    entity: EntityId,
    time: Time,
) -> Option<Explanation> {
    let subject = Subject::Entity(entity);
    let npc_row = &get_single_row::<NpcRow>(source, subject)?;
    let type_info = source.get_type_info(npc_row.type_key)?;
    let shared = &[npc_row.group.map(Subject::Group), Some(Subject::DIRECTOR)]
        .map(|subject| get_single_row(source, subject?))
        .map(Option::unwrap_or_default);
    let notes = PrintContext { behaviors: type_info.behaviors.clone(), ..PrintContext::default() };
    let mut builder = ExplanationBuilder {
        source,
        subject,
        time,
        type_info,
        npc_row,
        shared,
        notes,
        names: IndexMap::new(),
    };
    let meters = builder.build_meters();
    let fault = get_single_row::<rows::Fault>(source, subject);
    let settings = get_single_row::<rows::SettingsRow>(source, subject).unwrap_or_default();
    Some(Explanation {
        at: time.into(),
        entity: builder.register_entity(entity),
        type_name: type_info.name.as_str().into(),
        alive: !npc_row.dead,
        paused: npc_row.paused,
        asleep: settings.asleep,
        detail: settings.detail.max(1),
        owner: settings.owner.map(|owner| builder.register_entity(owner)),
        assigned_leader: settings.leader.map(|leader| builder.register_entity(leader)),
        region: settings.region,
        tags: settings.tags,
        group: shared[0].name.clone(),
        leader: builder.filter_present(shared[0].leader.filter(|_| shared[0].name.is_some()), flag::DEAD),
        running: builder.get_running().map(|behavior| behavior.name.as_str().into()),
        operation: npc_row.stack.iter().filter_map(|&site| builder.describe_element(site)).collect(),
        cause: get_single_row(source, subject)
            .filter(|_| npc_row.running.is_some())
            .map(|cause| builder.build_cause(&cause)),
        margin: npc_row.margin,
        behaviors: builder.build_behaviors(&meters),
        refusals: builder.build_refusals(),
        senses: builder.build_senses(),
        places: builder.build_places(),
        triggers: builder.build_triggers(&meters),
        query: builder.build_query(),
        target: builder
            .filter_present(npc_row.target, if npc_row.targets_invisible { 0 } else { flag::INVISIBLE }),
        hate: builder.build_hate(),
        meters,
        variables: builder.build_variables(),
        claims: builder.build_claims(),
        stints: builder.build_runs(),
        fault: fault.and_then(|fault| Some((fault.time.into(), fault.message?.to_string()))),
        names: builder.names.into_iter().collect(),
        print_context: builder.notes,
    })
}

pub(crate) fn get_trigger_state(
    row: &rows::Trigger,
    npc_row: &NpcRow,
    time: Time,
    locate: impl FnOnce(SourceKey) -> SourceLocation,
) -> TriggerState {
    match (row.state_code, &row.failure, GATES.get(row.gate as usize)) {
        _ if npc_row.dead => TriggerState::Dead,
        (trigger_state_code::DUE, ..) => {
            TriggerState::DueIn(if npc_row.paused { row.due } else { row.due - time }.into())
        }
        (trigger_state_code::SPENT, ..) => TriggerState::Spent,
        (trigger_state_code::CONDITION_FALSE, ..) => TriggerState::ConditionFalse,
        (trigger_state_code::REFUSED, _, Some(&gate)) => TriggerState::Refused(gate),
        (trigger_state_code::BODY_FAILED, Some((reason, site)), _) => {
            TriggerState::BodyFailed { reason: reason.clone(), location: locate(*site) }
        }
        _ => TriggerState::Disarmed,
    }
}

fn get_single_row<R: Row>(source: &impl RowSource, subject: Subject) -> Option<R> {
    source.get_rows(subject).pop().map(|(_, row)| row)
}

fn build_condition(test: &rows::ConditionRow, expr_info: &ExprInfo, meters: &[MeterReading]) -> Condition {
    let find_part = |part_index: u32| {
        expr_info.parts.iter().find(|(index, _)| *index == part_index).map(|(_, part)| part)
    };
    let numbers = test.numbers.iter().filter_map(|&(part_index, value)| {
        let part = find_part(part_index)?;
        let meter = meters.iter().find(|meter| Some(&meter.name) == part.meter.as_ref());
        Some(match meter {
            Some(meter) => (part_index, meter.name.to_string(), Some(Value::Number(meter.value))),
            None if value.is_nan() => (part_index, part.text.clone(), None),
            None if part.is_clause => (part_index, part.text.clone(), Some(Value::Bool(value != 0.0))),
            None => (part_index, part.text.clone(), Some(Value::Number(value))),
        })
    });
    let texts = test.texts.iter().filter_map(|(part_index, text)| {
        Some((*part_index, find_part(*part_index)?.text.clone(), text.clone().map(Value::Text)))
    });
    let mut read_values: Vec<_> = numbers.chain(texts).collect();
    read_values.sort_by_key(|(index, ..)| *index);
    let values: IndexMap<_, _> = read_values.into_iter().map(|(_, text, value)| (text, value)).collect();
    Condition {
        text: expr_info.text.clone(),
        holds: test.holds,
        failed: test
            .failed
            .iter()
            .filter_map(|&part_index| Some(find_part(part_index)?.text.clone()))
            .collect(),
        values: values.into_iter().collect(),
    }
}

impl<'a, F: RowSource> ExplanationBuilder<'a, F> {
    fn register_entity(&mut self, entity: EntityId) -> EntityId {
        self.names.entry(entity).or_insert_with(|| self.source.get_name(entity));
        entity
    }

    /// Returns `entity` unless it is removed or has one of `excluded_flags`, which can happen without an update of
    /// the NPC.
    fn filter_present(&mut self, entity: Option<EntityId>, excluded_flags: u32) -> Option<EntityId> {
        let entity = entity.filter(|&entity| {
            self.source.get_flags(entity).is_some_and(|flags| flags & excluded_flags == 0)
        })?;
        Some(self.register_entity(entity))
    }

    fn locate_site(&mut self, site: SourceKey) -> SourceLocation {
        let Some((sources, span)) = self.source.find_span(site) else {
            return Sources::default().locate(Span::default());
        };
        let location = sources.locate(span);
        self.notes.tags.entry(location.clone()).or_insert_with(|| extract_start_tag(sources.get_text(span)));
        location
    }

    fn describe_element(&mut self, site: SourceKey) -> Option<(Name, SourceLocation)> {
        let location = self.locate_site(site);
        let name = self.notes.tags.get(&location)?.split(['<', ' ', '/', '>']).nth(1)?;
        Some((name.into(), location))
    }

    fn get_running(&self) -> Option<&'a BehaviorInfo> {
        self.type_info.behaviors.get(self.npc_row.running? as usize)
    }

    fn get_shared_row(&self, sharing: Sharing) -> &'a SharedStateRow {
        &self.shared[usize::from(sharing == Sharing::World)]
    }

    fn build_cause(&mut self, cause: &rows::CauseRow) -> Cause {
        Cause {
            at: cause.time.into(),
            location: cause.site.map(|site| self.locate_site(site)),
            event: cause.event.clone(),
            kind: cause.kind.clone(),
            source: cause.source.map(|entity| self.register_entity(entity)),
            told_by: cause.told_by.map(|entity| self.register_entity(entity)),
        }
    }

    fn build_behaviors(&mut self, meters: &[MeterReading]) -> Vec<Rival> {
        let npc_row = self.npc_row;
        let time = self.time;
        let tests = self.source.get_rows::<rows::ConditionRow>(self.subject);
        let needs: Vec<_> = self
            .type_info
            .iter_needs(npc_row)
            .map(|(behavior, need)| (behavior, need.get_value_at(time)))
            .collect();
        let running = npc_row.running.and_then(|index| needs.get(index as usize));
        let is_eligible = |&&(behavior, need): &&(&BehaviorInfo, f64)| {
            need > MIN_NEED && (!npc_row.dead || behavior.when_dead)
        };
        let build_rival = |(id, &(behavior, need)): (u32, &(&BehaviorInfo, f64))| {
            // A rise on a ladder takes the need of every lower rung away.
            let required_need = running
                .filter(|(running, _)| !behavior.outranks(running))
                .map_or(0.0, |(_, running_need)| running_need + npc_row.margin);
            let retry = npc_row
                .retries
                .iter()
                .find(|&&(retry_id, until)| retry_id == id && (until > time || npc_row.paused));
            let state = if npc_row.running == Some(id) {
                BehaviorState::Running
            } else if npc_row.dead && !behavior.when_dead {
                BehaviorState::Dead
            } else if let Some((higher, _)) =
                needs.iter().filter(is_eligible).find(|(other, _)| other.outranks(behavior))
            {
                BehaviorState::Outranked(higher.name.as_str().into())
            } else if let Some(&(_, until)) = retry {
                BehaviorState::Retrying(if npc_row.paused { until } else { until - time }.into())
            } else if behavior.when.is_some() && need <= MIN_NEED {
                BehaviorState::ConditionFalse
            } else if npc_row.suspended.contains(&id) {
                BehaviorState::Suspended
            } else {
                BehaviorState::Waiting
            };
            let location = self.locate_site(behavior.site);
            let test = tests
                .iter()
                .find(|(index, _)| *index as usize == ConditionId::When(id as usize).index())
                .map(|(_, test)| test)
                .zip(behavior.when.as_ref());
            Rival {
                name: behavior.name.as_str().into(),
                need,
                short_by: if state == BehaviorState::Running { 0.0 } else { (required_need - need).max(0.0) },
                state,
                when: test.map(|(test, expr_info)| build_condition(test, expr_info, meters)),
                location,
            }
        };
        (0..).zip(&needs).map(build_rival).collect()
    }

    fn build_refusals(&mut self) -> Vec<Refusal> {
        let mut rows = self.source.get_rows::<rows::RefusalRow>(self.subject);
        rows.sort_by_key(|(_, row)| row.number);
        let build_refusal = |(_, row): (u32, rows::RefusalRow)| {
            let location = self.locate_site(row.reaction);
            let reaction = self.type_info.reactions.iter().find(|reaction| reaction.site == row.reaction);
            let test = row.condition.as_ref().zip(reaction.map(|reaction| &reaction.condition));
            Some(Refusal {
                at: row.time.into(),
                event: row.event?,
                kind: row.kind,
                gate: *GATES.get(row.gate as usize)?,
                // Meters may have changed since the refusal, so their current values are not shown.
                condition: test.map(|(test, expr_info)| build_condition(test, expr_info, &[])),
                location,
            })
        };
        rows.into_iter().filter_map(build_refusal).collect()
    }

    fn build_triggers(&mut self, meters: &[MeterReading]) -> Vec<TriggerStatus> {
        let states = self.source.get_rows::<rows::Trigger>(self.subject);
        let tests = self.source.get_rows::<rows::ConditionRow>(self.subject);
        let type_info = self.type_info;
        let npc_row = self.npc_row;
        let build_status = |(index, trigger): (usize, &TriggerInfo)| {
            let row = states
                .iter()
                .find(|(row_index, _)| *row_index as usize == index)
                .map(|(_, row)| row.clone())
                .unwrap_or_default();
            let state = get_trigger_state(&row, npc_row, self.time, |site| self.locate_site(site));
            let tested = match state {
                TriggerState::Disarmed => trigger.armed.as_ref().zip(Some(ConditionId::TriggerWhile(index))),
                TriggerState::ConditionFalse => {
                    trigger.when.as_ref().zip(Some(ConditionId::TriggerWhen(index)))
                }
                _ => None,
            };
            let condition = tested.and_then(|(expr_info, tested)| {
                let (_, test) = tests
                    .iter()
                    .find(|(row_index, test)| *row_index as usize == tested.index() && !test.holds)?;
                Some(build_condition(test, expr_info, meters))
            });
            TriggerStatus {
                name: trigger.name.as_str().into(),
                location: self.locate_site(trigger.site),
                state,
                condition,
            }
        };
        type_info.triggers.iter().enumerate().map(build_status).collect()
    }

    fn build_query(&mut self) -> Option<Query> {
        let query = get_single_row::<rows::LastQueryRow>(self.source, self.subject)?;
        for entity in query.candidates.iter().filter_map(|candidate| candidate.entity) {
            self.register_entity(entity);
        }
        Some(query.to_query(self.locate_site(query.site)))
    }

    fn build_senses(&self) -> Vec<SenseShape> {
        let heading = get_single_row::<rows::Pose>(self.source, self.subject).map_or(0, |pose| pose.heading);
        let build_shape = |(index, row): (u32, rows::Sense)| {
            let (name, kind) = self.type_info.senses.get(index as usize).filter(|_| row.enabled)?.clone();
            let direction = heading.wrapping_add(row.offset).rem_euclid(360) as f32;
            Some(SenseShape { name, kind, range: row.range, direction, fov: row.fov, active: row.active })
        };
        self.source.get_rows(self.subject).into_iter().filter_map(build_shape).collect()
    }

    /// The reading and the stored state of each initialized meter.
    fn list_meter_rows(&self) -> Vec<(MeterReading, &'a rows::MeterStateRow)> {
        let build_reading = |(index, (name, sharing, levels)): (u32, &'a (Name, Sharing, Vec<Name>))| {
            let (gauge, level, fed_by) = if *sharing == Sharing::Npc {
                let (_, gauge) = self.npc_row.meters.iter().find(|(meter_index, _)| *meter_index == index)?;
                (
                    gauge,
                    gauge.level.checked_sub(1).and_then(|level_index| levels.get(level_index as usize)),
                    None,
                )
            } else {
                let meter = self
                    .get_shared_row(*sharing)
                    .meters
                    .iter()
                    .find(|meter| meter.name.as_ref() == Some(name))?;
                (&meter.state, meter.level.as_ref(), meter.fed_by)
            };
            let value = gauge.to_drift().get_value_at(self.time);
            Some((
                MeterReading { name: name.clone(), sharing: *sharing, value, level: level.cloned(), fed_by },
                gauge,
            ))
        };
        (0..).zip(&self.type_info.meters).filter_map(build_reading).collect()
    }

    fn build_meters(&mut self) -> Vec<MeterReading> {
        let meters: Vec<_> = self.list_meter_rows().into_iter().map(|(reading, _)| reading).collect();
        for entity in meters.iter().filter_map(|meter| meter.fed_by) {
            self.register_entity(entity);
        }
        meters
    }

    fn build_places(&mut self) -> Vec<KnownPlace> {
        let stored = self
            .source
            .get_rows::<rows::Place>(self.subject)
            .into_iter()
            .filter(|(_, row)| self.time < row.expires);
        let stored =
            stored.filter_map(|(_, row)| Some((self.type_info.get_place_name(&row)?.clone(), row.spot)));
        let sources = self.list_meter_rows().into_iter();
        let sources = sources.filter_map(|(meter, gauge)| {
            Some((format!("source({})", meter.name).into(), gauge.source.clone()?))
        });
        let spots: Vec<(Name, rows::PlaceValueRow)> = stored.chain(sources).collect();
        let build_place = |(name, spot): (Name, rows::PlaceValueRow)| {
            let predicted = spot.predict_position(self.time);
            let entity = self.filter_present(spot.entity, 0);
            KnownPlace {
                name,
                position: spot.position,
                predicted,
                predicted_ignoring_walls: predicted,
                entity,
            }
        };
        spots.into_iter().map(build_place).collect()
    }

    fn build_hate(&mut self) -> Vec<(EntityId, f64)> {
        let npc_row = self.npc_row;
        let time = self.time;
        let unexpired = npc_row.iter_hate().filter(|&(.., until)| time < until);
        unexpired
            .filter_map(|(enemy, hate, _)| {
                Some((self.filter_present(Some(enemy), flag::DEAD)?, hate.get_value_at(time)))
            })
            .collect()
    }

    fn build_variables(&self) -> Vec<Variable> {
        let npc_numbers =
            get_single_row::<rows::Numbers>(self.source, self.subject).unwrap_or_default().values;
        let numbers = self.type_info.numbers.iter().enumerate().filter_map(|(index, (name, sharing))| {
            let value = match sharing {
                Sharing::Npc => *npc_numbers.get(index)?,
                _ => {
                    self.get_shared_row(*sharing)
                        .numbers
                        .iter()
                        .find(|(shared_name, _)| shared_name == name)?
                        .1
                }
            };
            Some(Variable { name: name.clone(), sharing: *sharing, value: Value::Number(value) })
        });
        let written = get_single_row::<rows::Texts>(self.source, self.subject).unwrap_or_default().values;
        let npc_texts: IndexMap<_, _> =
            self.type_info.texts.iter().chain(&written).map(|(name, text)| (name, text)).collect();
        let npc_texts = npc_texts.into_iter().map(|(name, text)| (name, text, Sharing::Npc));
        let shared = [Sharing::Group, Sharing::World].into_iter().flat_map(|sharing| {
            self.get_shared_row(sharing).texts.iter().map(move |(name, text)| (name, text, sharing))
        });
        let build_text_variable = |(name, text, sharing): (&Name, &Name, _)| Variable {
            name: name.clone(),
            sharing,
            value: Value::Text(text.clone()),
        };
        numbers.chain(npc_texts.chain(shared).map(build_text_variable)).collect()
    }

    fn build_claims(&mut self) -> Vec<Claim> {
        let source = self.source;
        let subject = self.subject;
        let time = self.time;
        let groups = [
            (self.npc_row.group.map(Subject::Group), Sharing::Group),
            (Some(Subject::DIRECTOR), Sharing::World),
        ];
        let mut rows = Vec::new();
        for (group, sharing) in groups {
            let group_claims =
                group.into_iter().flat_map(|group| source.get_rows::<rows::GroupClaimRow>(group));
            rows.extend(group_claims.filter(|(_, row)| time < row.until).map(|(_, row)| (row, sharing)));
        }
        // Sorts by content, because row indexes depend on when the recording began.
        rows.sort_by_cached_key(|(row, sharing)| {
            let is_own = row.holder.map(Subject::Entity) == Some(subject);
            let label = row.label.as_deref();
            (!is_own, *sharing == Sharing::World, row.target, label.map(String::from), row.holder, row.until)
        });
        let build_claim = |(row, sharing): (rows::GroupClaimRow, Sharing)| {
            let claimed = self.filter_present(row.target, 0)?;
            let holder = self.filter_present(row.holder, flag::DEAD)?;
            let until = (row.until != Time::NEVER).then(|| row.until.into());
            Some(Claim { of: claimed, label: row.label, holder, sharing, until })
        };
        rows.into_iter().filter_map(build_claim).collect()
    }

    fn build_runs(&mut self) -> Vec<Stint> {
        let mut rows = self.source.get_rows::<rows::StintRow>(self.subject);
        rows.sort_by_key(|(_, row)| row.number);
        let build_run = |(_, row): (u32, rows::StintRow)| {
            let end = row.end.map(|end| {
                let ending = match end.failure {
                    Some((reason, site)) => Ending::Failed(reason, self.locate_site(site)),
                    None if end.completed => Ending::Completed,
                    None => Ending::Interrupted,
                };
                (end.time.into(), ending)
            });
            let cause = row.cause.map(|cause| self.build_cause(&cause));
            Some(Stint {
                behavior: row.behavior?,
                from: row.start_time.into(),
                resumed: row.resumed,
                cause,
                end,
            })
        };
        rows.into_iter().filter_map(build_run).collect()
    }
}
