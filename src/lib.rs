//! NPC behavior written as XML.
//!
//! Load the designers' files into a [`Library`], and pass it to an [`Interpreter`]. Each frame, report what
//! moved and what NPCs perceive, call [`Interpreter::tick`], and execute the resulting [`Command`]s. The
//! interpreter queries geometry and lighting through [`World`].
//!
//! ```
//! use std::time::Duration;
//! use npctype::{Action, Interpreter, Library, OpenPlain, Perception, Spawn};
//!
//! let library = Library::parse("dog.xml", r#"
//!     <npctype name="Dog">
//!       <behavior name="doze" initial="10"><wait duration="60"/></behavior>
//!       <behavior name="bark"><talk text="Woof!" target="no"/></behavior>
//!       <react event="doorbell" behavior="bark"/>
//!     </npctype>"#)?;
//! let mut npcs = Interpreter::new(library, 42);
//! let dog = npcs.spawn("Dog", Spawn::new(1))?;
//!
//! let mut commands = Vec::new();
//! npcs.perceive(dog, Perception::new("doorbell"))?;
//! npcs.tick(Duration::from_millis(50), &OpenPlain, &mut commands);
//! assert!(matches!(&commands[0].action, Action::Say { text, .. } if *text == "Woof!"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Units are meters, seconds and degrees. Y is up; heading 0 faces -Z and 90 faces -X.
//!
//! A game should set `default-features = false`, which excludes the command line. The features `parallel`,
//! `files`, `sandbox` and `bevy` add a multithreaded tick, `Recorder::to_file`, a small game that runs scenario
//! files, and a Bevy plugin. The manual is in the package's `docs` directory; start with `embedding.md`.

#![deny(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]
// Some items, such as help texts, are used only by the command line, so dead code is detectable only with
// `cli`.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod api;
#[cfg(feature = "bevy")]
pub mod bevy;
mod cbor;
mod checksum;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod drift;
mod events;
mod expr;
mod geometry;
mod interpreter;
mod library;
mod lint;
mod load;
#[cfg(feature = "files")]
mod output_file;
mod recording;
mod runtime;
#[cfg(feature = "sandbox")]
pub mod sandbox;
mod spec;
mod syntax;
mod table;

pub use api::{
    Action, Arguments, Body, Budget, Calendar, Candidate, Change, Changes, Clock, Command, Date, Dropped,
    EntityId, Error, Failure, Fate, Gait, Gate, Glass, Happening, KnownPlace, Noise, NpcId, OpenPlain,
    Outcome, OwnerCommand, Perception, Query, Recipients, Record, Route, SenseShape, Sighting, Sightline,
    Sound, Spawn, Status, Strike, Ticket, Value, Verdict, Vote, Waypoint, World,
};
/// A position or a direction. It converts to and from `[f32; 3]`, for games on another version of glam.
#[doc(no_inline)]
pub use glam::Vec3;
pub use interpreter::{GroupMut, GroupView, Interpreter, NpcMut, NpcView};
pub use library::{Library, LibraryBuilder};
pub use load::LoadError;
pub use recording::{
    BehaviorState, Cause, Claim, Condition, Ending, Explanation, MeterReading, Outline, Recorder, Recording,
    RecordingError, Refusal, Rival, Sharing, Stint, TriggerState, TriggerStatus, Variable,
};
pub use runtime::save::SaveError;
pub use syntax::{Diagnostic, Severity, SourceLocation};
pub use table::{Event, Medium, Name, SenseKind, SpeechStyle, WaypointFlag};

/// Runs the examples of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/world.md")]
#[doc = include_str!("../docs/zones.md")]
#[doc = include_str!("../docs/recordings.md")]
#[doc = include_str!("../docs/shipping.md")]
struct Manual;
