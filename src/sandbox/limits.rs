//! The limits on the size of a run.

use std::time::Duration;

/// The maximum duration in seconds of a run, and of anything in it.
pub(crate) const MAX_SECONDS: f64 = 1e7;
pub(crate) const MIN_STEP_SECONDS: f64 = 0.001;
const MAX_STEPS: u128 = 20_000_000;
pub(crate) const MAX_ACTORS: u64 = 200_000;

/// Rounds to a microsecond, as the interpreter does, so that decimal fractions are exact.
pub(crate) fn seconds_to_duration(seconds: f64) -> Duration {
    Duration::from_micros((seconds.min(MAX_SECONDS) * 1e6).round() as u64)
}

/// Returns the reason if a run of `duration` would take more than `MAX_STEPS` steps.
pub(crate) fn check_step_count(duration: Duration, step: Duration) -> Option<String> {
    let step_count = duration.as_nanos() / step.as_nanos().max(1);
    (step_count > MAX_STEPS).then(|| format!("that makes {step_count} steps, and the limit is {MAX_STEPS}"))
}
