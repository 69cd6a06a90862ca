//! How an operation or an expression ends.

#[derive(Clone, Copy, Debug)]
pub(crate) enum OpError {
    Failed(&'static str),
    /// A fault has been recorded. An instant operation is skipped, and any other fails.
    Faulted,
}

impl From<&'static str> for OpError {
    fn from(reason: &'static str) -> Self {
        Self::Failed(reason)
    }
}

pub(crate) type OpResult<T = Flow> = Result<T, OpError>;

/// The status of an operation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flow {
    Done,
    /// The operation continues, and has stored its state.
    Pending,
    /// The operation has moved the script cursor itself.
    Moved,
}
