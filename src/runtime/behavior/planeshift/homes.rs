//! `<tribe_home>`.

use crate::runtime::behavior::messaging;
use crate::runtime::builtin_names::HOME_MOVED;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::GroupWrite;
use crate::runtime::eval::result::OpResult;
use crate::runtime::eval::{relationships, stored_places};
use crate::runtime::groups::homes::Home;
use crate::runtime::messages::stimulus::Stimulus;
use crate::table::{Audience, PlaceId, Scope};

/// `<tribe_home>`.
pub(crate) fn move_to_active(npc: &mut NpcContext) -> OpResult<()> {
    relationships::require_group(npc)?;
    let active = stored_places::get_by_id(npc, PlaceId::ACTIVE).ok_or("`Active` is empty")?;
    let home = Home { centre: active.position, radius: active.radius };
    npc.queue_group_write(Scope::Group, GroupWrite::Home(home)).home.0 = Some(home);
    messaging::send_perception(npc, Stimulus::new(HOME_MOVED, npc.world_time()), Audience::Group, 0.0);
    Ok(())
}
