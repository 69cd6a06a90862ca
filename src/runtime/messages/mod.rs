//! Perceptions, and the queues in which they wait for the next tick.

pub(crate) mod inbox;
pub(crate) mod stimulus;
