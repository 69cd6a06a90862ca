//! Bodies, the noises and tracks that they leave, and the indexes that find them.

pub(crate) mod bodies;
pub(crate) mod dense_index;
pub(crate) mod entity;
pub(crate) mod grid;
pub(crate) mod kd_tree;
pub(crate) mod place;
pub(crate) mod sounds;
pub(crate) mod spatial_log;
pub(crate) mod stimulus_grid;
pub(crate) mod tags;
pub(crate) mod waypoint_index;
