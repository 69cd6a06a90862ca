//! Mutable views, through which the game modifies NPCs and groups.

use std::fmt;

use glam::Vec3;

use crate::api::{EntityId, Error, Handle, NpcId};
use crate::geometry::Pose;
use crate::interpreter::{require_finite, validate_point};
use crate::runtime::behavior::needs::{self, NeedChange};
use crate::runtime::behavior::{hate, init, lod, meters, places, texts, variables};
use crate::runtime::components::lod::MAX_INTERVAL_SCALE;
use crate::runtime::components::meter_state::MeterWrite;
use crate::runtime::components::view::StateChange;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::Relationship;
use crate::runtime::context::shared_state::SharedState;
use crate::runtime::eval;
use crate::runtime::groups::homes::Home;
use crate::runtime::groups::interest::Bump;
use crate::runtime::groups::membership::Group;
use crate::runtime::groups::named_table::NamedTable;
use crate::runtime::groups::variables::SharedVariable;
use crate::runtime::spatial::entity::GroupId;
use crate::runtime::spatial::place::{PlaceValue, SenseInfo};
use crate::runtime::tick::state::RuntimeState;
use crate::runtime::tick::{relationships, shared_meters};
use crate::table::{BehaviorId, MeterId, Name, NpcType, PlaceBase};

/// Modifies an NPC immediately. The NPC reselects its behavior at the start of the next tick.
pub struct NpcMut<'a> {
    pub(super) runtime: &'a mut RuntimeState,
    pub(super) handle: Handle,
}

/// Modifies a group, or the director, immediately.
pub struct GroupMut<'a> {
    pub(super) runtime: &'a mut RuntimeState,
    /// `None` is the director.
    pub(super) name: Option<Name>,
}

impl fmt::Debug for NpcMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NpcMut").field(&NpcId(self.handle)).finish()
    }
}

impl fmt::Debug for GroupMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("GroupMut").field(&self.name).finish()
    }
}

