//! `<assess>`: compares the levels of the NPC and its target.

use crate::runtime::behavior::delayed;
use crate::runtime::builtin_names::WORDS;
use crate::runtime::components::delayed::DelayedPerception;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::eval::{self, expand, perception};
use crate::runtime::messages::stimulus::Stimulus;
use crate::table::{Audience, Event, Name, Text};

const ASSESSMENTS: [Event; 7] = [
    Event::new("assess extremely weaker"),
    Event::new("assess much weaker"),
    Event::new("assess weaker"),
    Event::new("assess equal"),
    Event::new("assess stronger"),
    Event::new("assess much stronger"),
    Event::new("assess extremely stronger"),
];

pub(crate) fn run_assess(npc: &mut ActionContext, kinds: [&Option<Text>; 3]) {
    let Some((target, target_place)) =
        perception::get_target(npc).and_then(|target| Some((target, npc.get_entity_place(target)?)))
    else {
        return;
    };
    let get_assessment_index = |stat_name: &Name| {
        let get_level = |entity| eval::get_stat(npc, entity, stat_name).unwrap_or(3.0).clamp(0.0, 6.0) as i32;
        (3 + get_level(target) - get_level(npc.handle)).clamp(0, 6) as usize
    };
    let physical = get_assessment_index(&WORDS.physical_level);
    let magical = get_assessment_index(&WORDS.magical_level);
    let time = npc.now.next_multiple(npc.get_beat_interval());
    for (index, kind) in [physical, magical, (physical + magical) / 2].into_iter().zip(kinds) {
        let stimulus = Stimulus {
            kind: expand::expand_optional(npc, kind.as_ref()),
            ..Stimulus::from_place(ASSESSMENTS[index], &target_place)
        };
        delayed::add_perception(
            npc,
            DelayedPerception { time, stimulus, audience: Audience::Sender, range: 0.0 },
        );
    }
}
