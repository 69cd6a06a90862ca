//! The threads of an interpreter that ticks in parallel.

use std::thread::{self, JoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{Failure, Result, npctype_result};

const MAX_THREADS: u32 = 256;

pub struct Threads {
    pub pool: ThreadPool,
    /// Must be dropped after `pool`, whose drop tells the threads to stop.
    _join_guard: JoinGuard,
}

/// Joins the threads on drop, since an editor may unload this library right after it destroys the interpreter.
struct JoinGuard(Vec<JoinHandle<()>>);

impl Drop for JoinGuard {
    fn drop(&mut self) {
        for thread in self.0.drain(..) {
            let _ = thread.join();
        }
    }
}

impl Threads {
    pub fn start(count: u32) -> Result<Self> {
        if count > MAX_THREADS {
            return Err(Failure::invalid_argument(format!(
                "`threads` is {count}, and can be at most {MAX_THREADS}"
            )));
        }
        let mut join_guard = JoinGuard(Vec::new());
        let pool = ThreadPoolBuilder::new()
            .num_threads(count as usize)
            .spawn_handler(|worker| {
                join_guard.0.push(thread::Builder::new().name("npctype".into()).spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .map_err(|error| {
                Failure::new(npctype_result::System, format!("cannot start threads: {error}"))
            })?;
        Ok(Self { pool, _join_guard: join_guard })
    }
}
