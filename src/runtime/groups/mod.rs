//! The state that the members of a group, or all NPCs, share.

pub(crate) mod claims;
pub(crate) mod homes;
pub(crate) mod interest;
pub(crate) mod membership;
pub(crate) mod memory;
pub(crate) mod named_table;
pub(crate) mod shared_meter;
pub(crate) mod slots;
pub(crate) mod variables;
