//! Poses from Bevy's transforms.

use bevy_ecs::prelude::*;
use bevy_transform::components::GlobalTransform;
use bevy_transform::helper::TransformHelper;

use super::Pose;

const DEGREES_PER_RADIAN: f32 = 180.0 / std::f32::consts::PI;

type Moved = Or<(Changed<GlobalTransform>, Added<Pose>)>;

pub(super) fn copy_transforms_to_poses(
    mut moved: Query<(Entity, Ref<GlobalTransform>, &mut Pose), Moved>,
    helper: TransformHelper,
) {
    for (entity, global, mut pose) in &mut moved {
        // Bevy fills in a new entity's global transform at the end of the frame, which is too late for the
        // point that an NPC remembers as its spawn.
        let is_uninitialized = global.is_added() && *global == GlobalTransform::IDENTITY;
        let computed = is_uninitialized.then(|| helper.compute_global_transform(entity).ok()).flatten();
        let affine = computed.unwrap_or(*global).affine();
        let backward = affine.matrix3.z_axis;
        let heading = libm::atan2f(backward.x, backward.z) * DEGREES_PER_RADIAN;
        pose.set_if_neq(Pose { position: affine.translation.to_array(), heading });
    }
}
