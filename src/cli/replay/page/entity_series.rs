//! The series of one entity: its body, its pose and its trace.

use serde::Serialize;

use super::context::PageContext;
use super::log::{Entry, Log, SortKey};
use super::npc_series::NpcSeries;
use super::series::{Curve, Millis, Series, VALUE_SCALE, define_rows, quantize, to_decimeters, to_millis};
use super::tables::RouteRecord;
use crate::events::line::Kind;
use crate::events::rows::{BodyStateRow, Pose, ROLES, SandboxRow, Subject, flag};
use crate::table::Time;
use crate::{EntityId, Recording};

/// The maximum error of the position curves, in centimeters.
const POSITION_TOLERANCE: f64 = 4.0;
/// The maximum error of the heading curve, in degrees.
const HEADING_TOLERANCE: f64 = 4.0;
/// A move that exceeds both, in centimeters and meters per second, is a jump even if none was recorded.
const MIN_JUMP_DISTANCE: f64 = 200.0;
const MIN_JUMP_SPEED: f64 = 60.0;
/// `FLAGS.present` in `web/data.js`.
const PRESENT_FLAG: i64 = 1;

define_rows! {
    struct BodyRow {
        /// The bits of `FLAGS` in `web/data.js`.
        flags,
        /// 1 if the gaze is set apart from the heading.
        has_gaze,
        /// In degrees.
        gaze,
        /// In centimeters.
        eye_level,
    }

    /// State that only the sandbox records. Health is scaled by `VALUE_SCALE`.
    struct SandboxStateRow { flags, health, max_health }

    /// An id in `Tables::routes`.
    struct RouteRow { route }
}

#[derive(Default, Serialize)]
pub(super) struct EntitySeries {
    role: &'static str,
    radius: f32,
    body: Series<BodyRow>,
    sandbox: Series<SandboxStateRow>,
    route: Series<RouteRow>,
    x: Curve,
    y: Curve,
    z: Curve,
    /// Not wrapped at 360, so that a turn through north is linear.
    heading: Curve,
    jumps: Vec<Millis>,
    log: Log,
    npc: Option<Box<NpcSeries>>,
}

#[derive(Clone, Copy)]
struct PoseSample {
    time: Millis,
    /// In centimeters.
    position: [i64; 3],
    heading: i64,
    /// `None` if the entity has been removed since.
    jump_count: Option<u32>,
}

impl EntitySeries {
    /// `world_keys` is the `sort_keys` of the world's log.
    pub fn new(entity: EntityId, world_keys: &[SortKey], context: &mut PageContext<'_>) -> Self {
        let recording = context.recording;
        let subject = Subject::Entity(entity);
        let mut series = Self::default();
        let mut entries: Vec<_> =
            recording.lines(subject).map(|line| Entry::from_line(&line, context)).collect();
        series.add_bodies(subject, recording, &mut entries);
        series.add_sandbox_states(subject, context);
        series.add_poses(subject, recording);
        series.log = Log::new(entries, world_keys, context);
        series.npc = NpcSeries::new(subject, context).map(Box::new);
        series
    }

    /// Also appends the entity's lifecycle events to `entries`.
    fn add_bodies(&mut self, subject: Subject, recording: &Recording, entries: &mut Vec<Entry>) {
        let mut previous_flags = None;
        for (time, body) in recording.iter_row_history::<BodyStateRow>(subject, 0) {
            let flags = body.as_ref().map(|body| body.flags);
            // A scenario records its own lines for these events.
            if recording.scenario.is_none() {
                let events = list_lifecycle_events(previous_flags, flags);
                entries.extend(events.into_iter().map(|text| Entry::from_text(time, Kind::Lifecycle, text)));
            }
            previous_flags = flags;
            let Some(body) = body else {
                self.body.clear_from(to_millis(time));
                continue;
            };
            let row = BodyRow {
                flags: i64::from(body.flags) | PRESENT_FLAG,
                has_gaze: body.gaze.is_some().into(),
                gaze: body.gaze.map_or(0, |gaze| gaze.rem_euclid(360)),
                eye_level: quantize(body.eye_level, 100.0),
            };
            self.body.set(to_millis(time), row);
            self.role = get_role_name(body.role);
            self.radius = body.radius;
        }
    }

