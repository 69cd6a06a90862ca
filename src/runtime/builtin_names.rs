//! The built-in event names and other names that the interpreter uses.

use std::sync::LazyLock;

use crate::table::{Event, Name};

macro_rules! events {
    ($($name:ident = $text:literal;)*) => {$(pub(crate) const $name: Event = Event::new($text);)*};
}

events! {
    DEATH = "death";
    TIME = "time";
    FAILED_TO_ATTACK = "failed to attack";
    TARGET_OUT_OF_RANGE = "target out of range";
    FAILED_ENDPOINT = "failed endpoint";
    COLLISION = "collision";
    OUT_OF_BOUNDS = "out of bounds";
    IN_BOUNDS = "in bounds";
    SPELL_SELF = "spell:self";
    SPELL_TARGET = "spell:target";
    SPELL_UNKNOWN = "spell:unknown";
    INVENTORY_ADDED = "inventory:added";
    LOCATION_SENSED = "location sensed";
    HOME_MOVED = "tribe:home moved";
    HOME_ENTERING = "tribe_home:entering";
    HOME_LEAVING = "tribe_home:living";
    HOME_ACTOR_ENTERED = "tribe_home:actor_entered";
    HOME_ACTOR_LEFT = "tribe_home:actor_left";
    NOTICED = "noticed";
    IDENTIFIED = "identified";
    SEEN = "seen";
    LOST = "lost";
    FADED = "faded";
    FORGOTTEN = "forgotten";
    SAFE_TARGET = "safe target";
    HEARD = "heard";
    SMELLED = "smelled";
    NEAR = "near";
    CLEAR = "clear";
    WATCHED = "watched";
    UNWATCHED = "unwatched";
}

macro_rules! range_events {
    ($subject:literal) => {
        [
            Event::new(concat!($subject, " anyrange")),
            Event::new(concat!($subject, " sensed")),
            Event::new(concat!($subject, " nearby")),
            Event::new(concat!($subject, " adjacent")),
        ]
    };
}

/// Ordered from the outermost range inward, as in [`RANGE_RADII`].
pub(crate) const PLAYER_RANGE_EVENTS: [Event; 4] = range_events!("player");
pub(crate) const OWNER_RANGE_EVENTS: [Event; 4] = range_events!("owner");
pub(crate) const ITEM_RANGE_EVENTS: [Event; 4] = range_events!("item");
pub(crate) const RANGE_RADII: [f32; 4] = [100.0, 30.0, 10.0, 4.0];

macro_rules! words {
    ($($word:ident)*) => {
        pub(crate) struct Words {
            $(pub $word: Name,)*
        }

        pub(crate) static WORDS: LazyLock<Words> =
            LazyLock::new(|| Words { $($word: Name::new(stringify!($word)),)* });
    };
}

words!(interest player npc corpse track none won lost seen chased race_size run_speed physical_level magical_level);
