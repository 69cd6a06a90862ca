//! The candidates of an NPC's latest `<locate>`. They are kept only while it has a history, and are not saved.

use crate::api::{Fate, Happening};
use crate::events::rows::{CandidateRow, LastQueryRow};
use crate::runtime::context::capture;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::spatial::place::PlaceValue;
use crate::table::Name;

const MAX_LISTED: usize = 32;

fn get_latest<'n>(npc: &'n mut EvalContext) -> Option<&'n mut LastQueryRow> {
    npc.components.query_history.latest.get_mut(npc.row).first_mut()
}

pub(crate) fn begin_query(npc: &mut EvalContext, destination: &Name) {
    let mut candidates = get_latest(npc).map(|old| std::mem::take(&mut old.candidates)).unwrap_or_default();
    candidates.clear();
    let now = npc.world_time();
    let site = npc.table.sources.get_source_key(npc.span);
    npc.components.query_history.latest.fill(npc.row, 1, LastQueryRow::default());
    npc.components.query_history.latest.get_mut(npc.row)[0] =
        LastQueryRow { time: now, site, destination: Some(destination.clone()), candidates, unlisted: 0 };
}

pub(crate) fn log_candidate(npc: &mut EvalContext, place: &PlaceValue, score: Option<f64>, fate: Fate) {
    if npc.records_history() {
        let entity = place.entity.and_then(|handle| npc.shared.bodies.get_id(handle));
        let candidate = CandidateRow { entity, position: place.position, score, fate: fate as u32 };
        if let Some(query) = get_latest(npc) {
            query.candidates.push(candidate);
        }
    }
}

/// Sorts, truncates and records the candidates. Also traces the query if `has_ranked` and a candidate was picked.
pub(crate) fn end_query(npc: &mut EvalContext, has_ranked: bool) {
    let Some(query) = get_latest(npc) else { return };
    let score = |candidate: &CandidateRow| candidate.score.unwrap_or(f64::NEG_INFINITY);
    let is_picked = |candidate: &CandidateRow| candidate.fate == Fate::Picked as u32;
    query.candidates.sort_by(|a, b| is_picked(b).cmp(&is_picked(a)).then(score(b).total_cmp(&score(a))));
    query.unlisted = query.candidates.len().saturating_sub(MAX_LISTED) as u32;
    query.candidates.truncate(MAX_LISTED);
    query.candidates.shrink_to(MAX_LISTED);
    if has_ranked && query.candidates.first().is_some_and(is_picked) {
        npc.emit_step(|npc| {
            let query = &npc.components.query_history.latest.get(npc.row)[0];
            Happening::Query(Box::new(query.to_query(npc.table.sources.locate(npc.span))))
        });
    }
    record_query(npc);
}

pub(crate) fn record_query(npc: &mut EvalContext) {
    capture::record_with(npc, |components, row, changes| {
        for query in components.query_history.latest.get(row) {
            changes.write_row(0, query);
        }
    });
}
