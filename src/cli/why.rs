//! `npctype why`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::progress::Progress;
use super::replay::memory_writer::MemoryWriter;
use super::run::{self, ScenarioOverrides};
use super::{CommandStatus, output, replay};
use crate::events::format::{Number, escape_controls};
use crate::events::rows::{NpcRow, Subject};
use crate::sandbox::{Format, Run, Scenario};
use crate::syntax::{find_similar_name, format_suggestion};
use crate::{EntityId, Recorder, Recording};

/// The maximum number of NPC ids that an error message lists.
const MAX_LISTED_NPCS: usize = 8;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A scenario, or a recording
    file: PathBuf,
    /// The NPC: its id in a scenario; in a game's recording, its name or its entity's number
    #[arg(long, value_name = "ID")]
    npc: String,
    /// The time to ask about
    #[arg(long, value_name = "SECONDS", value_parser = run::parse_time, allow_negative_numbers = true)]
    at: Duration,
    #[command(flatten)]
    overrides: ScenarioOverrides,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    let recording = if is_recording(&args.file) {
        if args.overrides.has_overrides() {
            bail!("a recording has been played already, so it takes no --seed or --step");
        }
        replay::open_recording(&args.file)?
    } else {
        run::load_scenario(&args.file)?.map(|scenario| record_scenario(&scenario, args)).transpose()?
    };
    let Some(recording) = recording else { return Ok(CommandStatus::Failed) };
    let entity = find_npc(&recording, &args.npc).map_err(|reason| anyhow!(escape_controls(reason)))?;
    let Some(explanation) = recording.explain(entity, args.at) else {
        bail!(escape_controls(describe_missing_state(&recording, entity, args)))
    };
    output::print(if output::stdout_has_color() {
        format!("{explanation:#}")
    } else {
        explanation.to_string()
    })?;
    Ok(CommandStatus::Passed)
}

fn is_recording(path: &Path) -> bool {
    let mut header = Vec::new();
    // A pipe can be read only once, so it is assumed to be a scenario.
    path.is_file()
        && File::open(path).and_then(|file| file.take(7).read_to_end(&mut header)).is_ok()
        && Recording::has_magic(&header)
}

/// Records the NPC up to the step after `args.at`, in which it receives the messages sent at that time.
fn record_scenario(scenario: &Scenario, args: &Args) -> Result<Recording> {
    if args.at > scenario.duration() {
        let time = args.at.as_secs_f64();
        let end = scenario.duration().as_secs_f64();
        bail!(
            "--at {time} is past the end: the scenario lasts {end} s; ask earlier, or raise its `duration`"
        );
    }
    let mut run = Run::new(scenario, &args.overrides.build_options(scenario)?.format(Format::Summary));
    let buffer = MemoryWriter::default();
    run.start_recording_of(Recorder::to(buffer.clone()), &args.npc);
    let mut progress = Progress::new(args.at);
    while run.time() <= args.at && run.step() {
        progress.update(run.time());
    }
    drop(run.finish_recording());
    Ok(buffer.into_recording()?)
}

fn find_npc(recording: &Recording, id: &str) -> Result<EntityId, String> {
    let names: Vec<_> = replay::list_entity_names(recording).collect();
    let npc_entities: rustc_hash::FxHashSet<_> = recording.iter_sandbox_npcs().collect();
    let npcs =
        || names.iter().filter(|(entity, _)| npc_entities.contains(entity)).map(|(_, name)| name.as_str());
    let list_npcs = || {
        let source_kind = if recording.scenario.is_some() { "scenario" } else { "recording" };
        let listed: Vec<_> = npcs().take(MAX_LISTED_NPCS).map(|id| format!("`{id}`")).collect();
        match npcs().count() {
            0 => format!("the {source_kind} has no NPCs"),
            count if count > MAX_LISTED_NPCS => {
                format!("the {source_kind} has {} and {} more", listed.join(", "), count - MAX_LISTED_NPCS)
            }
            _ => format!("the {source_kind} has {}", listed.join(", ")),
        }
    };
    let number = id
        .strip_prefix('#')
        .unwrap_or(id)
        .parse()
        .ok()
        .filter(|_| recording.scenario.is_none())
        .map(EntityId);
    match names
        .iter()
        .find(|(_, name)| name == id)
        .or_else(|| names.iter().find(|(entity, _)| Some(*entity) == number))
    {
        Some((entity, _)) if npc_entities.contains(entity) => Ok(*entity),
        Some(_) => Err(format!("`{id}` is not an NPC; {}", list_npcs())),
        None => {
            let is_numbered = |rest: &str| rest.strip_prefix('#').unwrap_or(rest).parse::<u64>().is_ok();
            let numbered: Vec<_> =
                npcs().filter(|name| name.strip_prefix(id).is_some_and(is_numbered)).collect();
            Err(match numbered[..] {
                [first, _, ..] => {
                    format!("`{id}` stands for {} NPCs; name one, such as `{first}`", numbered.len())
                }
                _ => format!(
                    "there is no NPC `{id}`; {}",
                    find_similar_name(id, npcs()).map_or_else(list_npcs, format_suggestion)
                ),
            })
        }
    }
}

/// Explains why `recording` has no state for `entity` at `args.at`.
fn describe_missing_state(recording: &Recording, entity: EntityId, args: &Args) -> String {
    let seconds = |time: Duration| Number(time.as_secs_f64());
    let id = &args.npc;
    let time = args.at;
    let start = recording.start();
    let end = recording.end();
    if !(start..=end).contains(&time) {
        let [time, start, end] = [time, start, end].map(|time| time.as_secs_f64());
        return format!("--at {time} is outside the recording, which runs from {start} to {end} s");
    }
    let changes: Vec<_> = recording
        .iter_row_history::<NpcRow>(Subject::Entity(entity), 0)
        .map(|row| Duration::from(row.0))
        .collect();
    let reason = match (changes.iter().rfind(|&&change_time| change_time <= time), changes.first()) {
        (Some(&last_time), _) => format!("it was last there at {} s", seconds(last_time)),
        (None, _) if recording.scenario.is_some() => "it has not entered yet".into(),
        (None, Some(&first)) => format!("its mind is recorded from {} s on", seconds(first)),
        (None, None) => return format!("the recorder was not asked for `{id}`, so it has only its body"),
    };
    format!("`{id}` is not in the world at {} s: {reason}", seconds(time))
}
