//! The output of a recorded NPC, in the form in which it leaves the runtime.
//!
//! An update writes [`rows`] of state and [`line`]s of its trace into a [`change_buffer`]. The recorder and `explain`
//! read that buffer, so the runtime depends on neither.

pub(crate) mod change_buffer;
pub(crate) mod eval_log;
pub(crate) mod format;
pub(crate) mod line;
pub(crate) mod rows;
pub(crate) mod wire;
