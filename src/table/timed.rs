//! Operations that can take time, other than `<wait>` and those that move the body.

use super::declare::{attributes, elements};
use super::spec::Rule::Clamped;
use super::spec::{Kind, optional};
use super::{
    Claim, ClaimOp, Custom, EnemyFilter, Expr, FAILURE, Facing, Flag, GUARD, Motion, Name, PlaceRef, Rotate,
    TargetSelector, Text,
};

elements! {
    enum Timed {
        "rotate" "Turns on the spot, the shorter way. It needs `type` or `to`."
        [Facing::ATTRIBUTES, Rotate::ATTRIBUTES, GUARD, FAILURE] => Rotate(rotate: Rotate)

        "animate" "Plays an animation until the game says that it has ended." [GUARD, FAILURE] => Animate {
            name: Text = "The animation.";
            toward: Option<PlaceRef> = "What it is aimed at.";
        }

        "watch" "Makes an entity the target and waits until it leaves; then fires `TYPE out of range`."
        [Watch::ATTRIBUTES, GUARD, FAILURE] => Watch(watch: Watch)

        "melee" "Fights the most hated, until another behavior takes over. Fires `target out of range`."
        [Melee::ATTRIBUTES, EnemyFilter::ATTRIBUTES, GUARD, FAILURE] => Melee(melee: Melee)

        "claim" "Takes an entity for this NPC alone in its group, giving up its last claim with that label. It waits one tick, and fails for all but the first."
        [
            Claim::ATTRIBUTES,
            ClaimOp::ATTRIBUTES,
            &[optional("event", Kind::Name, "It does not wait: this event comes instead, of type `won` or `lost`.")],
            GUARD,
            FAILURE,
        ] => Claim(claim: ClaimOp)
    } else {
        Motion(Motion),
        /// A declared operation that is timed or has a duration.
        Custom(Custom),
    }
}

attributes! {
    struct Watch {
        selector: TargetSelector = "Whom.", named "type";
        range: Expr = "Metres.", or "0";
        search_range: Expr = "Metres to search, for the nearest types.", or "2";
        invisible: bool = "The nearest types pick invisible entities too.", or "no";
        invincible: bool = "The nearest types pick invincible entities too.", or "no";
    }

    struct Melee {
        seek_range: Expr = "Metres within which enemies count.", or "0";
        melee_range: Expr = "Metres within which it attacks, from 0.5 to 3.", or "3", rule Clamped(0.5, 3.0);
        calm: Expr = "Fall of the need on each beat without an enemy in reach.", or "10";
        stay: Expr = "Seconds for which it keeps an enemy that it has turned to.", or "0";
        clear_line: bool = "An enemy behind a wall or glass counts as out of range.", or "no";
        stance: Name = "Passed to the game.", or "normal";
        attack_type: Option<Text> = "Passed to the game.";
        tribe: Flag = "Uses the whole group's hate.", or "no";
        filter: EnemyFilter;
    }
}
