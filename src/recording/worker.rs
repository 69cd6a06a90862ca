//! Runs jobs on a [`RecorderOutput`]: immediately, or through a queue that a background thread drains.
//!
//! Any thread that locks the output first drains the queue. So the result is the same with a thread as without, and
//! a thread that falls behind slows the game down and loses nothing.

use std::collections::VecDeque;
use std::io;
use std::ops::RangeInclusive;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::sink::{Job, RecorderOutput};
use crate::events::change_buffer::ChangeBuffer;
use crate::table::Time;

/// The queue length at which the submitting thread drains the queue itself. A tick submits about five jobs.
const MAX_JOBS: usize = 128;
/// Waking the thread costs a system call, so it polls, and adapts its interval to find about this many jobs.
const TARGET_JOBS_PER_POLL: usize = 20;
const POLL_INTERVALS: RangeInclusive<Duration> = Duration::from_micros(500)..=Duration::from_millis(100);

pub(super) struct Worker {
    shared: Arc<WorkerState>,
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
}

struct WorkerState {
    output: Mutex<RecorderOutput>,
    queue: Mutex<JobQueue>,
    failure: OnceLock<io::Error>,
}

#[derive(Default)]
struct JobQueue {
    jobs: VecDeque<Job>,
    /// Cleared buffers whose allocations can be reused.
    spare_buffers: Vec<ChangeBuffer>,
}

/// Ignores poisoning: only the game's writer can panic under a lock, and that corrupts only its own file.
fn lock_mutex<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl WorkerState {
    fn drain_queue(&self) -> MutexGuard<'_, RecorderOutput> {
        let mut output = lock_mutex(&self.output);
        // The closure releases the queue's lock before the job runs.
        let pop_job = || lock_mutex(&self.queue).jobs.pop_front();
        while let Some(mut job) = pop_job() {
            if let Err(error) = output.run_job(&mut job) {
                _ = self.failure.set(error);
            }
            if let Job::WriteBuffer(changes, _) = job {
                lock_mutex(&self.queue).spare_buffers.push(changes);
            }
        }
        output
    }
}

impl Worker {
    pub fn new(output: RecorderOutput) -> Self {
        let shared =
            WorkerState { output: Mutex::new(output), queue: Mutex::default(), failure: OnceLock::new() };
        Self { shared: Arc::new(shared), thread: None }
    }

    /// Starts the background thread. If spawning fails, jobs continue to run on the calling thread.
    pub fn start_thread(&mut self) {
        let shared = self.shared.clone();
        let (wake_sender, wake_receiver) = mpsc::sync_channel(1);
        let run_worker = move || {
            let mut poll_interval = *POLL_INTERVALS.start();
            while wake_receiver.recv_timeout(poll_interval) != Err(RecvTimeoutError::Disconnected) {
                let is_behind = lock_mutex(&shared.queue).jobs.len() > TARGET_JOBS_PER_POLL;
                poll_interval = if is_behind { poll_interval / 2 } else { poll_interval * 2 }
                    .clamp(*POLL_INTERVALS.start(), *POLL_INTERVALS.end());
                drop(shared.drain_queue());
            }
        };
        let spawn_thread = || {
            Some((
                wake_sender,
                thread::Builder::new().name("npctype recorder".into()).spawn(run_worker).ok()?,
            ))
        };
        self.thread = self.thread.take().or_else(spawn_thread);
    }

    pub fn submit_job(&self, job: Job) {
        let job_count = {
            let mut queue = lock_mutex(&self.shared.queue);
            queue.jobs.push_back(job);
            queue.jobs.len()
        };
        match &self.thread {
            Some((wake_sender, _)) if job_count == MAX_JOBS / 2 => _ = wake_sender.try_send(()),
            Some(_) if job_count < MAX_JOBS => {}
            _ => drop(self.lock_output()),
        }
    }

    /// Encodes or queues `changes`, and leaves an empty buffer in its place.
    pub fn write_buffer(&self, changes: &mut ChangeBuffer, earliest: Time) {
        match self.thread {
            _ if changes.is_empty() => {}
            None => self.lock_output().encoder.encode_buffer(changes, earliest),
            Some(_) => {
                let spare = lock_mutex(&self.shared.queue).spare_buffers.pop().unwrap_or_default();
                self.submit_job(Job::WriteBuffer(std::mem::replace(changes, spare), earliest));
            }
        }
    }

    /// Locks the output after running every queued job.
    pub fn lock_output(&self) -> MutexGuard<'_, RecorderOutput> {
        self.shared.drain_queue()
    }

    pub fn failure(&self) -> Option<&io::Error> {
        self.shared.failure.get()
    }

    /// Joins the thread, writes the remaining data, and returns the first error.
    pub fn close(&mut self) -> io::Result<()> {
        let join_result = self.thread.take().map(|(_, thread)| thread).map_or(Ok(()), JoinHandle::join);
        self.submit_job(Job::Finish);
        let failure = Arc::get_mut(&mut self.shared).and_then(|state| state.failure.take());
        failure.map_or(join_result.map_err(|_| io::Error::other("the recording's writer panicked")), Err)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.close();
    }
}
