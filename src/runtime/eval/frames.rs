//! Reads the arguments of the running routine.

use crate::runtime::components::frames::FrameKind;
use crate::runtime::context::eval_context::EvalContext;

/// Returns the argument of the running routine at `index`.
pub(crate) fn get_argument<'n>(npc: &'n EvalContext, index: u8) -> Option<&'n FrameKind> {
    let frames = npc.frames().stack();
    let frames = npc.eval_state.depth.and_then(|depth| frames.get(..depth)).unwrap_or(frames);
    let (call_index, args) =
        frames.iter().enumerate().rev().find_map(|(frame_index, frame)| match frame.kind {
            FrameKind::Call { args } => Some((frame_index, args)),
            _ => None,
        })?;
    frames[call_index.checked_sub(args.into())?..call_index].get(usize::from(index)).map(|frame| &frame.kind)
}
