//! The guard's decisions as a bonsai-bt tree, ticked in every frame. Its senses, hate and timers are those of the
//! hand-written guard, since a tree has none. It never finishes, so it needs no reset, but bonsai-bt's
//! nested memoryless nodes still allocate as they are ticked.

use bonsai_bt::Behavior::{Action, MemorylessSelector, MemorylessSequence};
use bonsai_bt::{ActionArgs, BT, Event, Status, UpdateArgs};

use super::handwritten::{Controller, GuardContext};

#[derive(Clone, Copy, Debug)]
enum Leaf {
    HasEnemy,
    CheckLeash,
    Continue,
    IsOutOfReach,
    ApproachEnemy,
    Attack,
    Patrol,
}

pub struct Tree(BT<Leaf, ()>);

impl Tree {
    pub fn new() -> Self {
        let approach_enemy =
            MemorylessSequence(vec![Action(Leaf::IsOutOfReach), Action(Leaf::ApproachEnemy)]);
        let attack = MemorylessSelector(vec![Action(Leaf::Continue), approach_enemy, Action(Leaf::Attack)]);
        let fight = MemorylessSequence(vec![Action(Leaf::HasEnemy), Action(Leaf::CheckLeash), attack]);
        Self(BT::new(MemorylessSelector(vec![fight, Action(Leaf::Patrol)]), ()))
    }
}

impl Controller for Tree {
    const POLLS: bool = true;

    fn decide(&mut self, context: &mut GuardContext) {
        let to_status = |is_true| if is_true { Status::Success } else { Status::Failure };
        self.0.tick(
            &Event::from(UpdateArgs { dt: 0.0 }),
            &mut |leaf: ActionArgs<Event, Leaf>, _: &mut ()| {
                match leaf.action {
                    Leaf::HasEnemy => return (to_status(context.has_enemy()), 0.0),
                    Leaf::CheckLeash => return (to_status(context.check_leash()), 0.0),
                    Leaf::IsOutOfReach => return (to_status(context.is_out_of_reach()), 0.0),
                    Leaf::Continue if !context.is_busy() => return (Status::Failure, 0.0),
                    Leaf::Continue => {}
                    Leaf::ApproachEnemy => context.approach_enemy(),
                    Leaf::Attack => context.attack(),
                    Leaf::Patrol => context.patrol(),
                }
                bonsai_bt::RUNNING
            },
        );
    }
}
