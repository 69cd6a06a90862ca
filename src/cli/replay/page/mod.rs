//! Renders a recording as one self-contained HTML page. `web/data.js` reads the data that is written here.

mod context;
mod entity_series;
mod group_series;
mod interner;
mod log;
mod npc_series;
mod series;
mod tables;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Value, json};

use self::context::PageContext;
use self::entity_series::EntitySeries;
use self::group_series::GroupSeries;
use self::log::{Entry, Log};
use self::series::{Channel, Millis, Series, define_rows, to_millis};
use self::tables::Tables;
use crate::Recording;
use crate::events::line::Kind;
use crate::events::rows::{Subject, Switch};

const PAGE: &str = include_str!("web/page.html");
const STYLE: &str = include_str!("web/page.css");
const SCRIPT: &str = concat!(
    include_str!("web/data.js"),
    include_str!("web/state.js"),
    include_str!("web/canvas.js"),
    include_str!("web/level.js"),
    include_str!("web/entities.js"),
    include_str!("web/map.js"),
    include_str!("web/charts.js"),
    include_str!("web/source.js"),
    include_str!("web/trace.js"),
    include_str!("web/panel.js"),
    include_str!("web/controls.js"),
    include_str!("web/main.js"),
);

define_rows! {
    /// The position is in decimeters, `loudness` is in hundredths, and `kind` is a string id.
    struct NoiseRow { x, y, z, loudness, kind }

    /// In decimeters.
    struct TrackRow { x, y, z }

    /// The state of a door, a light or a safe area.
    struct SwitchRow { state }
}

/// The compressed part of the page's data.
#[derive(Serialize)]
struct Payload<'a> {
    frames: FrameRuns,
    entities: Vec<EntitySeries>,
    groups: Vec<GroupSeries>,
    /// The lines that belong to no entity, such as markers.
    log: Log,
    /// Keyed by the index of the outline.
    switches: Vec<Channel<Series<SwitchRow>>>,
    noises: Series<NoiseRow>,
    tracks: Series<TrackRow>,
    tables: &'a Tables,
}

/// The intervals between tick boundaries, starting from time 0, run-length encoded.
#[derive(Default, Serialize)]
struct FrameRuns {
    durations: Vec<Millis>,
    counts: Vec<usize>,
}

/// The page's data that does not come from the recording.
#[derive(Default)]
pub(in crate::cli) struct PageHeader {
    pub title: String,
    /// A warning or an error, shown above the map.
    pub notice: Option<String>,
    /// The recording is still being written.
    pub is_growing: bool,
    /// The page polls its server for a newer version.
    pub is_served: bool,
}

pub(in crate::cli) fn render_page(recording: &Recording, header: &PageHeader) -> Result<String> {
    let sources = recording.redact_sources();
    let mut context = PageContext::new(recording, &sources);
    let mut world_entries = Vec::new();
    let mut noises = Series::default();
    let mut tracks = Series::default();
    for line in recording.lines(Subject::World) {
        let entry = Entry::from_line(&line, &mut context);
        let time = to_millis(line.time);
        // A noise or a track starts with a position in centimeters, and a noise continues with its loudness.
        let get_number = |index: usize| entry.numbers.get(index).copied().unwrap_or(0);
        let [x, y, z] = [0, 1, 2].map(|axis| get_number(axis).saturating_add(5).div_euclid(10));
        match entry.kind {
            Kind::Noise => {
                noises.rows.push((time, NoiseRow { x, y, z, loudness: get_number(3), kind: entry.topic }))
            }
            Kind::Track => tracks.rows.push((time, TrackRow { x, y, z })),
            _ => world_entries.push(entry),
        }
    }
    noises.rows.sort_by_key(|&(time, _)| time);
    tracks.rows.sort_by_key(|&(time, _)| time);
    let log = Log::new(world_entries, &[], &mut context);
    let entities = recording
        .entities()
        .map(|(entity, _)| EntitySeries::new(entity, &log.sort_keys, &mut context))
        .collect();
    let mut groups = Vec::new();
    for subject in recording.subjects() {
        if let Subject::Group(id) = subject {
            groups.push(GroupSeries::new(id, &mut context));
        }
    }
    let failures = encode_failures(&mut context);

    let frames = encode_frames(recording);
    let switches = encode_switches(recording);
    let payload =
        Payload { frames, entities, groups, log, switches, noises, tracks, tables: &context.tables };
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(&serde_json::to_vec(&payload)?, 5);
    let levels: Vec<_> = recording
        .levels
        .iter()
        .map(|(start, outlines)| json!({ "time": to_millis(*start), "outlines": outlines }))
        .collect();
    let files: Vec<_> = context
        .files
        .iter()
        .map(|&file| json!({ "name": sources.get_name(file), "text": sources.get_file_text(file) }))
        .collect();
    let data = json!({
        "title": header.title,
        "notice": header.notice,
        "is_growing": header.is_growing,
        "is_served": header.is_served,
        "entity_names": context.entity_names.values().collect::<Vec<_>>(),
        "levels": levels,
        "files": files,
        "failures": failures,
        "sites": context.sites,
        "strings": context.strings,
        "payload": BASE64_STANDARD.encode(compressed),
    });
    // Escaping `<` prevents any text from closing the script element or opening a comment in it.
    let data = data.to_string().replace('<', "\\u003c");
    // The data is inserted last, so that no text in it is mistaken for a placeholder.
    Ok(PAGE.replacen("/*STYLE*/", STYLE, 1).replacen("/*SCRIPT*/", SCRIPT, 1).replacen("/*DATA*/", &data, 1))
}

fn encode_failures(context: &mut PageContext<'_>) -> Vec<Value> {
    let mut failures = Vec::new();
    for failure in &context.recording.failures {
        let entity_index = failure.entity.and_then(|entity| context.entity_names.get_index_of(&entity));
        let site = context.intern_site(failure.site);
        let time = to_millis(failure.time);
        let message = &failure.message;
        let help = &failure.help;
        failures.push(
            json!({ "site": site, "message": message, "help": help, "time": time, "entity_index": entity_index }),
        );
    }
    failures
}

fn encode_frames(recording: &Recording) -> FrameRuns {
    let mut boundaries: Vec<_> = recording.ticks.iter().map(|&tick| to_millis(tick)).collect();
    boundaries.dedup();
    boundaries.insert(0, 0);
    let durations: Vec<_> = boundaries.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let mut runs = FrameRuns::default();
    for run in durations.chunk_by(|a, b| a == b) {
        runs.durations.push(run[0]);
        runs.counts.push(run.len());
    }
    runs
}

fn encode_switches(recording: &Recording) -> Vec<Channel<Series<SwitchRow>>> {
    let mut channels = Vec::new();
    for index in recording.iter_row_indexes::<Switch>(Subject::World) {
        let mut columns = Series::default();
        for (time, switch) in recording.iter_row_history::<Switch>(Subject::World, index) {
            columns.set(to_millis(time), SwitchRow { state: switch.map_or(0, |switch| switch.state.into()) });
        }
        channels.push(Channel { key: index.into(), columns });
    }
    channels
}
