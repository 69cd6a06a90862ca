//! The recent past of an NPC, for `explain`. It is kept only while the NPC is traced or recorded.

pub(crate) mod behaviors;
pub(crate) mod conditions;
pub(crate) mod queries;
pub(crate) mod rejections;
