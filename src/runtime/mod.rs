//! The simulation. It touches no XML, file, clock or terminal.
//!
//! Each module imports only those before it, which `tests/layers.rs` enforces:
//! 1. `builtin_names`, `storage` and `migration`: event constants, columns, and the mapping of saved state to a new world.
//! 2. `spatial`: bodies, and the indexes that find them.
//! 3. `messages`: perceptions and the inbox.
//! 4. `components`: one NPC's state, each part behind a view.
//! 5. `groups`: what NPCs share.
//! 6. `context`: the borrows of one update, its outbox and its event stream.
//! 7. `eval`: expressions, places and searches, which only read the NPC.
//! 8. `behavior`: selection, reactions, scripts, operations and senses.
//! 9. `tick`: all the state, the phases of a tick, and the life cycle of entities.
//! 10. `save`: saves, exports and reloads.

pub(crate) mod behavior;
pub(crate) mod builtin_names;
pub(crate) mod components;
pub(crate) mod context;
pub(crate) mod eval;
pub(crate) mod groups;
pub(crate) mod messages;
pub(crate) mod migration;
pub(crate) mod save;
pub(crate) mod spatial;
pub(crate) mod storage;
pub(crate) mod tick;
