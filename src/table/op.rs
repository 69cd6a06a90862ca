//! Scripts and their blocks. A script is a flat list of operations, and completes after the last one.

use super::declare::{attributes, compiled, elements, impl_no_operands};
use super::spec::Children::Script;
use super::spec::Kind::Keyword;
use super::spec::Rule::{Clamped, GameTime, UpTo};
use super::{
    BehaviorId, Claim, Expr, FAILURE, GUARD, Instant, Name, Pc, PlaceRef, RoutineId, Text, Timed, VarId,
};
use crate::syntax::Span;

#[derive(Clone, Debug)]
pub(crate) struct Op {
    pub kind: OpKind,
    /// The element's name in its start tag.
    pub span: Span,
    pub failure: Option<Name>,
}

// The operations of a script are visited one by one, through their `kind`.
impl_no_operands!(Op);

elements! {
    enum OpKind {
        "goto" "Completes this behavior and starts another, whatever its rank." []
        => Goto(behavior: BehaviorId = "The behavior.")

        "wait" "Lets time pass." [GUARD, FAILURE] => Wait {
            duration: Expr = "Seconds, or `H:M` of game time.", rule GameTime;
            random: Option<Expr> = "Up to this many seconds more.", rule Clamped(0.0, f64::INFINITY);
            anim: Option<Text> = "The animation to play meanwhile.";
        }
    } else {
        /// Opens a block, which the `End` at `end` closes.
        Open { block: Box<Block>, end: Pc },
        /// Closes the innermost block.
        End,
        /// `<if>` and `<elif>`: continues if `test` is true, or else jumps to `otherwise`. Jumps are always
        /// forward.
        Branch { test: Expr, otherwise: Pc },
        Jump(Pc),
        /// `<choose>`: jumps to one of `options`, or to `otherwise` if none is enabled.
        Choose { options: Vec<Alternative>, otherwise: Pc },
        /// One argument for each parameter, in their order.
        Call { routine: RoutineId, args: Vec<Argument> },
        Timed(Box<Timed>),
        Instant(Box<Instant>),
    }
}

elements! {
    enum Block {
        "loop" "Repeats its operations." [GUARD] holds (Script) => Loop {
            iterations: Expr = "How many times, at least once; negative is without end.", or "-1";
        }
        "while" "Repeats its operations while a test holds." [GUARD] holds (Script) => While {
            test: Expr = "Checked before each round.";
        }
        "with" "Sets a variable while its operations run, and puts it back on any exit or interruption."
        [GUARD] holds (Script) => With {
            var: VarId = "One of the NPC's own number variables.", named "name";
            value: Expr = "Its value meanwhile.";
        }
        "using" "Takes one of an entity's slots while its operations run, and gives it back on any exit or interruption. It waits one tick, and fails if none is free."
        [Claim::ATTRIBUTES, Using::ATTRIBUTES, GUARD, FAILURE] holds (Script) => Using(using: Using)
    } else {
        /// A failure jumps to `recover`. With a `<catch>`, `End` is followed by a `Jump` over it.
        Try { recover: Pc },
        /// Wraps any block, call or timed operation that has `timeout` or `until`.
        Guard { timeout: Option<Expr>, until: Option<Expr> },
    }
}

attributes! {
    struct Using {
        claim: Claim;
        slots: Expr = "How many can use it at a time.", or "1", rule UpTo(f64::INFINITY);
        is_world_scope: Option<bool> = "Who competes for the slots. If left out, the group, or the world for an NPC with none.",
            named "scope", kind Keyword(&["group", "world"]);
    }

    /// `<option>`.
    struct Alternative {
        weight: Expr = "Its share of the chance.", or "1", rule UpTo(f64::INFINITY);
        when: Option<Expr> = "It can be taken only while this holds.";
        start: Pc;
    }
}

compiled! {
    enum Argument {
        Number(Expr),
        Place(PlaceRef),
    }
}
