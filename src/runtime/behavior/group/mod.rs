//! The operations that write to a group or to the director. Their effects apply when the tick ends.

pub(crate) mod claims;
pub(crate) mod interest;
pub(crate) mod meters;
pub(crate) mod relationships;
pub(crate) mod slots;
