//! The measurements in `docs/performance.md`. Name workloads to run only those: `cargo bench -- wanderer`.
//! `cargo bench -- baseline --against COMMIT` compares with any commit; the default is the last release.
//! `instructions` runs only when it is named.
//!
//! The results that matter are ratios, so the implementations are interleaved within one run, on the same input.

mod baseline;
mod condition;
mod copies;
mod guard;
mod instructions;
mod memory;
mod probes;
#[cfg(feature = "cli")]
mod recording;
mod scaling;
mod schedules;
mod wanderer;
mod world;

use probes::compute_median;

fn main() {
    if probes::run_requested_probe() || instructions::run_requested_workload() {
        return;
    }
    let baseline_commit = baseline::get_commit();
    let requested: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-') && *argument != baseline_commit)
        .collect();
    let workloads: [(&str, fn()); _] = [
        ("guard", guard::run),
        ("wanderer", wanderer::run),
        ("condition", condition::run),
        ("schedules", schedules::run),
        ("world", world::run),
        ("scaling", scaling::run),
        ("memory", memory::run),
        ("copies", copies::run),
        ("baseline", baseline::run),
        #[cfg(feature = "cli")]
        ("recording", recording::run),
    ];
    for (name, run) in workloads {
        if requested.is_empty() || requested.iter().any(|argument| argument == name) {
            run();
        }
    }
    if requested.iter().any(|argument| argument == "instructions") {
        instructions::run();
    }
}
