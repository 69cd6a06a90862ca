//! The state of NPCs, one component to a file.
//!
//! A component is a struct of columns, with one row for each NPC of a page. Its methods are on the views of [`view`],
//! take plain values, and mark their own changes. [`list`] names every component.

pub(crate) mod active_op;
pub(crate) mod commands;
pub(crate) mod conditions;
pub(crate) mod delayed;
pub(crate) mod dependencies;
pub(crate) mod frames;
pub(crate) mod gaze;
pub(crate) mod habituation;
pub(crate) mod hate;
pub(crate) mod hate_list;
pub(crate) mod history;
pub(crate) mod list;
pub(crate) mod lod;
pub(crate) mod memories;
pub(crate) mod meter_state;
pub(crate) mod meters;
pub(crate) mod movement;
pub(crate) mod needs;
pub(crate) mod neighbors;
pub(crate) mod original_type;
pub(crate) mod pages;
pub(crate) mod perception_memory;
pub(crate) mod places;
pub(crate) mod query_history;
pub(crate) mod range_events;
pub(crate) mod reports;
pub(crate) mod result_cache;
pub(crate) mod routes;
pub(crate) mod script_position;
pub(crate) mod sense_schedule;
pub(crate) mod sensors;
pub(crate) mod texts;
pub(crate) mod timers;
pub(crate) mod tracking;
pub(crate) mod trails;
pub(crate) mod triggers;
pub(crate) mod variables;
pub(crate) mod view;
pub(crate) mod voice;
