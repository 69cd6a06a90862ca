//! `<voice>`: lines that an NPC says by itself.

use crate::api::Action;
use crate::runtime::behavior::commands;
use crate::runtime::components::timers::Timer;
use crate::runtime::context::action_context::ActionContext;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{self, expand};
use crate::table::{BehaviorId, LinePool, SpeechStyle, Time, Voice};

/// A lower bound on the time between lines, whatever `every` and `random` evaluate to.
const MIN_LINE_INTERVAL: Time = Time::from_millis(100);

fn get_line_pool<'v>(npc: &EvalContext, voice: &'v Voice, id: BehaviorId) -> Option<&'v LinePool> {
    voice.pools.get(npc.program.voice_pools[id.index()]?)
}

pub(crate) fn speak_on_entry(npc: &mut ActionContext, id: BehaviorId) {
    let Some(voice) = npc.ty.voice.as_deref().filter(|_| !npc.core().dead) else { return };
    let key = npc.ty.behavior(id).name.key();
    let previous = npc.voice_mut().replace_last_behavior(key);
    npc.span = voice.origin.span;
    let has_spoken = previous != key
        && get_line_pool(npc, voice, id).is_some_and(|pool| {
            npc.draw_random() < eval::evaluate_or(npc, pool.chance.as_ref().unwrap_or(&voice.chance), 0.0)
                && speak_line(npc, pool)
        });
    if has_spoken || npc.timers().get(Timer::VoiceLine).is_none() {
        schedule_next_line(npc, voice);
    }
}

/// Schedules the first line after a reload, which may have added a `<voice>` to an NPC whose behavior never ends.
pub(crate) fn start_voice(npc: &mut ActionContext) {
    if let Some(voice) = npc.ty.voice.as_deref().filter(|_| npc.core().running.is_some())
        && npc.timers().get(Timer::VoiceLine).is_none()
    {
        npc.span = voice.origin.span;
        schedule_next_line(npc, voice);
    }
}

pub(crate) fn speak_when_due(npc: &mut ActionContext) {
    if npc.core().dead || !npc.timers().is_due(Timer::VoiceLine) {
        return;
    }
    npc.timers_mut().clear(Timer::VoiceLine);
    if let Some(voice) = npc.ty.voice.as_deref() {
        npc.span = voice.origin.span;
        if let Some(pool) = npc.core().running.and_then(|running| get_line_pool(npc, voice, running)) {
            speak_line(npc, pool);
        }
        schedule_next_line(npc, voice);
    }
}

fn schedule_next_line(npc: &mut ActionContext, voice: &Voice) {
    let seconds = eval::evaluate_or(npc, &voice.every, 6.0)
        + eval::evaluate_or(npc, &voice.random, 0.0) * npc.draw_random();
    let next = npc.now + Time::from_seconds(seconds).max(MIN_LINE_INTERVAL);
    let deadline = next.max(npc.timers().get(Timer::Speech).unwrap_or_default());
    npc.timers_mut().set(Timer::VoiceLine, deadline);
}

/// Says a random line of `pool`, never the previous one unless it is the only one. Returns whether a line was said.
fn speak_line(npc: &mut ActionContext, pool: &LinePool) -> bool {
    if npc.timers().is_running(Timer::Speech) || pool.lines.is_empty() {
        return false;
    }
    let line_count = pool.lines.len();
    let last_key = npc.voice().last().line;
    let line_index =
        match pool.lines.iter().position(|line| expand::expand_text(npc, &line.text).key() == last_key) {
            Some(last_index) => (last_index + 1 + npc.draw_index(line_count - 1)) % line_count,
            None => npc.draw_index(line_count),
        };
    let text = expand::expand_text(npc, &pool.lines[line_index].text);
    npc.voice_mut().set_last_line(&text);
    let deadline = npc.now + pool.lines[line_index].duration;
    npc.timers_mut().set(Timer::Speech, deadline);
    commands::send_instant(npc, Action::Say { text, to: None, public: true, style: SpeechStyle::Say });
    true
}
