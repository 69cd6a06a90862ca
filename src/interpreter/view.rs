//! Read-only views of NPCs and groups.

use std::fmt;

use glam::Vec3;

use crate::api::{Command, EntityId, Handle, KnownPlace, NpcId, OpenPlain, Ticket};
use crate::interpreter::capture::explain;
use crate::runtime::builtin_names::WORDS;
use crate::runtime::components::pages::NpcRef;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval::variables::TextOwner;
use crate::runtime::eval::{self, perception, resolve, stored_places};
use crate::runtime::groups::membership::Group;
use crate::runtime::spatial::entity::{Entity, EntityFlag, GroupId};
use crate::runtime::tick::state::RuntimeState;
use crate::syntax::SourceLocation;
use crate::table::{Medium, MeterId, Name, NpcType, Program, Scope, StoredPlace, Time};

/// An NPC, as of the end of the last tick.
#[derive(Clone, Copy)]
pub struct NpcView<'a> {
    runtime: &'a RuntimeState,
    handle: Handle,
    body: &'a Entity,
    npc: NpcRef<'a>,
    program: &'a Program,
}

/// A group or the director, as of the end of the last tick.
#[derive(Clone, Copy)]
pub struct GroupView<'a> {
    shared: &'a SharedState,
    group: Option<&'a Group>,
}

impl fmt::Debug for NpcView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut view = f.debug_struct("NpcView");
        view.field("type_name", self.type_name()).field("running", &self.running()).finish_non_exhaustive()
    }
}

impl fmt::Debug for GroupView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GroupView").field("name", &self.group.and_then(Group::name)).finish_non_exhaustive()
    }
}

impl<'a> NpcView<'a> {
    pub(super) fn new(runtime: &'a RuntimeState, handle: Handle) -> Option<Self> {
        let body = runtime.shared.bodies.get(handle)?;
        let npc = runtime.get_npc(handle)?;
        let program = runtime.library.table().program(npc.core.ty);
        Some(Self { runtime, handle, body, npc, program })
    }

