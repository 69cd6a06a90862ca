//! A small game that runs scenario files. It drives the interpreter through the same API as any game.
//!
//! ```
//! use npctype::sandbox::{Format, Options, Run, Scenario};
//!
//! let scenario = Scenario::parse("nap.xml", r#"
//!     <scenario duration="3">
//!       <npctype name="Cat"><behavior name="nap" initial="1"><wait duration="60"/></behavior></npctype>
//!       <npc id="tom" type="Cat"/>
//!       <at time="2"><expect npc="tom" running="nap"/></at>
//!     </scenario>"#)?;
//! let mut run = Run::new(&scenario, &Options::default().format(Format::Text));
//! while run.step() {}
//! let report = run.finish();
//! assert!(report.failures().is_empty());
//! assert_eq!(report.trace(), "   0.00 tom start nap [nap=1]\n");
//! # Ok::<(), npctype::LoadError>(())
//! ```

mod assertions;
#[cfg(feature = "cli")]
pub(crate) mod coverage;
mod execute;
mod game;
pub(crate) mod limits;
pub(crate) mod read;
mod recording;
mod run;
mod save;
mod scenario;
mod summary;
mod timeline;
pub(crate) mod trace;
pub(crate) mod world;

pub use run::{Format, Options, Report, Run};
#[cfg(feature = "cli")]
pub(crate) use save::MAGIC as SAVE_MAGIC;
pub use save::ResumeError;
pub use scenario::Scenario;
pub use summary::{Summary, Timings};
