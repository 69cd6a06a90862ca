//! Wrapper types for the pointers and enums of the C interface. Each has the layout of the C type that the header
//! shows for it.
//!
//! A pointer from the game is sound to use by the header's contract: it is null, or valid for its count until the
//! call returns. This crate's only invariant is to pass each pointer's own count to [`Ptr::slice`]. It never reads
//! the pointers that it creates for the game.

use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

use bumpalo::Bump;
use npctype::Name;
use smallvec::SmallVec;

use crate::errors::{Failure, Result, npctype_result};

fn null_pointer_error(argument_name: &str) -> Failure {
    Failure::new(npctype_result::NullPointer, format!("`{argument_name}` is null"))
}

/// `const T *`
#[repr(transparent)]
pub struct Ptr<T>(*const T);

impl<T> Default for Ptr<T> {
    fn default() -> Self {
        Self(ptr::null())
    }
}

impl<T> Ptr<T> {
    pub fn from_slice(items: &[T]) -> Self {
        Self(items.as_ptr())
    }

    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn get(&self, argument_name: &str) -> Result<&T> {
        // SAFETY: it is null or valid, by the contract.
        unsafe { self.0.as_ref() }.ok_or_else(|| null_pointer_error(argument_name))
    }

    pub fn slice(&self, count: usize, argument_name: &str) -> Result<&[T]> {
        if count == 0 {
            Ok(&[])
        } else if self.is_null() {
            Err(null_pointer_error(argument_name))
        } else if count > isize::MAX as usize / size_of::<T>() {
            Err(Failure::invalid_argument(format!("`{argument_name}` cannot have {count} items")))
        } else {
            // SAFETY: it is not null, the size is in range, and by the contract it has this many items.
            Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
        }
    }
}

/// An extensible struct: `#[repr(C)]`, and its first field is a `u32` with its size in the game's header.
///
/// # Safety
/// The type must have that layout and no `Drop`. A new field must begin past the former `size_of`.
pub unsafe trait Def: Default {}

macro_rules! impl_def {
    ($($def:ty),*) => {$(
        const _: () = assert!(std::mem::offset_of!($def, size) == 0 && !std::mem::needs_drop::<$def>());
        // SAFETY: checked on the line above.
        unsafe impl Def for $def {}
    )*};
}

impl_def!(
    crate::bodies::npctype_body_def,
    crate::bodies::npctype_spawn_def,
    crate::interpreter::npctype_interpreter_def,
    crate::library::npctype_library_def,
    crate::perceptions::npctype_perception,
    crate::perceptions::npctype_sound,
    crate::recording::npctype_recorder_def,
    crate::world::npctype_world
);

impl<T: Def> Ptr<T> {
    /// Copies the game's struct, with defaults for the fields that its header did not have yet.
    pub fn read_def(&self, argument_name: &str) -> Result<T> {
        if self.is_null() {
            return Err(null_pointer_error(argument_name));
        }
        // SAFETY: every version of a `Def` begins with its size.
        let size = unsafe { self.0.cast::<u32>().read() } as usize;
        if size <= size_of::<u32>() || size > size_of::<T>() || !size.is_multiple_of(align_of::<T>()) {
            let message = format!(
                "`{argument_name}` has a size of {size}, where this library's is {}: it was not made by its \
                 npctype_default_ function, or the header is newer than the library",
                size_of::<T>()
            );
            return Err(Failure::new(npctype_result::Version, message));
        }
        let mut def = T::default();
        // SAFETY: both have `size` bytes, and an older `Def` is the first whole fields of this one.
        unsafe { ptr::copy_nonoverlapping(self.0.cast::<u8>(), (&raw mut def).cast(), size) };
        Ok(def)
    }
}

/// `T *`, for a result.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// An [`Out`] that is not null. It is checked first and written last, so that a failure changes nothing.
pub struct Slot<T>(NonNull<T>);

impl<T> Out<T> {
    pub fn from_mut(destination: &mut T) -> Self {
        Self(destination)
    }

    pub fn require_non_null(self, argument_name: &str) -> Result<Slot<T>> {
        NonNull::new(self.0).map(Slot).ok_or_else(|| null_pointer_error(argument_name))
    }

    pub fn set_if_non_null(self, value: impl FnOnce() -> T) {
        if let Some(destination) = NonNull::new(self.0) {
            Slot(destination).set(value());
        }
    }
}

impl<T> Slot<T> {
    pub fn set(self, value: T) {
        // SAFETY: it is not null, and so can be written, by the contract.
        unsafe { self.0.write(value) }
    }
}

