//! One NPC at one instant, for the code that changes it.
//!
//! An update reads the [`SharedState`] and writes only its own row and an [`Outbox`], so updates can run in any order, or in
//! parallel, with the same result (rule T3).

use std::borrow::{Borrow, BorrowMut};
use std::ops::{Deref, DerefMut};

use crate::runtime::components::list::for_each_component;
use crate::runtime::components::pages::{NpcCore, NpcPage};
use crate::runtime::components::perception_memory::PerceptionMemory;
use crate::runtime::components::view::{ComponentMut, DirtyRows, StateChange};
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::{EvalContext, TickContext};
use crate::runtime::context::outbox::Outbox;
use crate::runtime::context::scratch::{Dispatch, EvalState, WakeState};
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::spatial::entity::EntityFlag;
use crate::table::Time;

/// The whole NPC, with a mutable view of every component.
///
/// It dereferences to an [`ActionContext`] and so to an [`EvalContext`]. A function takes the narrowest of the three that it can.
pub(crate) struct NpcContext<'a> {
    action: ActionContext<'a>,
    /// The time of the NPC's next update, on the world's clock.
    pub due: &'a mut Time,
    pub wake: WakeState,
}

impl<'a> NpcContext<'a> {
    /// `None` if `row` of `page` holds no NPC. `slot` is that of its body.
    #[inline(always)]
    pub fn new(
        tick: TickContext<'a>,
        slot: u32,
        page: &'a mut NpcPage,
        row: usize,
        outbox: &'a mut Outbox,
    ) -> Option<Self> {
        let TickContext { table, shared, world } = tick;
        let core = page.cores.get_mut(row)?.as_mut()?;
        let (handle, body) = shared.bodies.get_by_slot(slot)?;
        let program = table.get_program(core.ty, shared.settings.skipping);
        Some(Self {
            due: page.due.get_mut(row)?,
            action: ActionContext {
                is_on_beat: false,
                command_outcome: None,
                eval: EvalContext {
                    table,
                    shared,
                    world,
                    ty: &program.ty,
                    program,
                    handle,
                    body,
                    now: core.get_local_time(shared.now),
                    core,
                    components: &mut page.components,
                    row,
                    is_recorded: outbox
                        .capture_buffer
                        .as_ref()
                        .is_some_and(|buffer| buffer.includes(body.id)),
                    dirty_rows: DirtyRows::empty(),
                    is_observed: true,
                    outbox,
                    request_cache: None,
                    pose: body.pose(),
                    is_invisible: body.has_flag(EntityFlag::Invisible),
                    span: program.ty.origin.span,
                    dispatch: Dispatch::default(),
                    eval_state: EvalState::default(),
                },
            },
            wake: WakeState::default(),
        })
    }

    #[inline(always)]
    pub fn core_mut(&mut self) -> &mut NpcCore {
        self.action.eval.core
    }

    /// Marks a change to state outside the components. Their setters mark their own changes.
    #[inline(always)]
    pub fn mark_changed(&mut self, change: StateChange) {
        self.action.eval.apply_change(change);
    }

    /// The perception memory together with the perception being dispatched, so that storing it needs no extra copy.
    #[inline(always)]
    pub fn split_perception_memory(&mut self) -> (ComponentMut<'_, PerceptionMemory>, Option<&Stimulus>) {
        let EvalContext { components, row, core, dirty_rows, program, now, dispatch, .. } =
            &mut self.action.eval;
        (
            ComponentMut::new(&mut components.perception_memory, *row, core, dirty_rows, program, *now),
            dispatch.stimulus.as_ref(),
        )
    }
}

macro_rules! define_accessors {
    ($($_kind:ident { $($name:ident, $name_mut:ident: $type:ty;)* })*) => {
        /// The mutable view of each component.
        #[allow(dead_code)]
        impl NpcContext<'_> {
            $($(
                #[inline(always)]
                pub fn $name_mut(&mut self) -> ComponentMut<'_, $type> {
                    let npc = &mut self.action.eval;
                    ComponentMut::new(&mut npc.components.$name, npc.row, npc.core, &mut npc.dirty_rows, npc.program, npc.now)
                }
            )*)*
        }
    };
}

for_each_component!(define_accessors);

impl<'a> Deref for NpcContext<'a> {
    type Target = ActionContext<'a>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.action
    }
}

impl DerefMut for NpcContext<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.action
    }
}

impl<'a> Borrow<EvalContext<'a>> for NpcContext<'a> {
    #[inline(always)]
    fn borrow(&self) -> &EvalContext<'a> {
        &self.action.eval
    }
}

impl<'a> BorrowMut<EvalContext<'a>> for NpcContext<'a> {
    #[inline(always)]
    fn borrow_mut(&mut self) -> &mut EvalContext<'a> {
        &mut self.action.eval
    }
}
