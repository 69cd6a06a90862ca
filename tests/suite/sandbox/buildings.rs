//! Random buildings, in which every storey can be reached.

use std::fmt::Write;

use npctype::sandbox::{Format, Options, Run, Scenario};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A wall across a storey: half its X coordinate, and whether its gap is at the north end.
type Partition = (i8, bool);

#[derive(Debug)]
struct Building {
    storey_height: f32,
    /// For each storey, its partitions and which way its ramp runs.
    storeys: Vec<(Vec<Partition>, bool)>,
    /// The height of a raised strip that crosses each floor.
    step: f32,
    step_seconds: f32,
    flies: bool,
}

impl Building {
    /// Builds a scenario in which the follower starts on the lowest storey and its owner walks on the highest. At 80
    /// s the owner moves to the lowest.
    fn to_xml(&self) -> String {
        let Self { storey_height: height, step_seconds, flies, .. } = *self;
        let top = height * (self.storeys.len() - 1) as f32;
        let mut xml = format!(
            r#"<scenario duration="160" step="{step_seconds}"><bounds from="-12,0,-12" to="12,0,12"/>
            <npctype name="Follower" flies="{flies}">
              <behavior name="follow" initial="1" loop="yes"><navigate to="owner" vel="4"/><wait duration="0.5"/></behavior>
            </npctype>
            <player id="p" pos="-11,{top},0"/><npc id="n" type="Follower" owner="p" pos="11,0,0"/>
            <at time="0"><walk entity="p" via="-11,{top},1" to="-11,{top},-1" loop="yes" speed="2"/></at>
            <eventually npc="n" to="80" near="p"/>
            <at time="80"><place entity="p" pos="11,0,0"/></at>
            <at time="160"><expect npc="n" near="p"/></at>
            <never fail="*"/><never fault="*"/>"#
        );
        for (storey, (partitions, eastward)) in self.storeys.iter().enumerate() {
            let y = height * storey as f32;
            for (from, to, y) in [(-12, 3, y), (3, 5, y + self.step), (5, 12, y)] {
                _ = write!(xml, r#"<floor from="-12,{y},{from}" to="12,{y},{to}"/>"#);
            }
            for &(x, gap_is_north) in partitions {
                let x = x * 2;
                let (from, to) = if gap_is_north { (-10, 6) } else { (-13, 1) };
                _ = write!(xml, r#"<wall from="{x},{y},{from}" to="{x},{y},{to}" height="{height}"/>"#);
            }
            if y < top {
                let ramp_start_x = if *eastward { -4 } else { 4 };
                let z = 8 + storey % 2 * 3;
                _ = write!(
                    xml,
                    r#"<ramp from="{ramp_start_x},{y},{z}" to="{},{},{z}" width="1.5"/>"#,
                    -ramp_start_x,
                    y + height
                );
            }
        }
        xml + "</scenario>"
    }
}

fn generate_building() -> impl Strategy<Value = Building> {
    let storey = (prop::collection::vec((-4..5_i8, any::<bool>()), 0..4), any::<bool>());
    let choose_from = |values: [f32; 3]| (0..3_usize).prop_map(move |index| values[index]);
    let parts =
        (choose_from([2.5, 3.0, 6.0]), prop::collection::vec(storey, 2..5), choose_from([0.0, 0.2, 0.45]));
    (parts, choose_from([0.05, 0.2, 1.0]), any::<bool>()).prop_map(
        |((storey_height, storeys, step), step_seconds, flies)| Building {
            storey_height,
            storeys,
            step,
            step_seconds,
            flies,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(20) })]

    #[test]
    fn a_follower_climbs_to_the_top_and_comes_down_again(building in generate_building()) {
        let scenario = Scenario::parse("building.xml", &building.to_xml()).unwrap();
        let mut run = Run::new(&scenario, &Options::default().format(Format::Summary));
        while run.step() {}
        let report = run.finish();
        prop_assert!(report.failures().is_empty(), "{}\n{}", report.failures()[0].message(), building.to_xml());
    }
}
