//! The error type of loading.

use std::path::PathBuf;
use std::{fmt, io};

use crate::syntax::{Diagnostic, Severity};

/// The reason why a [`Library`](crate::Library) could not be built.
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// A file or a directory cannot be read.
    Unreadable {
        /// The path of the file or directory.
        path: PathBuf,
        /// The underlying I/O error.
        source: io::Error,
    },
    /// The files have errors. Holds the errors and the warnings, in file order.
    Invalid(Vec<Diagnostic>),
}

impl LoadError {
    /// Returns the errors and warnings. The slice is empty for [`Unreadable`](Self::Unreadable).
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Unreadable { .. } => &[],
            Self::Invalid(diagnostics) => diagnostics,
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { path, source } => write!(f, "cannot read {}: {source}", path.display()),
            Self::Invalid(diagnostics) => {
                for diagnostic in diagnostics {
                    writeln!(f, "{}\n", diagnostic.to_string().trim_end())?;
                }
                match diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count()
                {
                    1 => f.write_str("the files have 1 error"),
                    error_count => write!(f, "the files have {error_count} errors"),
                }
            }
        }
    }
}

// `Display` already includes the I/O error, so `source` would repeat it.
impl std::error::Error for LoadError {}
