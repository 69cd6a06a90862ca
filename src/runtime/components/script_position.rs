//! A script position in a save. It refers to the source, so that it stays valid in another compiler version.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::runtime::components::frames::Cursor;
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::table::{BehaviorId, NpcType, Op, Pc, RoutineId};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum ScriptPosition {
    /// `element` is the index, in file order, among the script's elements that compile to operations; one past the
    /// last is the end of the script. `part` is the index among that element's operations.
    Source { routine: Option<RoutineId>, element: u32, part: u32 },
    /// Format 1 stored the index of the compiled operation. Its fingerprints include the operation count.
    Compiled { routine: Option<RoutineId>, pc: Pc },
}

/// Yields `(element, part)` for each operation of `script`, and then for its end.
fn iter_source_positions(script: &[Op]) -> impl Iterator<Item = (u32, u32)> {
    let mut positions_by_start = FxHashMap::default();
    script.iter().map(|op| op.span.start).chain([u32::MAX]).map(move |start| {
        let next_element = positions_by_start.len() as u32;
        *positions_by_start.entry(start).and_modify(|(_, part)| *part += 1).or_insert((next_element, 0))
    })
}

impl ScriptPosition {
    pub fn from_cursor(cursor: Cursor, ty: &NpcType, behavior: BehaviorId) -> Self {
        let (element, part) =
            iter_source_positions(cursor.get_script(ty, behavior)).nth(cursor.pc.index()).unwrap_or_default();
        Self::Source { routine: cursor.routine, element, part }
    }

    /// Returns `None` if the routine has been edited or the position does not exist.
    pub fn find_cursor(self, ty: &NpcType, behavior: BehaviorId, migration: &Migration) -> Option<Cursor> {
        let (Self::Source { routine, .. } | Self::Compiled { routine, .. }) = self;
        let routine = match routine {
            Some(old_id) => Some(RoutineId::at(migration.routines.get_unedited(old_id.index())?)),
            None => None,
        };
        let script = Cursor { routine, pc: Pc(0) }.get_script(ty, behavior);
        let pc = match self {
            Self::Source { element, part, .. } => {
                Pc::at(iter_source_positions(script).position(|position| position == (element, part))?)
            }
            Self::Compiled { pc, .. } => pc,
        };
        (pc.index() <= script.len()).then_some(Cursor { routine, pc })
    }
}

impl Remap for ScriptPosition {
    fn remap(&mut self, _: &mut Remapper<'_>) {}
}
