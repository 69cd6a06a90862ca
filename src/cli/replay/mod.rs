//! `npctype replay`

pub(super) mod memory_writer;
pub(super) mod page;
pub(super) mod server;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use self::page::PageHeader;
use self::server::{Address, Server};
use super::files::{Output, PAGE, check_outputs, write_file};
use super::{CommandStatus, output};
use crate::events::format::Number;
use crate::{EntityId, Recording, RecordingError};

/// The minimum interval between two reads of a followed recording.
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(super) struct Args {
    /// A recording, from a game or from `npctype run --record`
    recording: PathBuf,
    /// Write the replay: one page for a browser, which works offline
    #[arg(long, value_name = "FILE", required_unless_present = "follow", conflicts_with_all = ["follow", "port"])]
    html: Option<PathBuf>,
    /// Show a recording that is still being written, in a browser on this machine, until stopped
    #[arg(long)]
    follow: bool,
    #[command(flatten)]
    address: Address,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    let path = &args.recording;
    let Some(html) = &args.html else { return follow_recording(path, &args.address) };
    check_outputs(&[Output { flag: "--html", path: html, kind: PAGE }], std::slice::from_ref(path))?;
    let Some(recording) = open_recording(path)? else { return Ok(CommandStatus::Failed) };
    let title = recording.scenario.clone().unwrap_or_else(|| get_title(path));
    let header = PageHeader { title, notice: get_truncation_notice(&recording), ..PageHeader::default() };
    write_file(html, PAGE, page::render_page(&recording, &header)?.as_bytes())?;
    Ok(CommandStatus::Passed)
}

pub(super) fn get_title(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn get_truncation_notice(recording: &Recording) -> Option<String> {
    let end = Number(recording.end().as_secs_f64());
    recording.is_cut_short().then(|| format!("the recording is cut short, and opens up to {end} s"))
}

fn format_open_error(path: &Path, error: &RecordingError) -> String {
    let is_xml = *error == RecordingError::NotARecording
        && path.extension().is_some_and(|extension| extension == "xml");
    let help = if is_xml { "; to play a scenario, use `npctype run --html`" } else { "" };
    format!("cannot open {}: {error}{help}", path.display())
}

/// Returns `None` if the file is not a valid recording. Prints errors and warnings to standard error.
pub(super) fn open_recording(path: &Path) -> Result<Option<Recording>> {
    let read_bytes = || {
        // Check the signature before reading the rest, because another file, such as a device, may have no end.
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        Read::by_ref(&mut file).take(16).read_to_end(&mut bytes)?;
        if Recording::has_magic(&bytes) {
            file.read_to_end(&mut bytes)?;
        }
        std::io::Result::Ok(bytes)
    };
    let result = Recording::open(read_bytes().with_context(|| format!("cannot read {}", path.display()))?);
    match &result {
        Ok(recording) => {
            if let Some(notice) = get_truncation_notice(recording) {
                output::print_note(format_args!("note: {notice}"));
            }
        }
        Err(error) => output::print_error(format_open_error(path, error)),
    }
    Ok(result.ok())
}

/// Yields every entity with a unique display name. A duplicate or missing name gets the suffix `#ID`.
pub(super) fn list_entity_names(recording: &Recording) -> impl Iterator<Item = (EntityId, String)> {
    let mut name_counts = FxHashMap::<_, u32>::default();
    for (_, name) in recording.entities() {
        *name_counts.entry(name).or_default() += 1;
    }
    recording.entities().map(move |(entity, name)| match name {
        Some(name) if name_counts[&Some(name)] == 1 => (entity, name.into()),
        _ => (entity, format!("{}#{entity}", name.unwrap_or_default())),
    })
}

fn follow_recording(path: &Path, address: &Address) -> Result<CommandStatus> {
    if !fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?.is_file() {
        bail!("cannot follow {}: it is not a file", path.display());
    }
    let mut reader = TailReader::default();
    reader.read_appended(path).with_context(|| format!("cannot read {}", path.display()))?;
    if let Some(error) = &reader.error {
        output::print_error(format_open_error(path, error));
        return Ok(CommandStatus::Failed);
    }
    let server = Server::start(address, reader.render_page(path)?)?;
    let mut poll_interval = MIN_POLL_INTERVAL;
    output::print_note("following the recording; Ctrl-C stops");
    loop {
        thread::sleep(poll_interval);
        // Read errors are ignored, because a restarting game may briefly delete the file.
        if reader.read_appended(path).unwrap_or(false) {
            let start_time = Instant::now();
            server.set_page(reader.render_page(path)?);
            // Use at most a quarter of a core, to leave CPU time to the game.
            poll_interval = MIN_POLL_INTERVAL.max(3 * start_time.elapsed());
        }
    }
}

/// Incrementally reads a recording that is still being written.
#[derive(Default)]
struct TailReader {
    recording: Recording,
    error: Option<RecordingError>,
    length: u64,
    /// The bytes just before `length`. If they differ on the next read, the file has been replaced.
    last_bytes: Vec<u8>,
}

impl TailReader {
    /// Reads the bytes appended since the last call, or all of a replaced file. Returns true if `self` changed.
    fn read_appended(&mut self, path: &Path) -> std::io::Result<bool> {
        const MAX_LAST_BYTES: usize = 4096;
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(self.length - self.last_bytes.len() as u64))?;
        file.read_to_end(&mut bytes)?;
        let Some(appended) = bytes.strip_prefix(&self.last_bytes[..]) else {
            *self = Self::default();
            return self.read_appended(path).map(|_| true);
        };
        let has_changed = !appended.is_empty() && self.error.is_none();
        if has_changed {
            self.error = self.recording.extend(appended).err();
        }
        self.length += appended.len() as u64;
        self.last_bytes = bytes[bytes.len().saturating_sub(MAX_LAST_BYTES)..].into();
        Ok(has_changed)
    }

    fn render_page(&self, path: &Path) -> Result<String> {
        let empty_notice =
            self.recording.ticks.is_empty().then(|| "waiting for the game's first tick".into());
        let notice = self.error.as_ref().map(ToString::to_string).or(empty_notice);
        page::render_page(
            &self.recording,
            &PageHeader { title: get_title(path), notice, is_growing: true, is_served: true },
        )
    }
}
