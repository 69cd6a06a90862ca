//! Counts and timings of a run.

use std::fmt;
use std::time::Duration;

use super::trace::{ACTIONS, Number};

/// Each power of two is divided into 2^6 buckets, so a bucket spans at most 1/64 of its value.
const PRECISION_BITS: u32 = 6;

/// A histogram of the time that a phase took in each step. Its size does not grow with the run.
#[derive(Clone, Debug, Default)]
pub struct Timings {
    buckets: Vec<u64>,
    total: Duration,
}

impl Timings {
    pub(super) fn add_sample(&mut self, time: Duration) {
        let nanos = u64::try_from(time.as_nanos()).unwrap_or(u64::MAX);
        let shift = nanos.max(1).ilog2().saturating_sub(PRECISION_BITS);
        let bucket = ((shift as usize) << PRECISION_BITS) + (nanos >> shift) as usize;
        if self.buckets.len() <= bucket {
            self.buckets.resize(bucket + 1, 0);
        }
        self.buckets[bucket] += 1;
        self.total += time;
    }

    /// Returns the time that `percent` percent of the steps stayed within, accurate to 2%. 50 gives the
    /// median.
    pub fn percentile(&self, percent: f64) -> Duration {
        let rank =
            (self.buckets.iter().sum::<u64>() as f64 * percent.min(100.0) / 100.0).ceil().max(1.0) as u64;
        let mut cumulative_count = 0;
        let bucket = self.buckets.iter().position(|count| {
            cumulative_count += count;
            cumulative_count >= rank
        });
        bucket.map_or(Duration::ZERO, |bucket| {
            let shift = (bucket >> PRECISION_BITS).saturating_sub(1);
            Duration::from_nanos(((bucket - (shift << PRECISION_BITS)) as u64) << shift)
        })
    }

    /// The sum over all steps.
    pub fn total(&self) -> Duration {
        self.total
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let median = self.percentile(50.0);
        let p99 = self.percentile(99.0);
        write!(f, "median {median:.1?}, 99th percentile {p99:.1?}, total {:.1?}", self.total)
    }
}

/// The counts and timings of a run. It displays as `npctype run --format summary` does.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(super) played: Duration,
    pub(super) npcs: usize,
    pub(super) ticks: u64,
    /// For each of [`ACTIONS`].
    pub(super) commands: [u64; ACTIONS.len()],
    pub(super) deaths: u64,
    pub(crate) faults: u64,
    pub(super) interpreter: Timings,
    pub(super) sandbox: Timings,
}

impl Summary {
    /// The number of ticks of nonzero duration.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The number of commands that NPCs issued.
    pub fn commands(&self) -> u64 {
        self.commands.iter().sum()
    }

    /// The number of faults that scripts recorded.
    pub fn faults(&self) -> u64 {
        self.faults
    }

    /// The time of each tick of the interpreter, including its world queries.
    pub fn interpreter(&self) -> &Timings {
        &self.interpreter
    }

    /// The rest of each step: pathfinding, movement, and sending the results to the interpreter.
    pub fn sandbox(&self) -> &Timings {
        &self.sandbox
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "played       {} s in {} ticks", Number(self.played.as_secs_f64()), self.ticks)?;
        writeln!(f, "npcs         {}", self.npcs)?;
        writeln!(f, "commands     {}", self.commands())?;
        for (action, count) in ACTIONS.iter().zip(self.commands).filter(|&(_, count)| count > 0) {
            writeln!(f, "  {action:10} {count}")?;
        }
        writeln!(f, "deaths       {}", self.deaths)?;
        writeln!(f, "faults       {}", self.faults)?;
        writeln!(f, "time for each tick")?;
        writeln!(f, "  interpreter  {}", self.interpreter)?;
        writeln!(f, "  sandbox      {}", self.sandbox)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_right_to_two_percent() {
        let mut timings = Timings::default();
        for micros in 1..=1000 {
            timings.add_sample(Duration::from_micros(micros));
        }
        for (percent, micros) in [(0.0, 1.0), (50.0, 500.0), (99.0, 990.0), (100.0, 1000.0)] {
            let ratio = timings.percentile(percent).as_secs_f64() * 1e6 / micros;
            assert!((0.98..=1.0).contains(&ratio), "{percent}: {ratio}");
        }
    }
}
