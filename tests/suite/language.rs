//! Tests of language features that only the API can observe. The others are in `tests/scenarios`.

mod clock;
mod factions;
mod operations;
mod perceptions;
mod queries;
mod triggers;

use std::time::Duration;

use npctype::{Action, Command, Interpreter, Library, NpcId, OpenPlain, Spawn};

/// Creates an interpreter whose library has `types`.
fn create_interpreter(types: &str) -> Interpreter {
    let library = Library::parse("test.xml", &format!("<npctypes>{types}</npctypes>"));
    Interpreter::new(library.unwrap_or_else(|error| panic!("{error}")), 1)
}

fn spawn(npcs: &mut Interpreter, entity: u64) -> NpcId {
    npcs.spawn("T", Spawn::new(entity)).unwrap()
}

fn tick(npcs: &mut Interpreter, seconds: f64) -> Vec<Command> {
    let mut commands = Vec::new();
    npcs.tick(Duration::from_secs_f64(seconds), &OpenPlain, &mut commands);
    commands
}

/// Ticks by `seconds`, and returns the text of each `Say` command.
fn tick_and_get_speech(npcs: &mut Interpreter, seconds: f64) -> Vec<String> {
    let get_speech = |command: Command| match command.action {
        Action::Say { text, .. } => Some(text.to_string()),
        _ => None,
    };
    tick(npcs, seconds).into_iter().filter_map(get_speech).collect()
}
