//! The human-readable trace. A line that repeats is written once, with a count.

use std::collections::VecDeque;
use std::fmt::Write;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Entry, EntryKind, Number, action_name, describe_entry, escape_controls};
use crate::sandbox::world::entities::{ActorId, EntityTable};
use crate::{Action, Happening};

/// A line is merged with an equal one whose last occurrence is less than this long ago.
const MAX_REPEAT_GAP: Duration = Duration::from_secs(1);
/// A line is merged for at most this long, so that it cannot delay the following lines indefinitely.
const MAX_REPEAT_DURATION: Duration = Duration::from_secs(60);

pub(crate) struct TextTrace {
    id_width: usize,
    /// The lines not yet written, because the first of them may still repeat.
    pending_lines: VecDeque<Line>,
    written_count: usize,
    /// Never iterated, so the hash order cannot affect the trace.
    actors: FxHashMap<Option<ActorId>, ActorHistory>,
}

struct Line {
    text: String,
    first_time: Duration,
    last_time: Duration,
    count: u32,
    may_repeat: bool,
}

impl Line {
    fn is_open(&self, now: Duration) -> bool {
        self.may_repeat
            && now < self.last_time + MAX_REPEAT_GAP
            && now < self.first_time + MAX_REPEAT_DURATION
    }
}

#[derive(Default)]
struct ActorHistory {
    /// The key and the line number of each line that may repeat. A behavior start clears the list, so that
    /// the cause of the next start is shown.
    repeatable: Vec<(String, usize)>,
    needs: Vec<f64>,
}

impl TextTrace {
    pub fn new(entities: &EntityTable) -> Self {
        let ids = (0..entities.actors.len() as u32)
            .map(ActorId)
            .filter(|&actor| entities.definition(actor).role.is_character());
        let id_width = ids.map(|actor| entities.id(actor).chars().count()).max().unwrap_or(0).min(16);
        Self { id_width, pending_lines: VecDeque::new(), written_count: 0, actors: FxHashMap::default() }
    }

    pub fn add_entry(&mut self, entry: &Entry, entities: &EntityTable) {
        let happening = match &entry.kind {
            EntryKind::Record { is_update: true, .. } => return,
            EntryKind::Record { record, .. } => Some(&record.happening),
            _ => None,
        };
        let history = self.actors.entry(entry.actor).or_default();
        if let Some(Happening::Start { needs, .. } | Happening::Needs { needs }) = happening {
            let needs: Vec<_> = needs.iter().map(|(_, need)| (need * 100.0).round()).collect();
            let is_unchanged = std::mem::replace(&mut history.needs, needs) == history.needs;
            match happening {
                Some(Happening::Start { .. }) => history.repeatable.clear(),
                _ if is_unchanged => return,
                _ => {}
            }
        }
        let text = describe_entry(entry, entities);
        let key = match happening {
            Some(
                Happening::Perceive { .. }
                | Happening::Decision { .. }
                | Happening::Call(_)
                | Happening::Query(_),
            ) => Some(&text[..]),
            // These commands track a moving target, so their arguments differ slightly each time.
            Some(Happening::Command {
                action: action @ (Action::Look { at: Some(_) } | Action::Steer { .. }),
                ..
            }) => Some(action_name(action)),
            _ => matches!(entry.kind, EntryKind::Step { repeats: true, .. }).then_some(&text[..]),
        };
        if let Some(key) = key {
            let pending_lines = &mut self.pending_lines;
            let written_count = self.written_count;
            history.repeatable.retain(|&(_, line_number)| {
                line_number >= written_count && pending_lines[line_number - written_count].is_open(entry.time)
            });
            if let Some((_, line_number)) = history.repeatable.iter().find(|(line_key, _)| line_key == key) {
                let line = &mut pending_lines[line_number - written_count];
                line.last_time = entry.time;
                line.count += 1;
                return;
            }
            history.repeatable.push((key.into(), written_count + pending_lines.len()));
        }
        let id = escape_controls(entry.actor.map_or("*", |actor| entities.id(actor)).into());
        self.pending_lines.push_back(Line {
            may_repeat: key.is_some(),
            text: format!("{:7.2} {id:width$} {text}", entry.time.as_secs_f64(), width = self.id_width),
            first_time: entry.time,
            last_time: entry.time,
            count: 1,
        });
    }

    /// Appends to `output` the lines that no entry at or after `now` can change.
    pub fn flush_closed_lines(&mut self, now: Duration, output: &mut String) {
        while let Some(line) = self.pending_lines.pop_front_if(|line| !line.is_open(now)) {
            self.written_count += 1;
            output.push_str(&line.text);
            let _ = match line.count {
                1 => Ok(()),
                count if line.last_time == line.first_time => write!(output, " (x{count})"),
                count => write!(output, " (x{count}, to {})", Number(line.last_time.as_secs_f64())),
            };
            output.push('\n');
        }
    }
}
