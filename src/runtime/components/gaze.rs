//! The look targets of an NPC.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::runtime::components::places;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::layout::Migration;
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::storage::{ListColumn, Rows, impl_rows};
use crate::table::PlaceRef;

#[derive(Default)]
pub(crate) struct GazeColumn {
    /// At most one entry. Empty while the state equals `LookState::default()`.
    state: ListColumn<LookState>,
}

impl_rows!(GazeColumn { state }, prefetch { state: 1 });

impl GazeColumn {
    pub fn is_in_use(&self) -> bool {
        self.state.is_in_use()
    }
}

/// The look targets, in descending priority.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LookState {
    /// The position of an entity that a sight is identifying.
    #[serde(rename = "curious")]
    pub unidentified_position: Option<Vec3>,
    /// The target of a `<look>`. One without an end time has lower priority than `move_look`.
    #[serde(rename = "held")]
    pub look_position: Option<Vec3>,
    /// The place that `look_position` follows.
    #[serde(rename = "link")]
    pub followed_place: Option<PlaceRef>,
    /// A movement's `look`.
    #[serde(rename = "moving")]
    pub move_look: Option<MoveLook>,
    /// The target that was last sent to the game.
    #[serde(rename = "sent")]
    pub sent_position: Option<Vec3>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MoveLook {
    #[serde(rename = "AlongThePath")]
    AlongPath,
    At(Vec3),
}

pub(crate) type SavedGaze = Option<LookState>;

impl LookState {
    /// Returns true if the game was last sent a look target, rather than told to look ahead.
    pub fn is_turned(&self) -> bool {
        self.sent_position.is_some()
    }
}

impl Remap for LookState {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { unidentified_position, look_position, followed_place: _, move_look, sent_position } = self;
        unidentified_position.remap(remapper);
        look_position.remap(remapper);
        sent_position.remap(remapper);
        if let Some(MoveLook::At(position)) = move_look {
            position.remap(remapper);
        }
    }
}

pub(crate) type GazeRef<'a> = ComponentRef<'a, GazeColumn>;

impl<'a> GazeRef<'a> {
    #[inline]
    pub fn get_state(self) -> Option<&'a LookState> {
        self.columns.state.get(self.row).first()
    }

    #[inline]
    pub fn is_following(self) -> bool {
        self.get_state().is_some_and(|gaze| gaze.followed_place.is_some())
    }

    #[inline]
    pub fn is_turned(self) -> bool {
        self.get_state().is_some_and(LookState::is_turned)
    }

    #[inline]
    pub fn save(self) -> SavedGaze {
        self.columns.state.get(self.row).first().cloned()
    }
}

pub(crate) type GazeMut<'a> = ComponentMut<'a, GazeColumn>;

impl GazeMut<'_> {
    #[inline]
    fn update_state(&mut self, update: impl FnOnce(&mut LookState)) {
        let states = &mut self.columns.state;
        let Some(gaze) = states.get_mut(self.row).first_mut() else {
            let mut gaze = LookState::default();
            update(&mut gaze);
            if gaze != LookState::default() {
                states.push(self.row, gaze);
            }
            return;
        };
        update(gaze);
        if *gaze == LookState::default() {
            states.clear(self.row);
        }
    }

    #[inline]
    pub fn set_unidentified(&mut self, position: Option<Vec3>) {
        if self.view().get_state().and_then(|gaze| gaze.unidentified_position) != position {
            self.update_state(|gaze| gaze.unidentified_position = position);
        }
    }

    #[inline]
    pub fn load(&mut self, saved: SavedGaze, migration: &Migration) {
        let Some(mut saved) = saved else { return };
        if let Some(place) = &mut saved.followed_place {
            places::migrate_place(&self.program.ty, place, migration);
        }
        self.update_state(|gaze| *gaze = saved);
    }

    /// Sets the point of a `<look>`, and the place that it follows.
    #[inline]
    pub fn set_look(&mut self, position: Option<Vec3>, place: Option<PlaceRef>) {
        self.update_state(|gaze| {
            gaze.look_position = position;
            gaze.followed_place = place;
        });
    }

    #[inline]
    pub fn set_move_look(&mut self, move_look: Option<MoveLook>) {
        self.update_state(|gaze| gaze.move_look = move_look);
    }

    /// Clears every target but that of a movement.
    #[inline]
    pub fn clear_targets(&mut self) {
        self.update_state(|gaze| {
            gaze.unidentified_position = None;
            gaze.look_position = None;
            gaze.followed_place = None;
        });
    }

    /// Updates `look_position` after `followed_place` has moved to `position`.
    #[inline]
    pub fn move_look(&mut self, position: Vec3) {
        self.update_state(|gaze| gaze.look_position = Some(position));
    }

    /// Stores the point that the game has been told to look at.
    #[inline]
    pub fn set_sent(&mut self, position: Option<Vec3>) {
        self.update_state(|gaze| gaze.sent_position = position);
    }
}