impl NpcMut<'_> {
    fn get_type(&self) -> Result<&NpcType, Error> {
        let npc = self.runtime.get_npc(self.handle).ok_or(Error::NoSuchNpc)?;
        Ok(self.runtime.library.table().get(npc.core.ty))
    }

    fn apply_change(&mut self, change: impl FnOnce(&mut NpcContext<'_>)) -> Result<(), Error> {
        self.runtime.update_npc(self.handle, |npc| {
            needs::apply_drift(npc);
            change(npc);
            npc.mark_changed(StateChange::WAKE | StateChange::STATUS | StateChange::SETTINGS);
        })
    }

    fn find_behavior(&self, name: &str) -> Result<BehaviorId, Error> {
        let ty = self.get_type()?;
        ty.find_behavior(name).ok_or_else(|| {
            Error::unknown_name("behavior", name, ty.behaviors.iter().map(|behavior| behavior.name.as_str()))
        })
    }

    /// Forces the selection of `behavior`, as `<goto>` does, regardless of its rank or condition.
    pub fn force(&mut self, behavior: &str) -> Result<(), Error> {
        let id = self.find_behavior(behavior)?;
        self.apply_change(|npc| {
            if npc.core().running != Some(id) {
                needs::force_behavior(npc, id, None);
            }
        })
    }

    /// Sets the need of `behavior`, as a reaction with `absolute` does. For a behavior with `when`, the value
    /// does not persist.
    pub fn set_need(&mut self, behavior: &str, need: f64) -> Result<(), Error> {
        require_finite(need.is_finite())?;
        let id = self.find_behavior(behavior)?;
        self.apply_change(|npc| needs::change_need(npc, id, NeedChange::To(need)))
    }

    /// Sets the hate for `entity`; `None` removes the entry. Only another living character can be hated.
    pub fn set_hate(&mut self, entity: impl Into<EntityId>, hate: Option<f64>) -> Result<(), Error> {
        require_finite(hate.is_none_or(f64::is_finite))?;
        let enemy = self.runtime.find_handle(entity.into())?;
        self.apply_change(|npc| match hate {
            Some(amount) => hate::set_hate(npc, enemy, amount),
            None => hate::remove_enemy(npc, enemy),
        })
    }

    /// Sets a number variable. It then keeps its value when the type's file is edited and reloaded.
    pub fn set_var(&mut self, name: &str, value: f64) -> Result<(), Error> {
        require_finite(value.is_finite())?;
        let id = eval::variables::find_variable(self.get_type()?, name)?;
        self.apply_change(|npc| {
            variables::set_variable(npc, id, value);
            let name = &npc.ty.vars[id.index()].name;
            npc.variables_mut().pin(name);
        })
    }

    /// Sets the meter `name`, in any scope.
    pub fn set_meter(&mut self, name: &str, value: f64) -> Result<(), Error> {
        require_finite(value.is_finite())?;
        let index = find_name_index("meter", name, self.get_type()?.meters.iter().map(|meter| &meter.name))?;
        self.apply_change(|npc| meters::apply_write(npc, MeterId::at(index), MeterWrite::Set(value)))
    }

    /// Sets the text variable or buffer `name`.
    pub fn set_text(&mut self, name: impl Into<Name>, text: impl Into<Name>) -> Result<(), Error> {
        self.apply_change(|npc| texts::set_named(npc, name.into(), text.into()))
    }

    /// Stores a place: one that the type declares with `<place>`, or `ownbuffer` or `building_spot`.
    ///
    /// Any other `name` is stored too, for a later type or a name built from `$variables`. `spawn` moves the
    /// spawn point. The name of a computed place, such as `owner` or `home`, is an error.
    pub fn set_place(&mut self, name: impl Into<Name>, position: impl Into<Vec3>) -> Result<(), Error> {
        self.set_area(name, position, 0.0)
    }

    /// Stores a place with a `radius` in meters, within which `<locate obj="ownbuffer">` randomizes its result.
    pub fn set_area(
        &mut self,
        name: impl Into<Name>,
        center: impl Into<Vec3>,
        radius: f32,
    ) -> Result<(), Error> {
        require_finite(radius.is_finite())?;
        let place = PlaceValue {
            radius,
            ..PlaceValue::from_position(validate_point(center)?, self.runtime.shared.now)
        };
        let name = name.into();
        match name.as_str() {
            "spawn" => self
                .set_spawn_point(place.position, self.runtime.shared.bodies.get_origin(self.handle).heading),
            builtin_name if PlaceBase::from_builtin_name(builtin_name).is_some() => {
                Err(Error::unknown_name("stored place", builtin_name, []))
            }
            _ => self.apply_change(|npc| places::set_place(npc, &name.into(), place)),
        }
    }

    /// Sets the owner, which need not be in the world yet. The NPC stops hating the entities that are now its
    /// allies.
    pub fn set_owner(&mut self, owner: Option<EntityId>) -> Result<(), Error> {
        self.set_relationship(Relationship::Owner(self.check_not_self(owner)?))
    }

    /// Sets the leader, with the effects of [`set_owner`](Self::set_owner). With `None` the NPC follows its
    /// group's leader.
    pub fn set_leader(&mut self, leader: Option<EntityId>) -> Result<(), Error> {
        self.set_relationship(Relationship::Leader(self.check_not_self(leader)?))
    }

    /// Moves the NPC to `group`, as the newest member, or to no group.
    ///
    /// The NPC releases its claims, requests its slots again, and shares the new group's variables and meters.
    /// It stops hating the members. Other NPCs' hate for it is unchanged.
    pub fn set_group(&mut self, group: Option<&str>) -> Result<(), Error> {
        self.set_relationship(Relationship::Group(group.map(Name::new)))
    }

    fn check_not_self(&self, other: Option<EntityId>) -> Result<Option<EntityId>, Error> {
        if other == self.runtime.shared.bodies.get_id(self.handle) {
            Err(Error::TiedToItself)
        } else {
            Ok(other)
        }
    }

    fn set_relationship(&mut self, relationship: Relationship) -> Result<(), Error> {
        relationships::set_relationship(self.runtime, self.handle, relationship);
        Ok(())
    }

    /// Sets the region that bounds the NPC; see [`World::in_region`](crate::World::in_region).
    pub fn set_region(&mut self, region: Option<&str>) -> Result<(), Error> {
        self.runtime
            .shared
            .bodies
            .edit_cold_data(self.handle, |cold_data| cold_data.region = region.map(Name::new));
        self.apply_change(|_| {})
    }

    /// Moves the place `spawn`, which is a guard's post and the center of a leash. The body does not move.
    pub fn set_spawn_point(&mut self, position: impl Into<Vec3>, heading: f32) -> Result<(), Error> {
        require_finite(heading.is_finite())?;
        self.runtime
            .shared
            .bodies
            .set_origin(self.handle, Pose { position: validate_point(position)?, heading });
        self.apply_change(|_| {})
    }

    /// Changes the NPC's type to `type_name`, as `<change_brain>` does. Its id, owner, leader, group, hate,
    /// target, places and buffers are preserved, as are the variables that the game has set and other NPCs'
    /// hate for it.
    pub fn set_type(&mut self, type_name: &str) -> Result<(), Error> {
        let library = &self.runtime.library;
        let id = library.table().find(type_name);
        let id = id.ok_or_else(|| Error::unknown_name("type", type_name, library.type_names()))?;
        self.apply_change(|npc| init::change_type(npc, id))
    }

    /// Sets the level of detail: multiplies the intervals of beats and sense checks by `interval_scale`, from 1
    /// (the default) to 100.
    ///
    /// A sense's interval is capped at 5 s. Perceptions, answers and deadlines are still handled immediately.
    pub fn set_detail(&mut self, interval_scale: u32) -> Result<(), Error> {
        let interval_scale =
            u8::try_from(interval_scale).ok().filter(|scale| (1..=MAX_INTERVAL_SCALE).contains(scale));
        let range = 1..=MAX_INTERVAL_SCALE.into();
        let interval_scale = interval_scale.ok_or(Error::OutOfRange { what: "detail", range })?;
        if self
            .runtime
            .get_npc(self.handle)
            .is_some_and(|npc_ref| npc_ref.lod().get_interval_scale() == interval_scale)
        {
            return Ok(());
        }
        self.runtime.update_npc(self.handle, |npc| lod::set_interval_scale(npc, interval_scale))
    }

    /// Sets `$member_type`.
    pub fn set_member_type(&mut self, member_type: impl Into<Name>) -> Result<(), Error> {
        self.apply_change(|npc| npc.texts_mut().set_member_type(member_type.into()))
    }
}

