//! Recordings and explanations.
//!
//! A recording holds the state of NPCs, not their inputs, so reading it runs no behavior and a later release
//! gives the same answers. The runtime writes rows and lines into a change buffer (see [`crate::events`]). The
//! [`Recorder`] encodes what has changed, and a [`Recording`] finds the rows of any moment again. [`explain`] builds an
//! explanation from rows, whether they come from a recording or from a live NPC, so the two cannot differ.

mod delta_encoder;
pub(crate) mod explain;
#[cfg(feature = "files")]
pub(crate) mod file;
#[cfg(feature = "cli")]
mod format_1;
pub(crate) mod outline;
pub(crate) mod paths;
pub(crate) mod reader;
mod recorded_files;
mod recorder;
mod ring_buffer;
mod row_cache;
mod sink;
mod source_selection;
pub(crate) mod type_info;
mod worker;

pub use explain::{
    BehaviorState, Cause, Claim, Condition, Ending, Explanation, MeterReading, Refusal, Rival, Stint,
    TriggerState, TriggerStatus, Variable,
};
pub use outline::Outline;
pub use reader::{Recording, RecordingError};
pub use recorder::Recorder;
pub use type_info::Sharing;
