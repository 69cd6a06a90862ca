//! The built-in operations. Those that only ask the game for something are declared in a shipped file.
//!
//! The few that are declared here compile to several instructions, or to one of several.

use super::Kind::{Expression, Name, Text};
use super::{Children, ElementSpec, concat_specs, element, optional, required};
use crate::table::{Alternative, Block, Instant, MotionKind, OpKind, Timed};
pub(crate) use crate::table::{FAILURE, GUARD};

/// In the order of the reference page.
pub(crate) static ALL: &[&ElementSpec] = concat_specs![
    Block::ELEMENTS,
    &[&IF, &ELIF, &ELSE, &TRY, &CATCH, &CHOOSE, &CALL],
    OpKind::ELEMENTS,
    MotionKind::ELEMENTS,
    Timed::ELEMENTS,
    &[&SET, &VISIBLE, &INVISIBLE],
    Instant::ELEMENTS,
];

/// The names that an `<operation>` cannot have. The list never grows: a user's operation shadows any other
/// built-in one, so that adding a built-in breaks no file.
const RESERVED: &str = "param loop while if elif else try catch with call goto nop debug wait animate navigate \
    moveto chase wander movepath move circle rotate teleport vel_source look watch melee hate_list assess locate \
    copy_locate forget percept set feed set_buffer change_brain talk emote noise visible invisible claim release \
    mark bump visit tribe_home tribe_type memorize share_memories auto_memorize";

pub(crate) fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|reserved| reserved == name)
}

/// Returns the spec of each operation, followed by the specs of its child elements.
pub(crate) fn collect_specs() -> Vec<&'static ElementSpec> {
    ALL.iter().flat_map(|spec| spec.collect_descendants()).collect()
}

element!(CHOOSE "choose" "Runs one of its options, at random by weight, of those whose `when` holds. With none, it does nothing."
    [GUARD] Children::Of(&[&OPTION]));
element!(OPTION "option" "One choice." [Alternative::ATTRIBUTES] Children::Script);
element!(IF "if" "Runs its operations if a test holds. `<elif>` and `<else>` may follow it." [&[
    required("test", Expression, "The test."),
], GUARD] Children::Script);
element!(ELIF "elif" "Runs its operations if its test is the first to hold." [&[
    required("test", Expression, "The test."),
], GUARD] Children::Script);
element!(ELSE "else" "Runs its operations if no test before it held." [GUARD] Children::Script);
element!(TRY "try" "A failure in it ends only this block. `<catch>` may follow it." [GUARD] Children::Script);
element!(CATCH "catch" "Runs its operations if the `<try>` before it failed." [GUARD] Children::Script);
element!(CALL "call" "Runs a routine. Its parameters are given as further attributes." [&[
    required("routine", Name, "The routine."),
], GUARD]);
element!(SET "set" "Writes a variable or a meter." [&[
    required("name", Name, "The variable or meter."),
    optional("value", Expression, "A number."),
    optional("text", Text, "Text, for a text variable."),
]]);
element!(VISIBLE "visible" "Becomes visible." []);
element!(INVISIBLE "invisible" "Becomes invisible." []);
