//! What exists for PlaneShift's files, and no shipped type uses: tribe homes and memories, range events, `<assess>` and
//! `<watch>`.

pub(crate) mod assess;
pub(crate) mod homes;
pub(crate) mod memories;
pub(crate) mod range_events;
pub(crate) mod watch;
