//! A game in a house of three storeys, with landmass for its navmesh and parry3d for its rays.
//!
//! `world.rs` implements the interpreter's `World` queries, and `game.rs` executes its commands. Every game needs
//! those two. `level.rs` replaces a level editor, and `tests/` runs the scenes.

mod game;
mod level;
mod world;

pub use game::{Game, Hit};
pub use level::STOREY_HEIGHT;
pub use world::House;
