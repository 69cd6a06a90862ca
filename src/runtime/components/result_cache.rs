//! World queries, and their last results.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::api::Handle;
use crate::geometry::round_to_meters;
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::migration::remap::{Remap, Remapper, remap_fields};
use crate::runtime::storage::{ListColumn, impl_rows};
use crate::table::Time;

const MAX_RESULTS: usize = 256;

#[derive(Default)]
pub(crate) struct ResultCache {
    /// Sorted by [`get_request_key`].
    entries: ListColumn<CachedResult>,
}

impl_rows!(ResultCache { entries });

/// The last result of a request. Its times are on the NPC's clock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct CachedResult {
    /// The latest request with this key.
    #[serde(rename = "question")]
    pub request: Request,
    pub last: Option<ObstacleCount>,
    pub expires: Time,
    /// The time since which the request has waited for the budget, and its index among the requests of that update.
    pub waiting: Option<(Time, u16)>,
    /// The start of the tick in which the request was last sent under the budget.
    #[serde(rename = "served")]
    pub served_at: Time,
}

impl Remap for CachedResult {
    fn remap(&mut self, remapper: &mut Remapper<'_>) {
        let Self { request, last: _, expires: _, waiting: _, served_at: _ } = self;
        request.remap(remapper);
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum EndpointKey {
    Body(Handle),
    Point([i32; 3]),
}

/// Returns the cache key of `request`, which stays the same when its bodies move.
fn get_request_key(request: &Request) -> (EndpointKey, EndpointKey, RequestKind) {
    let get_endpoint_key = |endpoint: Endpoint| {
        endpoint
            .body
            .map_or_else(|| EndpointKey::Point(round_to_meters(endpoint.position)), EndpointKey::Body)
    };
    (get_endpoint_key(request.to), get_endpoint_key(request.from), request.kind)
}

pub(crate) type SavedResults = Vec<CachedResult>;

/// One end of a ray or a path.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Endpoint {
    #[serde(rename = "at")]
    pub position: Vec3,
    pub body: Option<Handle>,
}

impl Endpoint {
    pub fn from_body(body: Handle, position: Vec3) -> Self {
        Self { position, body: Some(body) }
    }
}

impl From<Vec3> for Endpoint {
    fn from(position: Vec3) -> Self {
        Self { position, body: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum RequestKind {
    Sight,
    /// A line that glass blocks.
    Touch,
    Walls,
    Path,
}

impl RequestKind {
    /// Returns the index of the budget limit that applies: 0 for rays, 1 for paths.
    pub fn get_budget_index(self) -> usize {
        usize::from(self == Self::Path)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Request {
    pub to: Endpoint,
    pub from: Endpoint,
    pub kind: RequestKind,
}

/// The number of obstacles between the endpoints.
pub(crate) type ObstacleCount = u8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reply {
    Answered(ObstacleCount),
    /// The game has not computed the result yet.
    Pending,
    /// The request was not sent, because the budget is exhausted.
    Deferred,
}

pub(crate) type ResultCacheRef<'a> = ComponentRef<'a, ResultCache>;

impl<'a> ResultCacheRef<'a> {
    #[inline]
    pub fn entries(self) -> &'a [CachedResult] {
        self.columns.entries.get(self.row)
    }

    #[inline]
    pub fn find_index(self, request: &Request) -> Result<usize, usize> {
        let key = get_request_key(request);
        self.entries().binary_search_by(|result| get_request_key(&result.request).cmp(&key))
    }

    #[inline]
    pub fn save(self) -> SavedResults {
        self.columns.entries.get(self.row).to_vec()
    }
}

pub(crate) type ResultCacheMut<'a> = ComponentMut<'a, ResultCache>;

impl ResultCacheMut<'_> {
    #[inline]
    pub fn drop_expired(&mut self, time: Time) {
        self.columns.entries.retain(self.row, |result| time <= result.expires);
    }

    /// Stores the `replies` of one update, which ended at `now`, until `expires`.
    pub fn store_replies(&mut self, replies: &[(Request, Reply)], now: Time, expires: Time) {
        for (order, &(request, reply)) in (0..).zip(replies) {
            let index = match self.view().find_index(&request) {
                Ok(index) => index,
                Err(_) if self.view().entries().len() >= MAX_RESULTS && !self.evict_oldest(expires) => {
                    continue;
                }
                Err(_) => {
                    let index = self.view().find_index(&request).unwrap_or_else(|index| index);
                    let new_result =
                        CachedResult { request, last: None, expires, waiting: None, served_at: Time::NEVER };
                    self.columns.entries.insert(self.row, index, new_result);
                    index
                }
            };
            let result = self.columns.entries.get_item_mut(self.row, index);
            result.request = request;
            result.expires = expires;
            match reply {
                Reply::Answered(obstacles) => {
                    result.last = Some(obstacles);
                    result.waiting = None;
                }
                Reply::Pending => result.waiting = None,
                Reply::Deferred => result.waiting = result.waiting.or(Some((now, order))),
            }
        }
    }

    /// Evicts the least recently requested result, except those of this update, which last until `expires`. Returns
    /// true if it evicted one.
    #[inline]
    fn evict_oldest(&mut self, expires: Time) -> bool {
        let older = self.view().entries().iter().enumerate().filter(|(_, result)| result.expires < expires);
        let oldest = older.min_by_key(|(_, result)| result.expires).map(|(index, _)| index);
        oldest.and_then(|index| self.columns.entries.remove(self.row, index)).is_some()
    }

    #[inline]
    pub fn load(&mut self, mut saved: SavedResults) {
        saved.truncate(MAX_RESULTS);
        saved.sort_by_key(|result| get_request_key(&result.request));
        self.columns.entries.extend(self.row, saved);
    }

    /// Stores the result of the request at `index`, which was sent under the budget in the tick at `tick_start`.
    #[inline]
    pub fn set_served(&mut self, index: usize, obstacles: Option<ObstacleCount>, tick_start: Time) {
        let result = self.columns.entries.get_item_mut(self.row, index);
        result.last = obstacles.or(result.last);
        result.waiting = None;
        result.served_at = tick_start;
    }
}

remap_fields!(Endpoint { position, body });

remap_fields!(Request { from, to; unchanged: kind });
