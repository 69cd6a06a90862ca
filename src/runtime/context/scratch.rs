//! State that lasts for one update, and the buffers that updates reuse.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::api::{Handle, Value};
use crate::events::eval_log::EvalLog;
use crate::runtime::components::dependencies::Dependencies;
use crate::runtime::context::candidates::CandidateList;
use crate::runtime::context::outbox::CoalescedReports;
use crate::runtime::context::request_cache::RequestCache;
use crate::runtime::messages::stimulus::Stimulus;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::{BehaviorId, Name, TypeId};

/// Script and selection state that is discarded at the end of a wake.
#[derive(Default)]
pub(crate) struct WakeState {
    /// The running behavior must not continue in this wake.
    pub is_stalled: bool,
    /// A need changed, and no trace record has reported it yet.
    pub needs_changed: bool,

    /// The type requested by `<change_brain>`, applied at the next behavior selection.
    pub next_type: Option<TypeId>,
    pub operation_count: u32,
    /// The behavior whose pass took no time, if no other has started since (rule N8).
    pub instant_behavior: Option<BehaviorId>,
}

impl WakeState {
    pub fn reset_operation_count(&mut self) {
        self.operation_count = 0;
    }
}

/// The behaviors that have begun a pass in the current wake, each with the failure count of that pass.
#[derive(Default)]
pub(crate) struct StartedPasses(pub Vec<(BehaviorId, u8)>);

#[derive(Default)]
pub(crate) struct Dispatch {
    /// The perception being dispatched.
    pub stimulus: Option<Stimulus>,
    /// A perception was accepted since the last behavior selection.
    pub accepted: bool,
    /// Identifies the running operation of a reaction's body.
    pub site_key: Option<u64>,
    /// The sender of the outermost perception, if known.
    pub sender: Option<Handle>,
    /// The nesting depth of dispatches; 0 for the outermost.
    pub nesting: u8,
}

impl Dispatch {
    /// Returns the sender of the perception being dispatched.
    pub fn get_sender(&self) -> Option<Handle> {
        self.sender.filter(|_| self.nesting == 0)
    }
}

/// The state of expression evaluation.
#[derive(Default)]
pub(crate) struct EvalState {
    /// The candidate being tested, which expressions read as `it`.
    pub candidate: Option<PlaceValue>,
    /// The state read since this field was last cleared, excluding variable slots.
    pub dependencies: Dependencies,
    /// The number of frames visible to parameter lookup; `None` for all.
    pub depth: Option<usize>,
    /// True while the arguments of `observed(…)` are being evaluated.
    pub is_observing: bool,
}

/// Reusable buffers, which are empty between updates.
#[derive(Default)]
pub(crate) struct Scratch {
    /// A stack of free lists, because searches can nest.
    pub candidate_lists: Vec<CandidateList>,
    pub place_lists: Vec<Vec<PlaceValue>>,
    pub handles: Vec<Handle>,
    pub arguments: ArgumentPool,
    pub passes: StartedPasses,
    pub route_search: RouteSearch,
    pub updates: Vec<NpcUpdate>,
    pub coalesced_reports: CoalescedReports,
    pub request_cache: RequestCache,
    /// The values read by the last condition evaluated with logging.
    pub eval_log: EvalLog,
}

/// The argument lists passed to the game, oldest first. A list that the game has dropped is reused, so that a
/// steady-state tick allocates nothing.
#[derive(Default)]
pub(crate) struct ArgumentPool(pub VecDeque<Arc<Vec<(Name, Value)>>>);

impl ArgumentPool {
    pub fn take(&mut self) -> Arc<Vec<(Name, Value)>> {
        // A list that a pending command still references moves to the back.
        for _ in 0..self.0.len().min(8) {
            match self.0.pop_front_if(|oldest| Arc::get_mut(oldest).is_some()) {
                Some(free) => return free,
                None => self.0.rotate_left(1),
            }
        }
        Arc::default()
    }
}

/// The buffers of a search for a route.
#[derive(Default)]
pub(crate) struct RouteSearch {
    pub reached_from: FxHashMap<usize, usize>,
    pub open: BinaryHeap<Reverse<(u64, usize, usize)>>,
}

/// An NPC that has messages or is due in this tick.
#[derive(Clone, Copy)]
pub(crate) struct NpcUpdate {
    pub slot: u32,
    pub has_messages: bool,
    pub only_checks: bool,
}
