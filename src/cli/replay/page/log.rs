//! The lines of the trace. As in the text trace, a repeated line is stored once, with a count.

use std::fmt::Write;

use serde::Serialize;

use super::context::PageContext;
use super::series::{Millis, Series, define_rows, quantize, to_millis};
use super::tables::LineTemplate;
use crate::events::format::{Number, escape_controls};
use crate::events::line::{Kind, Piece};
use crate::recording::paths::redact_reload_line;
use crate::recording::reader::RecordedLine;
use crate::table::Time;

/// A line is merged into an equal one among the last `MAX_RECENT_LINES`, if that was last seen less than
/// `MAX_REPEAT_GAP` ago and first seen less than `MAX_REPEAT_DURATION` ago.
const MAX_REPEAT_GAP: Millis = 1000;
const MAX_RECENT_LINES: usize = 16;
const MAX_REPEAT_DURATION: Millis = 60_000;

/// Stands for a number in a template's text. It is unambiguous because control characters are escaped.
const NUMBER_PLACEHOLDER: char = '\u{1}';

/// A line's time, and its sequence number in the recording.
pub(super) type SortKey = (Time, usize);

define_rows! {
    struct LineRow {
        /// The number of lines in the world's log that precede this line.
        world_line_count,
        /// The number of later lines that were merged into this line.
        repeat_count,
        /// Milliseconds from this line to its last repeat.
        duration,
    }
}

#[derive(Default, Serialize)]
pub(super) struct Log {
    lines: Series<LineRow>,
    /// For each line, an id in `Tables::templates`.
    templates: Vec<i64>,
    /// The values of the placeholders of all lines, in hundredths.
    numbers: Vec<i64>,
    /// For each line, the key by which other logs are interleaved with this one.
    #[serde(skip)]
    pub sort_keys: Vec<SortKey>,
    #[serde(skip)]
    recent_lines: Vec<RecentLine>,
}

/// A line into which repeats can still be merged.
struct RecentLine {
    template: i64,
    numbers: Vec<i64>,
    index: usize,
    first_time: Millis,
    last_time: Millis,
    /// A repeated marker is exempt from `MAX_REPEAT_GAP` and `MAX_REPEAT_DURATION`.
    kind: Kind,
}

/// A line, split into its template and its numbers.
pub(super) struct Entry {
    pub sort_key: SortKey,
    pub kind: Kind,
    pub text: String,
    pub topic: i64,
    pub numbers: Vec<i64>,
    pub sites: Vec<i64>,
}

impl Entry {
    pub fn from_text(time: Time, kind: Kind, text: &str) -> Self {
        Self {
            sort_key: (time, 0),
            kind,
            text: text.into(),
            topic: 0,
            numbers: Vec::new(),
            sites: Vec::new(),
        }
    }

    pub fn from_line(line: &RecordedLine<'_>, context: &mut PageContext<'_>) -> Self {
        let (kind, pieces) = line.decode();
        let mut entry = Self { sort_key: (line.time, line.order), ..Self::from_text(line.time, kind, "") };
        for piece in pieces {
            match piece {
                // Format 1 stores the path of a `<reload>` unredacted.
                Piece::Text(text) => entry.text += &escape_controls(redact_reload_line(text).into()),
                Piece::Topic(text) => {
                    let text = escape_controls(text.into());
                    entry.topic = context.intern_string(&text);
                    entry.text += &text;
                }
                Piece::Number(number) if number.abs() >= 1e12 => _ = write!(entry.text, "{}", Number(number)),
                Piece::Number(number) => {
                    entry.text.push(NUMBER_PLACEHOLDER);
                    entry.numbers.push(quantize(number, 100.0));
                }
                Piece::Point(point) => {
                    entry.text.extend([NUMBER_PLACEHOLDER, ',', NUMBER_PLACEHOLDER, ',', NUMBER_PLACEHOLDER]);
                    entry.numbers.extend(point);
                }
                Piece::Entity(entity) => entry.text += &context.get_entity_name(entity),
                Piece::Site(site) => entry.sites.push(context.intern_site(site)),
            }
        }
        entry
    }
}

fn get_css_class(kind: Kind) -> &'static str {
    match kind {
        Kind::Switch => "switch",
        Kind::Perception => "perception",
        Kind::Command | Kind::Aim => "command",
        Kind::Error => "error",
        Kind::Marker | Kind::RepeatedMarker => "marker",
        Kind::Trigger => "trigger",
        Kind::Speech => "speech",
        Kind::Lifecycle => "lifecycle",
        Kind::Other | Kind::Noise | Kind::Track => "other",
    }
}

impl Log {
    /// `world_keys` is the `sort_keys` of the world's log.
    pub fn new(mut entries: Vec<Entry>, world_keys: &[SortKey], context: &mut PageContext<'_>) -> Self {
        let mut log = Self::default();
        entries.sort_by_key(|entry| entry.sort_key);
        for entry in entries {
            log.add_entry(entry, world_keys, context);
        }
        log
    }

    fn add_entry(&mut self, entry: Entry, world_keys: &[SortKey], context: &mut PageContext<'_>) {
        let Entry { sort_key, kind, text, topic, numbers, sites } = entry;
        let time = to_millis(sort_key.0);
        let text = context.intern_string(&text);
        let template =
            context.tables.templates.intern(&LineTemplate { kind: get_css_class(kind), text, topic, sites });
        self.recent_lines.retain(|line| {
            let is_recent =
                time < line.last_time + MAX_REPEAT_GAP && time < line.first_time + MAX_REPEAT_DURATION;
            line.kind == Kind::RepeatedMarker || (kind != Kind::Switch && is_recent)
        });
        let repeated = self.recent_lines.iter_mut().find(|line| {
            line.kind == kind && line.template == template && (kind == Kind::Aim || line.numbers == numbers)
        });
        if let Some(line) = repeated {
            line.last_time = time;
            let (_, row) = &mut self.lines.rows[line.index];
            row.repeat_count += 1;
            row.duration = time - line.first_time;
            return;
        }
        self.numbers.extend(&numbers);
        if matches!(kind, Kind::Perception | Kind::Other | Kind::Aim | Kind::RepeatedMarker) {
            if kind != Kind::RepeatedMarker {
                self.recent_lines.drain(..self.recent_lines.len().saturating_sub(MAX_RECENT_LINES));
            }
            let index = self.templates.len();
            self.recent_lines.push(RecentLine {
                kind,
                template,
                numbers,
                index,
                first_time: time,
                last_time: time,
            });
        }
        let world_line_count = world_keys.partition_point(|&key| key < sort_key) as i64;
        self.lines.rows.push((time, LineRow { world_line_count, ..LineRow::default() }));
        self.templates.push(template);
        self.sort_keys.push(sort_key);
    }
}
