//! Tests of the world queries that a scored `locate` makes, and of the candidates that it reports.

use std::cell::Cell;
use std::time::Duration;

use npctype::{Body, Fate, OpenPlain, Route, Vec3, World};

use super::{create_interpreter, spawn};

/// A world in which only x < 7.5 is reachable. It counts the path queries.
#[derive(Default)]
struct BoundedWorldStub {
    path_count: Cell<u32>,
}

impl World for BoundedWorldStub {
    fn reachable(&self, route: &Route<'_>) -> bool {
        self.path_count.set(self.path_count.get() + 1);
        route.to.x < 7.5
    }
}

#[test]
fn no_path_is_queried_for_a_candidate_that_cannot_win_and_every_candidate_is_reported() {
    let mut npcs = create_interpreter(
        "<npctype name='T'><trigger name='t'>
         <locate obj='rock' where='reachable(it) and 9.5 > distance(it)' best='distance(it)' skip='1' destination='Rock'/>
         </trigger></npctype>",
    );
    npcs.set_tracing(true);
    for x in 1..=10 {
        npcs.add(x, Body::location("rock").at(Vec3::X * x as f32)).unwrap();
    }
    let npc = spawn(&mut npcs, 0);
    let world = BoundedWorldStub::default();
    npcs.tick(Duration::ZERO, &world, &mut Vec::new());
    assert_eq!(world.path_count.get(), 4);

    let query = npcs.explain(npc, &OpenPlain).unwrap().query.unwrap();
    let candidates: Vec<_> = query
        .candidates
        .iter()
        .map(|candidate| (candidate.entity.unwrap().0, candidate.score, candidate.fate))
        .collect();
    assert_eq!(
        candidates[..5],
        [
            (6, Some(6.0), Fate::Picked),
            (9, Some(9.0), Fate::FailedWhere),
            (8, Some(8.0), Fate::FailedWhere),
            (7, Some(7.0), Fate::Skipped),
            (5, Some(5.0), Fate::Beaten),
        ]
    );
    assert_eq!((candidates[9], query.destination.as_str()), ((10, None, Fate::FailedWhere), "Rock"));
}
