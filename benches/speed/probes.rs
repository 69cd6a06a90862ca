//! Single measurements that compile at any commit, because they use only the API of the first release.

use crate::{condition, schedules, wanderer, world};

/// Returns a time, so lower is better.
type Probe = fn() -> f64;

pub const ALL: [(&str, Probe); 5] = [
    ("world", world::probe),
    ("calm", || wanderer::probe(wanderer::CALM_PERCENT)),
    ("busy", || wanderer::probe(wanderer::BUSY_PERCENT)),
    ("condition", condition::probe),
    ("schedules", schedules::probe),
];

/// Prints the result of the probe that `--probe NAME` selects. Returns false if the flag is absent.
pub fn run_requested_probe() -> bool {
    let requested_name = get_flag_value("--probe");
    let probe = ALL.iter().find(|(name, _)| Some(*name) == requested_name.as_deref());
    let Some((_, probe)) = probe else { return false };
    println!("{}", probe());
    true
}

pub fn get_flag_value(name: &str) -> Option<String> {
    std::env::args().skip_while(|argument| argument != name).nth(1)
}

pub fn compute_median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