impl<T: Def> Out<T> {
    /// Writes the defaults into a struct of `size` bytes, which may be older or newer than `T`.
    pub fn init(self, size: u32) {
        let length = size_of::<T>().min(size as usize);
        if !self.0.is_null() && length >= size_of::<u32>() {
            let def = T::default();
            // SAFETY: the game's struct has `size` bytes by the contract, and begins with that number.
            unsafe {
                ptr::copy_nonoverlapping((&raw const def).cast::<u8>(), self.0.cast(), length);
                self.0.cast::<u32>().write(size);
            }
        }
    }
}

/// The two output parameters that return an array: its pointer and its count.
pub struct List<T> {
    items: Slot<Ptr<T>>,
    count: Slot<usize>,
}

impl<T> List<T> {
    pub fn new(items: Out<Ptr<T>>, count: Out<usize>, argument_name: &str) -> Result<Self> {
        Ok(Self { items: items.require_non_null(argument_name)?, count: count.require_non_null("count")? })
    }

    pub fn set(self, items: &[T]) {
        self.items.set(Ptr::from_slice(items));
        self.count.set(items.len());
    }

    pub fn fill(self, arena: &Bump, items: impl Iterator<Item = T>) {
        self.set(arena.alloc_slice_fill_iter(items.collect::<SmallVec<[T; 16]>>()));
    }
}

/// `T *`, for an opaque object that the game owns.
#[repr(transparent)]
pub struct Handle<T>(*mut T);

impl<T> Handle<T> {
    pub fn new(object: T) -> Self {
        Self(Box::into_raw(Box::new(object)))
    }

    pub fn get(&self, argument_name: &str) -> Result<&T> {
        // SAFETY: by the contract it is null, or came from `new` and has not been destroyed.
        unsafe { self.0.as_ref() }.ok_or_else(|| null_pointer_error(argument_name))
    }

    pub fn destroy(self) {
        if !self.0.is_null() {
            // SAFETY: it came from `new`, and by the contract the game does not use it again.
            drop(unsafe { Box::from_raw(self.0) });
        }
    }
}

/// `const char *`
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(*const c_char);

impl Default for Text {
    fn default() -> Self {
        Self(ptr::null())
    }
}

impl Text {
    pub fn from_c_str(text: &CStr) -> Self {
        Self(text.as_ptr())
    }

    pub fn copy(arena: &Bump, text: &str) -> Self {
        let bytes = arena.alloc_slice_fill_copy(text.len() + 1, 0);
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self(bytes.as_ptr().cast())
    }

    pub fn copy_or_null(arena: &Bump, text: Option<&Name>) -> Self {
        text.map_or_else(Self::default, |text| Self::copy(arena, text))
    }

    /// Passes a temporary C string with `text` to `callback`. It needs no arena, so it works on any thread.
    pub fn with_temporary<R>(text: &str, callback: impl FnOnce(Self) -> R) -> R {
        let mut bytes = SmallVec::<[u8; 64]>::from_slice(text.as_bytes());
        bytes.push(0);
        callback(Self(bytes.as_ptr().cast()))
    }

    pub fn get_optional(&self, argument_name: &str) -> Result<Option<&str>> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: it is not null, so by the contract it is NUL-terminated.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        text.map(Some).map_err(|error| {
            Failure::new(npctype_result::BadUtf8, format!("`{argument_name}` is not UTF-8: {error}"))
        })
    }

    pub fn get(&self, argument_name: &str) -> Result<&str> {
        self.get_optional(argument_name)?.ok_or_else(|| null_pointer_error(argument_name))
    }
}

/// `void *`, which the game gets back in its callbacks.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct Context(*mut c_void);

// SAFETY: it is never dereferenced here, and a game that asks for threads guarantees thread-safe callbacks.
unsafe impl Sync for Context {}

/// An enum from the game, which may hold any number.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Raw<T>(u32, PhantomData<T>);

impl<T> Raw<T> {
    pub const fn new(number: u32) -> Self {
        Self(number, PhantomData)
    }

    pub fn number(self) -> u32 {
        self.0
    }
}

/// Matches on a [`Raw`] enum, and returns an error for a number that is not a variant. The match must be
/// exhaustive.
macro_rules! match_raw_enum {
    ($raw:expr, $enum:ident { $($variant:ident => $result:expr),* $(,)? }) => {{
        let raw: $crate::ffi::Raw<$enum> = $raw;
        let number = raw.number();
        match [$($enum::$variant),*].into_iter().find(|variant| *variant as u32 == number) {
            $(Some($enum::$variant) => $result,)*
            None => {
                let message = format!("{number} is not an {}", stringify!($enum));
                return Err($crate::errors::Failure::new($crate::errors::npctype_result::UnknownEnum, message));
            }
        }
    }};
}
pub(crate) use match_raw_enum;
