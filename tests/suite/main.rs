//! The integration tests, in one binary because linking is slow.

mod api_misuse;
#[cfg(feature = "bevy")]
mod bevy;
#[cfg(feature = "cli")]
mod cli;
mod explanation;
mod game;
#[cfg(feature = "cli")]
mod horror;
mod language;
mod limits;
mod lints;
mod loading;
mod lod;
#[cfg(feature = "cli")]
mod lsp;
#[cfg(feature = "cli")]
mod manual;
#[cfg(feature = "cli")]
mod number_help;
#[cfg(feature = "cli")]
mod output_files;
#[cfg(feature = "sandbox")]
mod random_scenarios;
#[cfg(feature = "cli")]
mod recorded_sources;
mod recording;
mod relationships;
mod reload;
#[cfg(feature = "cli")]
mod replay;
mod rules;
#[cfg(feature = "cli")]
mod sandbox;
mod saves;
#[cfg(feature = "sandbox")]
mod scenarios;
#[cfg(feature = "cli")]
mod schemas;
#[cfg(feature = "sandbox")]
mod skipping;
mod timing;
#[cfg(feature = "sandbox")]
mod walkthrough;
#[cfg(feature = "cli")]
mod why;
mod world;
