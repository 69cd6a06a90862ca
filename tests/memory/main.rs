//! Tests of memory use. They replace the allocator, so they have a binary of their own, and they need a
//! release build: `cargo test --release --test memory -- --ignored --nocapture`. Times are only printed;
//! `benches/speed/instructions.rs` checks how loading scales.

mod files;
#[allow(dead_code)]
#[path = "../suite/game.rs"]
mod game;
mod soak;
