//! The C interface of npctype. `include/npctype.h` and the C# declarations are generated from these
//! modules by `integrations/generator`, so their doc comments are written for C programmers.
//!
//! Every pointer from C arrives in one of the types of [`ffi`], which alone has `unsafe` code. The
//! exported functions are then safe Rust.

#![deny(clippy::undocumented_unsafe_blocks, unsafe_op_in_unsafe_fn)]
#![expect(non_camel_case_types, reason = "exported types have their C names")]

mod bodies;
mod commands;
mod errors;
mod ffi;
mod groups;
mod inspection;
mod interpreter;
mod library;
mod map;
mod npcs;
mod perceptions;
mod recording;
mod relationships;
mod saves;
mod space;
mod threads;
mod world;
