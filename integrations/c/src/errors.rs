//! Error codes, messages, and the version.

use std::cell::RefCell;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

use npctype::{Error, SaveError};

use crate::ffi::Text;

/// The version of this interface: 1000 times its major number, plus its minor one.
pub const NPCTYPE_VERSION: u32 = 1001;

/// The result of a call. After an error, `npctype_last_error` has a message and no state has changed.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum npctype_result {
    /// Success.
    Ok = 0,
    /// A required pointer is null.
    NullPointer = 1,
    /// A string is not UTF-8.
    BadUtf8 = 2,
    /// A number is not a value of its enum.
    UnknownEnum = 3,
    /// A value is out of range, NaN or infinite.
    InvalidArgument = 4,
    /// The interpreter is in another call: this one comes from a callback or from a second thread.
    Busy = 5,
    /// The header and the library do not match, or a struct's `size` is not set.
    Version = 6,
    /// The NPC was removed, or never existed.
    NoSuchNpc = 7,
    /// The entity has been removed, or was never added.
    NoSuchEntity = 8,
    /// The entity is in the world already.
    EntityExists = 9,
    /// There is no type, behavior, variable, meter, place or group of that name.
    UnknownName = 10,
    /// A queue of input for the next tick is full.
    Overloaded = 11,
    /// Files cannot be read, or have errors.
    Load = 12,
    /// A save or an export is damaged, is too new, or does not fit.
    Save = 13,
    /// The operating system failed to start a thread or to write a file.
    System = 14,
    /// A bug in npctype. Every later call on the interpreter fails, except `npctype_destroy`.
    Panic = 15,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub struct Failure {
    code: npctype_result,
    message: String,
}

impl Failure {
    #[cold]
    pub fn new(code: npctype_result, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub fn invalid_argument(message: impl Into<String>) -> Self {
        Self::new(npctype_result::InvalidArgument, message)
    }

    pub fn unknown_name(kind: &str, name: &str) -> Self {
        Self::new(npctype_result::UnknownName, format!("there is no {kind} `{name}`"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NoSuchNpc => npctype_result::NoSuchNpc,
            Error::NoSuchEntity(_) => npctype_result::NoSuchEntity,
            Error::EntityExists(_) => npctype_result::EntityExists,
            Error::UnknownName { .. } => npctype_result::UnknownName,
            Error::Overloaded => npctype_result::Overloaded,
            _ => npctype_result::InvalidArgument,
        };
        Self::new(code, error.to_string())
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        Self::new(npctype_result::Save, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function, and turns a failure or a panic into a code and a message.
pub fn run_guarded(body: impl FnOnce() -> Result) -> npctype_result {
    let failure = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return npctype_result::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let reason = panic.downcast_ref::<String>().map(String::as_str);
            let reason = reason.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            Failure::new(npctype_result::Panic, format!("a bug in npctype: {reason}"))
        }
    };
    let message = CString::new(failure.message.replace('\0', "\\0")).unwrap_or_default();
    // The destructor of a global can call in after the thread's storage is gone.
    let _ = LAST_ERROR.try_with(|last| last.replace(message));
    failure.code
}

/// Returns the message of the last error on this thread. It is never null, and is valid until the thread's next
/// error.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_last_error() -> Text {
    LAST_ERROR.try_with(|last| Text::from_c_str(&last.borrow())).unwrap_or(Text::from_c_str(c""))
}

/// The library's `NPCTYPE_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_version() -> u32 {
    NPCTYPE_VERSION
}

/// Returns the major and minor numbers of `version`.
fn split_version(version: u32) -> (u32, u32) {
    (version / 1000, version % 1000)
}

/// Pass `NPCTYPE_VERSION`. It fails unless the library has the same major number and at least that minor one.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_check_version(header: u32) -> npctype_result {
    run_guarded(|| {
        let (header_major, header_minor) = split_version(header);
        let (library_major, library_minor) = split_version(NPCTYPE_VERSION);
        if header_major == library_major && header_minor <= library_minor {
            return Ok(());
        }
        let message = format!(
            "the game was built for version {header_major}.{header_minor} of npctype's interface, and the \
             library has {library_major}.{library_minor}"
        );
        Err(Failure::new(npctype_result::Version, message))
    })
}
