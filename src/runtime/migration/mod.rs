//! Maps saved state to another library, by name, and to another world, by handle, time and position.

pub(crate) mod layout;
pub(crate) mod remap;