    fn add_sandbox_states(&mut self, subject: Subject, context: &mut PageContext<'_>) {
        for (time, state) in context.recording.iter_row_history::<SandboxRow>(subject, 0) {
            let state = state.unwrap_or_default();
            if let Some(role) = state.role {
                self.role = get_role_name(role);
            }
            let (health, max_health) = state.health.unwrap_or_default();
            let row = SandboxStateRow {
                flags: state.flags.into(),
                health: quantize(health, VALUE_SCALE),
                max_health: quantize(max_health, VALUE_SCALE),
            };
            self.sandbox.set(to_millis(time), row);
            let record = RouteRecord {
                x: state.route.iter().map(|corner| to_decimeters(corner.x)).collect(),
                z: state.route.iter().map(|corner| to_decimeters(corner.z)).collect(),
            };
            let route = if state.route.is_empty() { 0 } else { context.tables.routes.intern(&record) };
            self.route.set(to_millis(time), RouteRow { route });
        }
    }

    fn add_poses(&mut self, subject: Subject, recording: &Recording) {
        let ticks = &recording.ticks;
        let mut previous_sample: Option<PoseSample> = None;
        for (time, pose) in recording.iter_row_history::<Pose>(subject, 0) {
            let Some(pose) = pose else {
                previous_sample = previous_sample.map(|sample| PoseSample { jump_count: None, ..sample });
                continue;
            };
            // A pose that is set between two ticks applies from the end of the first.
            let time = time - Time(1);
            let mut sample = PoseSample {
                time: to_millis(time),
                position: [pose.x, pose.y, pose.z],
                heading: pose.heading.rem_euclid(360),
                jump_count: Some(pose.jumps),
            };
            if let Some(previous) = previous_sample {
                sample.heading =
                    previous.heading + (sample.heading - previous.heading + 180).rem_euclid(360) - 180;
                let earlier_ticks = &ticks[..ticks.partition_point(|&tick| tick < time)];
                let previous_tick = earlier_ticks.last().map_or(previous.time, |&tick| to_millis(tick));
                let start_time = previous_tick.max(previous.time).min(sample.time);
                let distance = (0..3)
                    .map(|axis| (sample.position[axis] as f64 - previous.position[axis] as f64).powi(2))
                    .sum::<f64>()
                    .sqrt();
                let is_too_fast = distance > MIN_JUMP_DISTANCE
                    && distance * 10.0 > MIN_JUMP_SPEED * (sample.time - start_time) as f64;
                if distance > 0.0 && (is_too_fast || previous.jump_count != sample.jump_count) {
                    self.jumps.push(sample.time);
                    self.add_pose(PoseSample { time: sample.time, ..previous });
                } else {
                    self.add_pose(PoseSample { time: start_time, ..previous });
                }
            }
            self.add_pose(sample);
            previous_sample = Some(sample);
        }
    }

    fn add_pose(&mut self, sample: PoseSample) {
        let [x, y, z] = sample.position;
        self.x.add_sample(sample.time, x, POSITION_TOLERANCE);
        self.y.add_sample(sample.time, y, POSITION_TOLERANCE);
        self.z.add_sample(sample.time, z, POSITION_TOLERANCE);
        self.heading.add_sample(sample.time, sample.heading, HEADING_TOLERANCE);
    }
}

fn get_role_name(role: u32) -> &'static str {
    ROLES.get(role as usize).copied().unwrap_or("object")
}

/// The trace texts for a change of a body's flags. `None` means that the entity is not in the world.
fn list_lifecycle_events(old_flags: Option<u32>, new_flags: Option<u32>) -> Vec<&'static str> {
    let Some(old_flags) = old_flags else { return Vec::new() };
    let Some(new_flags) = new_flags else { return vec!["leaves the world"] };
    [(flag::DEAD, "dies", "lives again"), (flag::PAUSED, "is paused", "is unpaused")]
        .into_iter()
        .filter(|&(bit, ..)| old_flags & bit != new_flags & bit)
        .map(|(bit, set_text, cleared_text)| if new_flags & bit != 0 { set_text } else { cleared_text })
        .collect()
}
