//! The candidates of an NPC's latest `<locate>`, for `explain`.

use crate::events::rows::LastQueryRow;
use crate::runtime::storage::{ListColumn, impl_rows};

#[derive(Default)]
pub(crate) struct QueryHistory {
    /// At most one entry.
    pub latest: ListColumn<LastQueryRow>,
}

impl_rows!(QueryHistory { ; latest });
