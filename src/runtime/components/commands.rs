//! The command whose ticket is open.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::api::{Action, EntityId, Strike, Value};
use crate::runtime::components::view::{ComponentMut, ComponentRef, StateChange};
use crate::runtime::migration::remap::{Remap, Remapper};
use crate::runtime::storage::{Column, ListColumn, Rows, impl_rows};
use crate::table::Time;

#[derive(Default)]
pub(crate) struct Commands {
    pending: Column<Option<PendingCommand>>,
    /// The `avoid` list of a pending `MoveTo`, pooled here to save an allocation for each command.
    avoid: ListColumn<EntityId>,
    /// The number of times that the goal of the pending movement has been updated.
    revisions: Column<u32>,
}

impl_rows!(Commands { pending, avoid, revisions }, prefetch { pending: 2 });

/// The command whose ticket is open.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PendingCommand {
    pub action: Action,
    #[serde(rename = "sent")]
    pub sent_time: Time,
}

pub(crate) type SavedCommand = Option<PendingCommand>;

pub(crate) type CommandsRef<'a> = ComponentRef<'a, Commands>;

impl<'a> CommandsRef<'a> {
    #[inline]
    pub fn get_revision(self) -> u32 {
        *self.columns.revisions.get(self.row)
    }

    /// Returns the pending action. The `avoid` list of a `MoveTo` is empty; [`Self::save`] includes it.
    #[inline]
    pub fn get_action(self) -> Option<&'a Action> {
        self.columns.pending.get(self.row).as_ref().map(|command| &command.action)
    }

    /// Returns the pending action, with its `duration` reduced to the time remaining at `now`.
    #[inline]
    pub fn get_remaining_action(self, now: Time) -> Option<Action> {
        let mut action = self.save()?.action;
        if let Action::Advance { duration, .. } | Action::Custom { duration: Some(duration), .. } =
            &mut action
        {
            *duration = (self.core.deadline - now).into();
        }
        Some(action)
    }

    #[inline]
    pub fn save(self) -> SavedCommand {
        let mut command = self.columns.pending.get(self.row).clone()?;
        if let Action::MoveTo { avoid, .. } = &mut command.action {
            *avoid = self.columns.avoid.get(self.row).to_vec();
        }
        Some(command)
    }

    #[inline]
    pub fn get_pending(self) -> &'a Option<PendingCommand> {
        self.columns.pending.get(self.row)
    }
}

pub(crate) type CommandsMut<'a> = ComponentMut<'a, Commands>;

impl CommandsMut<'_> {
    #[inline]
    pub fn set_revision(&mut self, revision: u32) {
        if revision != self.view().get_revision() {
            *self.columns.revisions.get_mut(self.row) = revision;
        }
    }

    #[inline]
    pub fn set_pending(&mut self, mut command: PendingCommand) {
        self.columns.avoid.clear(self.row);
        if let Action::MoveTo { avoid, .. } = &mut command.action {
            self.columns.avoid.extend(self.row, std::mem::take(avoid));
        }
        *self.columns.pending.get_mut(self.row) = Some(command);
        self.mark_changed(StateChange::STATUS);
    }

    /// Removes the pending command. Returns true if there was one.
    #[inline]
    pub fn remove(&mut self) -> bool {
        let was_open = self.columns.pending.get_existing_mut(self.row).and_then(Option::take).is_some();
        if was_open {
            self.mark_changed(StateChange::STATUS);
            self.columns.avoid.clear(self.row);
            self.columns.revisions.clear(self.row);
        }
        was_open
    }
}

/// Remaps the entities and positions in `saved`. Drops an `Attack` whose target no longer exists.
pub(crate) fn remap_command(saved: &mut SavedCommand, remapper: &mut Remapper<'_>) {
    match saved.as_mut().map(|command| &mut command.action) {
        Some(Action::Attack { target, .. }) => match (remapper.entities)(*target) {
            Some(new_target) => *target = new_target,
            None => *saved = None,
        },
        Some(Action::MoveTo { to, avoid, strike, .. }) => {
            *strike = strike
                .take()
                .and_then(|strike| Some(Strike { target: (remapper.entities)(strike.target)?, ..strike }));
            to.remap(remapper);
            *avoid = avoid.iter().filter_map(|&step| (remapper.entities)(step)).collect();
        }
        Some(Action::Animate { toward, .. }) => toward.remap(remapper),
        Some(Action::Custom { target, args, .. }) => {
            *target = target.and_then(&mut *remapper.entities);
            for (_, value) in Arc::make_mut(&mut args.0) {
                if let Value::Place { position, entity } = value {
                    position.remap(remapper);
                    *entity = entity.and_then(&mut *remapper.entities);
                }
            }
        }
        _ => {}
    }
}
