//! Compares the shipped Wanderer scenario with the need lists in the walkthrough of `docs/rules.md`.

use npctype::Happening;
use npctype::sandbox::{Options, Run, Scenario};

/// The running behavior, and the needs of `walk`, `turn`, `fight` and `chase`.
type NeedList = (String, [f64; 4]);

#[test]
fn the_wanderers_need_lists_are_the_walkthroughs_in_order() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/npctypes/scenarios/basics/wanderer.xml");
    let scenario = Scenario::load(path).unwrap();
    let mut run = Run::new(&scenario, &Options::default());
    let mut lists = Vec::<NeedList>::new();
    let mut running = String::new();
    while run.step() {
        for record in run.records() {
            if let Happening::Start { behavior, .. } = &record.happening {
                running = behavior.to_string();
            }
            if let Happening::Start { needs, .. } | Happening::Needs { needs, .. } = &record.happening {
                lists.push((running.clone(), std::array::from_fn(|index| needs[index].1)));
            }
        }
    }

    let list = |running: &str, turn, fight, chase| (running.into(), [50, turn, fight, chase].map(f64::from));
    let mut expected: Vec<NeedList> = vec![
        list("walk", 0, 0, 0),
        list("turn", 100, 0, 0),
        list("walk", 0, 0, 0),
        list("fight", 0, 150, 0),
        list("fight", 0, 160, 0),
        list("chase", 0, 160, 185),
        list("fight", 0, 160, 0),
    ];
    expected.extend((30..=150).rev().step_by(10).map(|fight| list("fight", 0, fight, 0)));
    expected.push(list("walk", 0, 20, 0));
    assert_eq!(lists, expected);

    let report = run.finish();
    assert!(report.failures().is_empty(), "{:?}", report.failures());
    insta::assert_snapshot!("wanderer", report.trace());
}
