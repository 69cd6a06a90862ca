//! What one update of one NPC borrows, and what it produces.
//!
//! There are three contexts, each of which dereferences to the one before: `EvalContext` only reads the NPC,
//! `ActionContext` also sends commands and queues effects, and `NpcContext` writes every component.

pub(crate) mod action_context;
pub(crate) mod candidates;
pub(crate) mod capture;
pub(crate) mod eval_context;
pub(crate) mod event_stream;
pub(crate) mod history;
pub(crate) mod npc_context;
pub(crate) mod outbox;
pub(crate) mod query_budget;
pub(crate) mod request_cache;
pub(crate) mod scratch;
pub(crate) mod shared_state;