    pub(crate) fn npc_type(&self) -> &'a NpcType {
        &self.program.ty
    }

    fn get_local_time(&self) -> Time {
        self.npc.core.get_local_time(self.runtime.shared.now)
    }

    /// The NPC's id.
    pub fn id(&self) -> NpcId {
        NpcId(self.handle)
    }

    /// The NPC's entity.
    pub fn entity(&self) -> EntityId {
        self.body.id
    }

    /// The name of the NPC's current type.
    pub fn type_name(&self) -> &'a Name {
        &self.npc_type().name
    }

    /// Whether the NPC's type walks, flies or swims.
    pub fn medium(&self) -> Medium {
        self.npc_type().settings.medium()
    }

    /// The name of the running behavior.
    pub fn running(&self) -> Option<&'a Name> {
        self.npc.core.running.map(|running| &self.npc_type().behavior(running).name)
    }

    /// The source location of the running behavior's current operation.
    pub fn operation(&self) -> Option<SourceLocation> {
        let core = self.npc.core;
        Some(
            self.runtime
                .library
                .table()
                .sources
                .locate(core.cursor.get_op(self.npc_type(), core.running?)?.span),
        )
    }

    /// The command whose ticket is open, with its remaining `duration`.
    pub fn pending_command(&self) -> Option<Command> {
        let npc = NpcId(self.handle);
        let core = self.npc.core;
        let action = self
            .npc
            .commands()
            .get_remaining_action(self.get_local_time())
            .filter(|_| !self.npc.lod().is_dormant() && !core.answered)?;
        Some(Command {
            npc,
            entity: self.body.id,
            at: self.runtime.shared.now.into(),
            ticket: Some(Ticket { npc, number: core.ticket }),
            aim: self.npc.commands().get_revision(),
            action,
        })
    }

    /// Every behavior with its need, in declaration order.
    pub fn needs(&self) -> impl Iterator<Item = (&'a Name, f64)> + use<'a> {
        let ty = self.npc_type();
        let npc_ref = self.npc;
        let now = self.get_local_time();
        ty.behavior_ids().map(move |id| (&ty.behavior(id).name, npc_ref.needs().get_need_at(id, now)))
    }

    /// The hate list, oldest first.
    pub fn hate(&self) -> impl Iterator<Item = (EntityId, f64)> + use<'a> {
        let bodies = &self.runtime.shared.bodies;
        self.npc
            .hate()
            .iter_at(self.get_local_time())
            .filter_map(|hate_entry| Some((bodies.get_living(hate_entry.enemy)?.id, hate_entry.amount)))
    }

    fn iter_meter_states(&self) -> impl Iterator<Item = (&'a Name, (f64, Option<&'a Name>))> + use<'a> {
        let Self { runtime, body, npc: npc_ref, program, .. } = *self;
        program.ty.meters.iter().enumerate().filter_map(move |(index, meter)| {
            let state = eval::meters::get_value_and_level(
                &runtime.shared,
                body,
                program,
                npc_ref,
                MeterId::at(index),
            )?;
            Some((&meter.name, state))
        })
    }

    /// The name and value of every meter that the NPC's type declares, including shared meters.
    pub fn meters(&self) -> impl Iterator<Item = (&'a Name, f64)> + use<'a> {
        self.iter_meter_states().map(|(name, (value, _))| (name, value))
    }

    /// The level that `meter` last fired; `none` if it is below all levels.
    pub fn level(&self, meter: &str) -> Option<&'a Name> {
        self.iter_meter_states()
            .find(|(name, _)| *name == meter)
            .map(|(_, (_, level))| level.unwrap_or(&WORDS.none))
    }

    /// The value of the number variable `name`, in any scope.
    pub fn var(&self, name: &str) -> Option<f64> {
        let id = self.npc_type().find_var(name)?;
        match self.npc_type().vars[id.index()].scope {
            Scope::Npc => Some(self.npc.variables().get_local(id)),
            scope => Some(
                self.runtime.shared.groups.get_scope_group(self.body, scope)?.vars.get_by_name(name)?.value,
            ),
        }
    }

    /// The value of the text variable or buffer `name`.
    pub fn text(&self, name: &str) -> Option<&'a Name> {
        eval::variables::find_stored_text(
            TextOwner { npc: self.npc, shared: &self.runtime.shared, body: self.body },
            &name.into(),
        )
    }

    /// The stored place `name`, or `None` if it is empty. The predicted position ignores walls, unlike that of
    /// [`Interpreter::explain`](crate::Interpreter::explain).
    pub fn place(&self, name: &str) -> Option<KnownPlace> {
        let place = StoredPlace::from(Name::new(name));
        self.runtime.with_npc_copy(self.handle, &OpenPlain, |npc| {
            let place_value = if name == "spawn" {
                resolve::get_spawn_point(npc)
            } else {
                stored_places::get_place(npc, &place)?
            };
            Some(explain::make_known_place(npc, place.name.clone(), &place_value))
        })?
    }

    /// The NPC's target.
    pub fn target(&self) -> Option<EntityId> {
        let target =
            self.runtime.with_npc_copy(self.handle, &OpenPlain, |npc| perception::get_target(npc))??;
        self.runtime.shared.bodies.get_id(target)
    }

    /// The assigned leader if it is alive, or else the group's leader, which may be this NPC.
    pub fn leader(&self) -> Option<EntityId> {
        let SharedState { bodies, groups, .. } = &self.runtime.shared;
        let group = groups.get_scope_group(self.body, Scope::Group).filter(|group| group.name().is_some());
        bodies.get_id(
            eval::relationships::get_assigned_leader(bodies, self.body)
                .or_else(|| group?.find_leader(bodies))?,
        )
    }

    /// The assigned leader, which may be dead or not in the world.
    pub fn assigned_leader(&self) -> Option<EntityId> {
        self.runtime.shared.bodies.get_cold_data(self.body).leader
    }

    /// The owner, which may not be in the world.
    pub fn owner(&self) -> Option<EntityId> {
        self.runtime.shared.bodies.get_cold_data(self.body).owner
    }

    /// The name of the NPC's group.
    pub fn group(&self) -> Option<&'a Name> {
        eval::relationships::get_group_name(&self.runtime.shared, self.handle)
    }

    /// The region that bounds the NPC.
    pub fn region(&self) -> Option<&'a Name> {
        self.runtime.shared.bodies.get_cold_data(self.body).region.as_ref()
    }

    /// The position and the heading of the place `spawn`.
    pub fn spawn_point(&self) -> (Vec3, f32) {
        let origin = self.runtime.shared.bodies.get_origin(self.handle);
        (origin.position, origin.heading)
    }

    /// The value last passed to [`NpcMut::set_detail`](crate::NpcMut::set_detail); 1 by default.
    pub fn detail(&self) -> u32 {
        self.npc.lod().get_interval_scale().into()
    }

    /// Whether the game has put the NPC to sleep, and nothing has woken it.
    pub fn is_asleep(&self) -> bool {
        self.body.has_flag(EntityFlag::Asleep)
    }

    /// Whether the game has paused the NPC.
    pub fn is_paused(&self) -> bool {
        self.body.has_flag(EntityFlag::Paused)
    }

    /// Whether the NPC is alive.
    pub fn is_alive(&self) -> bool {
        !self.body.has_flag(EntityFlag::Dead)
    }
}

impl<'a> GroupView<'a> {
    pub(super) fn new(shared: &'a SharedState, id: GroupId) -> Self {
        Self { shared, group: shared.groups.get(id) }
    }

    /// The members in joining order, including dead ones and buildings. The director has none.
    pub fn members(&self) -> impl Iterator<Item = EntityId> + use<'a> {
        let bodies = &self.shared.bodies;
        self.group.into_iter().flat_map(Group::members).filter_map(|member| bodies.get_id(member))
    }

    /// The value of the shared variable `name`.
    pub fn var(&self, name: &str) -> Option<f64> {
        Some(self.group?.vars.get_by_name(name)?.value)
    }

    /// The value of the shared meter `name`.
    pub fn meter(&self, name: &str) -> Option<f64> {
        Some(self.group?.meters.get_by_name(name)?.get_value(self.shared.now))
    }

    /// The earliest living member that has no assigned leader, or else the earliest living member.
    pub fn leader(&self) -> Option<EntityId> {
        self.shared.bodies.get_id(self.group?.find_leader(&self.shared.bodies)?)
    }

    /// The center and radius of the group's home.
    pub fn home(&self) -> Option<(Vec3, f32)> {
        self.group?.home_state.home.map(|home| (home.centre, home.radius))
    }
}
