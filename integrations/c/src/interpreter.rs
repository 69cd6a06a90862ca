//! Creating, locking and destroying an interpreter, and its clock.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

use bumpalo::Bump;
use npctype::{Calendar, Clock, Command, Date, Interpreter};

use crate::errors::{Failure, Result, npctype_result, run_guarded};
use crate::ffi::{Handle, Out, Ptr, Raw, match_raw_enum};
use crate::library::npctype_library;
use crate::map::Map;
use crate::space::{Space, npctype_space, npctype_space_native, parse_duration};
use crate::threads::Threads;

/// Runs NPCs. Any thread can call it, one at a time.
pub struct npctype_interpreter(Mutex<State>);

pub struct State {
    pub npcs: Interpreter,
    pub space: Space,
    pub map: Arc<Map>,
    pub threads: Option<Arc<Threads>>,
    pub commands: Vec<Command>,
    pub arenas: ReturnArenas,
}

/// One arena for each exported function, with the data that it last returned to the game.
#[derive(Default)]
pub struct ReturnArenas(BTreeMap<&'static str, Bump>);

impl ReturnArenas {
    /// Clears and returns the arena of `function`, which invalidates its previous result. Call it after the last
    /// step that can fail.
    pub fn reset_arena(&mut self, function: &'static str) -> &Bump {
        let arena = self.0.entry(function).or_default();
        arena.reset();
        arena
    }
}

impl State {
    pub fn create_handle(
        npcs: Interpreter,
        space: Space,
        map: Arc<Map>,
        threads: Option<Arc<Threads>>,
    ) -> Handle<npctype_interpreter> {
        let state = Self { npcs, space, map, threads, commands: Vec::new(), arenas: ReturnArenas::default() };
        Handle::new(npctype_interpreter(Mutex::new(state)))
    }
}

fn busy_error() -> Failure {
    let message = "the interpreter is in another call: a callback or a second thread cannot use it";
    Failure::new(npctype_result::Busy, message)
}

impl Handle<npctype_interpreter> {
    /// Never blocks, since the lock may be held by this same thread, further up its stack.
    pub fn lock(&self) -> Result<MutexGuard<'_, State>> {
        self.get("npcs")?.0.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => busy_error(),
            TryLockError::Poisoned(_) => {
                Failure::new(npctype_result::Panic, "an earlier bug in npctype has broken this interpreter")
            }
        })
    }

    /// Runs the body of an exported function on the interpreter.
    pub fn call(self, body: impl FnOnce(&mut State) -> Result) -> npctype_result {
        run_guarded(|| body(&mut *self.lock()?))
    }
}

/// The settings of a new interpreter.
#[repr(C)]
pub struct npctype_interpreter_def {
    pub size: u32,
    /// 1 by default. With more, ticks run on a pool of this many threads, with the same result. The callbacks of
    /// `npctype_world` are then called concurrently.
    pub threads: u32,
    /// The same library, seed and calls give the same commands.
    pub seed: u64,
    pub space: npctype_space,
}

impl Default for npctype_interpreter_def {
    fn default() -> Self {
        Self { size: 0, threads: 1, seed: 0, space: npctype_space_native() }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_interpreter_def(def: Out<npctype_interpreter_def>, size: u32) {
    def.init(size);
}

/// Creates an interpreter with an empty world at time zero. The game must call `npctype_destroy` on it.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_create(
    library: Ptr<npctype_library>,
    def: Ptr<npctype_interpreter_def>,
    npcs: Out<Handle<npctype_interpreter>>,
) -> npctype_result {
    run_guarded(|| {
        let library = library.get("library")?;
        let def = def.read_def("def")?;
        let out = npcs.require_non_null("npcs")?;
        let space = Space::new(&def.space)?;
        let threads = (def.threads > 1).then(|| Threads::start(def.threads)).transpose()?;
        let npcs = Interpreter::new(library.library.clone(), def.seed);
        out.set(State::create_handle(npcs, space, Arc::default(), threads.map(Arc::new)));
        Ok(())
    })
}

/// Frees the interpreter and all data that it has returned, and joins its threads. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_destroy(npcs: Handle<npctype_interpreter>) -> npctype_result {
    run_guarded(|| {
        if npcs.get("npcs").is_ok_and(|npcs| matches!(npcs.0.try_lock(), Err(TryLockError::WouldBlock))) {
            return Err(busy_error());
        }
        npcs.destroy();
        Ok(())
    })
}

/// Returns the total time of all ticks.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_time(npcs: Handle<npctype_interpreter>, seconds: Out<f64>) -> npctype_result {
    npcs.call(|state| {
        seconds.require_non_null("seconds")?.set(state.npcs.time().as_secs_f64());
        Ok(())
    })
}

/// Cancels and fails any command that has no outcome after `seconds`. 0, the default, disables the timeout.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_command_timeout(
    npcs: Handle<npctype_interpreter>,
    seconds: f64,
) -> npctype_result {
    npcs.call(|state| {
        let timeout = parse_duration(seconds)?;
        state.npcs.set_command_timeout((!timeout.is_zero()).then_some(timeout));
        Ok(())
    })
}

/// How days make up months and years.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum npctype_calendar {
    /// Ten months of 32 days.
    TenMonths = 0,
    /// The Gregorian calendar.
    Gregorian = 1,
}

/// A minute of game time. Months and days count from 1.
#[repr(C)]
pub struct npctype_date {
    pub year: i32,
    pub month: u32,
    pub day: u32,
    pub hour: u32,
    pub minute: u32,
}

/// Sets the game clock. `minute_length` is the duration of a game minute in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_set_clock(
    npcs: Handle<npctype_interpreter>,
    calendar: Raw<npctype_calendar>,
    date: npctype_date,
    minute_length: f64,
) -> npctype_result {
    npcs.call(|state| {
        let calendar = match_raw_enum!(calendar, npctype_calendar {
            TenMonths => Calendar::TenMonths,
            Gregorian => Calendar::Gregorian,
        });
        let npctype_date { year, month, day, hour, minute } = date;
        let date = Date { year, month, day, hour, minute };
        let clock = Clock::new(calendar, date)
            .ok_or_else(|| Failure::invalid_argument(format!("the calendar has no {date}")))?;
        state.npcs.set_clock(clock.minute_length(parse_duration(minute_length)?));
        Ok(())
    })
}

/// Reads the game clock.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_date(
    npcs: Handle<npctype_interpreter>,
    date: Out<npctype_date>,
) -> npctype_result {
    npcs.call(|state| {
        let Date { year, month, day, hour, minute } = state.npcs.date();
        date.require_non_null("date")?.set(npctype_date { year, month, day, hour, minute });
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use npctype::Library;

    use super::*;
    use crate::errors::npctype_last_error;

    #[test]
    fn panic_returns_an_error_and_poisons_the_interpreter() {
        let space = Space::new(&npctype_space_native()).ok().unwrap();
        let npcs = State::create_handle(Interpreter::new(Library::shipped(), 0), space, Arc::default(), None);
        let result = run_guarded(|| npcs.lock().map(|_state| panic!("out of {}", "memory")));
        assert_eq!(result, npctype_result::Panic);
        assert_eq!(npctype_last_error().get("").ok(), Some("a bug in npctype: out of memory"));
        assert_eq!(run_guarded(|| npcs.lock().map(drop)), npctype_result::Panic);
        assert_eq!(npctype_destroy(npcs), npctype_result::Ok);
    }
}
