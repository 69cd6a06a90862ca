//! Times one condition in the interpreter and in evalexpr's own evaluator.
//!
//! The interpreter's time is that of a whole tick divided by its condition count, with no overhead subtracted.

use std::hint::black_box;
use std::time::{Duration, Instant};

use evalexpr::{ContextWithMutableVariables, HashMapContext, Value};
use npctype::{Body, EntityId, Interpreter, Library, Name, Perception, Spawn, World};

use crate::compute_median;

const CONDITION: &str = "0.3 * max_hp > hp and distance > 4";
/// These values make the first operand of `and` true and the second false, so both are always evaluated.
const VALUES: [(&str, f32); 3] = [("max_hp", 100.0), ("hp", 20.0), ("distance", 3.0)];
/// The number of copies of `CONDITION` that are joined by `or` in one reaction.
const COPY_COUNT: usize = 32;
const PERCEPTION_COUNT: usize = 4000;
const ROUND_COUNT: usize = 25;

struct StatWorld {
    hp: Name,
}

impl World for StatWorld {
    fn stat(&self, _: EntityId, name: &Name) -> Option<f32> {
        Some(if *name == self.hp { VALUES[1].1 } else { VALUES[0].1 })
    }
}

pub fn run() {
    let declarations: String =
        VALUES.iter().map(|(name, value)| format!(r#"<var name="{name}" value="{value}"/>"#)).collect();
    let [evalexpr_time, variable_time, stat_time] = time_contenders([
        Box::new(create_evalexpr_contender()),
        Box::new(create_interpreter_contender(&declarations)),
        Box::new(create_interpreter_contender("")),
    ]);
    println!("condition: `{CONDITION}`, in ns");
    println!("  evalexpr, on variables          {evalexpr_time:>7.1}");
    println!(
        "  npctype, on variables           {variable_time:>7.1}   {:.1}x as fast",
        evalexpr_time / variable_time
    );
    println!(
        "  npctype, asking the game for hp {stat_time:>7.1}   {:.1}x as fast",
        evalexpr_time / stat_time
    );
}

pub fn probe() -> f64 {
    time_contenders([Box::new(create_interpreter_contender(""))])[0]
}

fn time_contenders<const N: usize>(mut contenders: [Box<dyn FnMut()>; N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..ROUND_COUNT {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            let start_time = Instant::now();
            contender();
            times.push(start_time.elapsed().as_secs_f64() * 1e9 / (COPY_COUNT * PERCEPTION_COUNT) as f64);
        }
    }
    times.map(compute_median)
}

fn create_evalexpr_contender() -> impl FnMut() {
    let tree =
        evalexpr::build_operator_tree(&CONDITION.replace("and", "&&")).expect("the condition must parse");
    let mut context = HashMapContext::new();
    for (name, value) in VALUES {
        context.set_value(name.into(), Value::Float(value.into())).expect("the variable must be new");
    }
    move || {
        for _ in 0..COPY_COUNT * PERCEPTION_COUNT {
            assert_eq!(black_box(&tree).eval_boolean_with_context(&context), Ok(false));
        }
    }
}

fn create_interpreter_contender(declarations: &str) -> impl FnMut() + use<> {
    let condition = vec![CONDITION; COPY_COUNT].join(" or ");
    let xml = format!(
        r#"<npctype name="judge">{declarations}
             <react event="look" condition="{condition}"><emote cmd="accepted"/></react>
           </npctype>"#
    );
    let mut npcs = Interpreter::new(Library::parse("judge.xml", &xml).expect("the XML must load"), 1);
    let npc = npcs.spawn("judge", Spawn::new(1)).expect("the NPC must spawn");
    npcs.add(2, Body::player().at([VALUES[2].1, 0.0, 0.0])).expect("the id must be unused");
    let world = StatWorld { hp: "hp".into() };
    let mut commands = Vec::new();
    move || {
        for _ in 0..PERCEPTION_COUNT {
            npcs.perceive(npc, Perception::new("look").source(2))
                .expect("the message queue must have capacity");
        }
        npcs.tick(Duration::ZERO, &world, &mut commands);
        assert!(commands.is_empty() && npcs.trace().is_empty());
    }
}
