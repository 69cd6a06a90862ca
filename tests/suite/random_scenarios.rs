//! Tests every shipped type against random players on random maps. Each seed generates a scenario with its own
//! expectations, and a failing one is written to a file for `npctype run`.
//!
//! `NPCTYPE_PLAYS=0..2000` selects the seeds. `NPCTYPE_PLAYS_TO=DIRECTORY` writes the scenarios there without running
//! them.

mod generator;
mod map;
mod type_profiles;

use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

use npctype::sandbox::{Format, Options, Run, Scenario};
use rand_core::RngCore;
use rand_pcg::Pcg32;

struct Rng(Pcg32);

impl Rng {
    fn gen_index(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn gen_one_in(&mut self, count: usize) -> bool {
        self.gen_index(count) == 0
    }

    fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.gen_index(items.len())]
    }

    /// Returns a value from `low` to `high`, rounded to two decimals to keep the XML short.
    fn gen_range(&mut self, low: f64, high: f64) -> f64 {
        ((low + (high - low) * self.gen_index(1001) as f64 / 1000.0) * 100.0).round() / 100.0
    }
}

fn get_seeds(type_count: usize) -> Range<usize> {
    let Ok(range) = env::var("NPCTYPE_PLAYS") else { return 0..type_count };
    let (from, to) = range.split_once("..").expect("NPCTYPE_PLAYS is a range, such as 0..2000");
    from.parse().unwrap()..to.parse().unwrap()
}

#[test]
fn the_shipped_types_pass_random_scenarios() {
    let profiles = type_profiles::load_profiles();
    let export_directory = env::var_os("NPCTYPE_PLAYS_TO").map(PathBuf::from);
    let output_directory = export_directory.clone().unwrap_or_else(|| env!("CARGO_TARGET_TMPDIR").into());
    let mut failed_paths = Vec::new();
    for seed in get_seeds(profiles.len()) {
        let xml = generator::generate_scenario(seed, &profiles);
        let path = output_directory.join(format!("play-{seed}.xml"));
        if export_directory.is_none() {
            let scenario = Scenario::parse(&path, &xml).unwrap_or_else(|error| panic!("{error}"));
            let mut run = Run::new(&scenario, &Options::default().format(Format::Summary));
            while run.step() {}
            let report = run.finish();
            if report.failures().is_empty() {
                continue;
            }
            for failure in report.failures() {
                println!("{}", failure.render(false));
            }
            failed_paths.push(path.clone());
        }
        fs::create_dir_all(&output_directory).unwrap();
        fs::write(path, xml).unwrap();
    }
    assert!(failed_paths.is_empty(), "{} scenarios failed: {failed_paths:#?}", failed_paths.len());
}