fn find_name_index<'n>(
    what: &'static str,
    name: &str,
    names: impl Iterator<Item = &'n Name> + Clone,
) -> Result<usize, Error> {
    names
        .clone()
        .position(|candidate| candidate == name)
        .ok_or_else(|| Error::unknown_name(what, name, names.map(Name::as_str)))
}

impl GroupMut<'_> {
    /// Returns the id of the group, and marks the group to persist without members.
    fn find_or_create(&mut self) -> GroupId {
        let groups = &mut self.runtime.shared.groups;
        let id = self.name.as_ref().map_or(GroupId::DIRECTOR, |name| groups.find_or_create(name));
        groups.make_persistent(id);
        id
    }

    fn apply_change(&mut self, change: impl FnOnce(&mut Group)) -> Result<(), Error> {
        let id = self.find_or_create();
        if let Some(group) = self.runtime.shared.groups.get_mut(id) {
            change(group);
        }
        Ok(())
    }

    /// Returns the group's id and the index of `name` in the table that `get_table` selects. `what` is the kind
    /// of name, for the error.
    fn find_declared<T>(
        &self,
        what: &'static str,
        name: &str,
        get_table: fn(&Group) -> &NamedTable<T>,
    ) -> Result<(GroupId, usize), Error> {
        let groups = &self.runtime.shared.groups;
        let id = self.name.as_ref().map_or(Some(GroupId::DIRECTOR), |name| groups.find(name));
        let entries = id.and_then(|id| groups.get(id)).into_iter().flat_map(|group| get_table(group).iter());
        let index = find_name_index(what, name, entries.map(|(name, _)| name))?;
        Ok((id.unwrap_or(GroupId::DIRECTOR), index))
    }

    /// Sets the group's home.
    pub fn set_home(&mut self, center: impl Into<Vec3>, radius: f32) -> Result<(), Error> {
        require_finite(radius.is_finite())?;
        let home = Home { centre: validate_point(center)?, radius: radius.max(0.0) };
        let id = self.find_or_create();
        self.runtime.shared.groups.set_home(id, home);
        Ok(())
    }

    /// Adds a shared memory, for `tribe:memory:NAME`. At most 256 are kept.
    pub fn add_memory(
        &mut self,
        name: impl Into<Name>,
        position: impl Into<Vec3>,
        radius: f32,
    ) -> Result<(), Error> {
        require_finite(radius.is_finite())?;
        let place = PlaceValue::from_position(validate_point(position)?, self.runtime.shared.now);
        let place = PlaceValue {
            radius,
            sense_info: SenseInfo { kind: name.into().key(), ..place.sense_info },
            ..place
        };
        self.apply_change(|group| {
            group.memory.add(place);
        })
    }

    /// Sets `$TBUFFER[name]`, or a text variable that has a `scope`.
    pub fn set_buffer(&mut self, name: impl Into<Name>, text: impl Into<Name>) -> Result<(), Error> {
        self.apply_change(|group| {
            group.buffers.insert(name.into(), text.into());
        })
    }

    /// Sets the `resource` that `tribe:wealth` and `tribe:resource` refer to, and the type of `area` where it
    /// is found.
    pub fn set_needed_resource(
        &mut self,
        resource: impl Into<Name>,
        area: impl Into<Name>,
    ) -> Result<(), Error> {
        self.apply_change(|group| group.memory.needed_resource = Some((resource.into(), area.into())))
    }

    /// Sets a shared variable that the type of a spawned member declares.
    pub fn set_var(&mut self, name: &str, value: f64) -> Result<(), Error> {
        require_finite(value.is_finite())?;
        let (id, index) = self.find_declared("variable", name, |group| &group.vars)?;
        if let Some(group) = self.runtime.shared.groups.get_mut(id) {
            *group.vars.get_at_mut(index).1 = SharedVariable { value, fingerprint: None };
        }
        Ok(())
    }

    /// Sets a shared meter that the type of a spawned member declares.
    pub fn set_meter(&mut self, name: &str, value: f64) -> Result<(), Error> {
        require_finite(value.is_finite())?;
        self.write_meter(name, MeterWrite::Set(value))
    }

    /// Adds to a shared meter, as `<feed>` does.
    pub fn feed(&mut self, meter: &str, amount: f64) -> Result<(), Error> {
        require_finite(amount.is_finite())?;
        self.write_meter(meter, MeterWrite::Feed { amount, by: None, source: None })
    }

    fn write_meter(&mut self, meter: &str, write: MeterWrite) -> Result<(), Error> {
        let (id, index) = self.find_declared("meter", meter, |group| &group.meters)?;
        let now = self.runtime.shared.now;
        shared_meters::write_meter(self.runtime, id, index, write, now);
        Ok(())
    }

    /// Adds heat to the points of the interest map `map`: `heat` at `center`, falling to zero at `radius`.
    pub fn bump(&mut self, map: &str, center: impl Into<Vec3>, radius: f32, heat: f32) -> Result<(), Error> {
        require_finite(radius.is_finite() && heat.is_finite())?;
        let bump = Bump { center: validate_point(center)?, radius, heat: heat.into(), clue: None };
        let (id, index) = self.find_declared("interest map", map, |group| &group.maps)?;
        let SharedState { groups, bodies, now, .. } = &mut self.runtime.shared;
        if let Some(group) = groups.get_mut(id) {
            group.maps.get_at_mut(index).1.apply_bump(bump, bodies, *now);
        }
        Ok(())
    }
}
