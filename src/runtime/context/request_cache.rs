//! The world queries of the current update, so that none is sent twice.

use crate::runtime::components::result_cache::{Reply, Request, RequestKind};

/// The requests of the current update and their replies.
#[derive(Default)]
pub(crate) struct RequestCache {
    pub replies: Vec<(Request, Reply)>,
    /// The numbers of ray and path requests charged to the budget in this tick.
    pub spent: [u32; 2],
    /// The number of results requested, from the game or from a cache. Wraps on overflow.
    pub request_count: u32,
    /// The number of requests that had no result, not even a cached one.
    pub unanswered_count: u32,
    /// True while a search is repeated to obtain the results that it lacked.
    pub is_retry: bool,
}

impl RequestCache {
    pub fn begin_tick(&mut self) {
        self.spent = [0; 2];
    }

    pub fn find(&self, request: &Request) -> Option<Reply> {
        let mut matching =
            self.replies.iter().filter(|(cached, _)| cached.to == request.to && cached.from == request.from);
        matching.find_map(|&(cached, reply)| match (cached.kind, reply, request.kind) {
            (RequestKind::Touch, Reply::Answered(0), RequestKind::Sight)
            | (RequestKind::Sight, Reply::Answered(1), RequestKind::Touch) => Some(reply),
            (cached_kind, _, requested_kind) => (cached_kind == requested_kind).then_some(reply),
        })
    }
}
