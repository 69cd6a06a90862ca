//! The recorder.

use std::io;

use npctype::{Outline, Recorder};

use crate::bodies::ApplyOptional;
use crate::errors::{Failure, Result, npctype_result};
use crate::ffi::{Handle, List, Out, Ptr, Raw, Text, match_raw_enum};
use crate::interpreter::{State, npctype_interpreter};
use crate::space::{npctype_entity, npctype_vec3, optional_entity, parse_duration};

/// What to record, for `npctype why` and the replay.
#[repr(C)]
pub struct npctype_recorder_def {
    pub size: u32,
    /// The file to stream to. If null, recent history is kept in a ring buffer for `npctype_dump_recording`.
    pub path: Text,
    /// The limits of the ring buffer: by default 60 s and 32 MiB.
    pub seconds: f64,
    pub max_bytes: usize,
    /// If not empty, only the state of these NPCs is recorded, with the bodies near them.
    pub only: Ptr<npctype_entity>,
    pub only_count: usize,
    /// Encode and write on a worker thread, which about halves the cost of recording per tick.
    pub in_background: bool,
}

impl Default for npctype_recorder_def {
    fn default() -> Self {
        Self {
            size: 0,
            path: Text::default(),
            seconds: 60.0,
            max_bytes: 32 << 20,
            only: Ptr::default(),
            only_count: 0,
            in_background: false,
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_recorder_def(def: Out<npctype_recorder_def>, size: u32) {
    def.init(size);
}

fn write_error(destination: &str, error: &io::Error) -> Failure {
    Failure::new(npctype_result::System, format!("cannot write {destination}: {error}"))
}

impl State {
    fn get_recorder(&mut self) -> Result<&mut Recorder> {
        self.npcs.recorder().ok_or_else(|| Failure::invalid_argument("the interpreter is not recording"))
    }
}

/// Starts a recording, which replaces any current one. It changes no command, and continues across a restore.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_record(
    npcs: Handle<npctype_interpreter>,
    def: Ptr<npctype_recorder_def>,
) -> npctype_result {
    npcs.call(|state| {
        let def = def.read_def("def")?;
        let only = def.only.slice(def.only_count, "only")?;
        let recorder = match def.path.get_optional("path")? {
            Some(path) => Recorder::to_file(path).map_err(|error| write_error(path, &error))?,
            None => Recorder::keeping(parse_duration(def.seconds)?, def.max_bytes),
        };
        let recorder = if def.in_background { recorder.in_background() } else { recorder };
        state
            .npcs
            .record(recorder.apply_if_some((!only.is_empty()).then(|| only.iter().copied()), Recorder::only));
        Ok(())
    })
}

/// Adds `entity` to the recorder's `only` filter.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_record_include(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
) -> npctype_result {
    npcs.call(|state| {
        state.get_recorder()?.include(entity);
        Ok(())
    })
}

/// Sets the `name` of `entity` in the recording.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_record_name(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    name: Text,
) -> npctype_result {
    npcs.call(|state| {
        state.get_recorder()?.name(entity, name.get("name")?);
        Ok(())
    })
}

/// Adds `text` to the trace of `entity`, or of every NPC with `NPCTYPE_NO_ENTITY`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_record_mark(
    npcs: Handle<npctype_interpreter>,
    entity: npctype_entity,
    text: Text,
) -> npctype_result {
    npcs.call(|state| {
        let text = text.get("text")?;
        let recorder = state.get_recorder()?;
        match optional_entity(entity) {
            Some(entity) => recorder.mark_on(entity, text),
            None => recorder.mark(text),
        };
        Ok(())
    })
}

/// A part of the level, for the replay's map.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_outline {
    /// A wall: the two end points of its base.
    Wall = 0,
    /// Walkable ground: its corners in order.
    Floor = 1,
    /// Any other area: its corners in order.
    Area = 2,
    /// A line through the points.
    Path = 3,
}

/// Adds to the replay's map. `height` can be 0 for none, and `name` can be null.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_record_outline(
    npcs: Handle<npctype_interpreter>,
    kind: Raw<npctype_outline>,
    points: Ptr<npctype_vec3>,
    count: usize,
    height: f32,
    name: Text,
) -> npctype_result {
    npcs.call(|state| {
        let points: Vec<_> =
            points.slice(count, "points")?.iter().map(|&point| state.space.point_in(point)).collect();
        let outline = match_raw_enum!(kind, npctype_outline {
            Wall => match points[..] {
                [from, to] => Outline::wall(from, to),
                _ => return Err(Failure::invalid_argument(format!("a wall has 2 points, not {count}"))),
            },
            Floor => Outline::floor(points),
            Area => Outline::area(points),
            Path => Outline::path(points),
        });
        let outline = outline
            .apply_if_some(state.space.optional_length_in(height), Outline::height)
            .apply_if_some(name.get_optional("name")?, Outline::named);
        state.get_recorder()?.outline(outline);
        Ok(())
    })
}

/// Begins a new level: from this time on, the replay hides all earlier outlines.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_record_clear_outlines(npcs: Handle<npctype_interpreter>) -> npctype_result {
    npcs.call(|state| {
        state.get_recorder()?.clear_outlines();
        Ok(())
    })
}

/// Returns the ring buffer of a recorder without a `path`, as a complete recording. Recording continues.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_dump_recording(
    npcs: Handle<npctype_interpreter>,
    bytes: Out<Ptr<u8>>,
    count: Out<usize>,
) -> npctype_result {
    npcs.call(|state| {
        let list = List::new(bytes, count, "bytes")?;
        let mut recording = Vec::new();
        state
            .get_recorder()?
            .dump(&mut recording)
            .map_err(|error| Failure::invalid_argument(error.to_string()))?;
        list.set(state.arenas.reset_arena("dump").alloc_slice_copy(&recording));
        Ok(())
    })
}

/// Ends the recording, if there is one. An error means that a write failed; the recording ends anyway.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_stop_recording(npcs: Handle<npctype_interpreter>) -> npctype_result {
    npcs.call(|state| {
        state
            .npcs
            .stop_recording()
            .map_or(Ok(()), Recorder::finish)
            .map_err(|error| write_error("the recording", &error))
    })
}
