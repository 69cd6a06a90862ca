//! Loading types.

use std::cell::RefCell;

use bumpalo::Bump;
use npctype::{Diagnostic, Library, Name, Severity};

use crate::errors::{Failure, npctype_result, run_guarded};
use crate::ffi::{Handle, List, Out, Ptr, Text};

/// Compiled types. It never changes, so any number of threads and interpreters can use it.
pub struct npctype_library {
    pub(crate) library: Library,
    type_names: Vec<Text>,
    _arena: Bump,
}

/// A file that the game has read itself.
#[repr(C)]
pub struct npctype_file {
    /// The file name in diagnostics.
    pub name: Text,
    pub bytes: Ptr<u8>,
    pub byte_count: usize,
}

/// The files to load. Every library includes the shipped types, so by default it has only those.
#[repr(C)]
#[derive(Default)]
pub struct npctype_library_def {
    pub size: u32,
    /// Files, and directories of `.xml` files.
    pub paths: Ptr<Text>,
    pub path_count: usize,
    pub files: Ptr<npctype_file>,
    pub file_count: usize,
    /// Files or directories whose definitions replace those of the same names, as in a mod. The last one wins.
    pub overlays: Ptr<Text>,
    pub overlay_count: usize,
}

/// An error or a warning about a file.
#[repr(C)]
pub struct npctype_diagnostic {
    /// The formatted diagnostic with its source excerpt, for a log.
    pub text: Text,
    /// The kind of problem, such as "unknown-attribute".
    pub code: Text,
    pub message: Text,
    /// A suggested fix, or null.
    pub help: Text,
    pub file: Text,
    pub line: u32,
    pub column: u32,
    /// True for an error, which prevents loading; false for a warning.
    pub is_error: bool,
    pub reserved: [u64; 2],
}

thread_local! {
    static DIAGNOSTICS: RefCell<(Vec<npctype_diagnostic>, Bump)> = RefCell::default();
}

fn store_diagnostics(diagnostics: &[Diagnostic]) {
    let arena = Bump::new();
    let copy_text = |text: &str| Text::copy(&arena, text);
    let convert = |diagnostic: &Diagnostic| npctype_diagnostic {
        text: copy_text(&diagnostic.to_string()),
        code: copy_text(diagnostic.code()),
        message: copy_text(diagnostic.message()),
        help: diagnostic.help().map(copy_text).unwrap_or_default(),
        file: copy_text(diagnostic.location().file()),
        line: diagnostic.location().line(),
        column: diagnostic.location().column(),
        is_error: diagnostic.severity() == Severity::Error,
        reserved: [0; 2],
    };
    DIAGNOSTICS.set((diagnostics.iter().map(convert).collect(), arena));
}

#[unsafe(no_mangle)]
pub extern "C" fn npctype_init_library_def(def: Out<npctype_library_def>, size: u32) {
    def.init(size);
}

/// Reads and compiles files. If they have errors, `npctype_last_error` returns them all, formatted. The game must
/// call `npctype_destroy_library` on the result.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_load(
    def: Ptr<npctype_library_def>,
    library: Out<Handle<npctype_library>>,
) -> npctype_result {
    run_guarded(|| {
        store_diagnostics(&[]);
        let def = def.read_def("def")?;
        let out = library.require_non_null("library")?;
        let mut builder = Library::builder();
        for path in def.paths.slice(def.path_count, "paths")? {
            builder = builder.path(path.get("paths[]")?);
        }
        for file in def.files.slice(def.file_count, "files")? {
            builder = builder.source(file.name.get("name")?, file.bytes.slice(file.byte_count, "bytes")?);
        }
        for path in def.overlays.slice(def.overlay_count, "overlays")? {
            builder = builder.overlay(path.get("overlays[]")?);
        }
        let library = builder.build().map_err(|error| {
            store_diagnostics(error.diagnostics());
            Failure::new(npctype_result::Load, error.to_string())
        })?;
        store_diagnostics(library.warnings());
        let arena = Bump::new();
        let type_names = library.type_names().map(|name| Text::copy(&arena, name)).collect();
        out.set(Handle::new(npctype_library { library, type_names, _arena: arena }));
        Ok(())
    })
}

/// Returns the errors and warnings of this thread's last `npctype_load`, whether or not it succeeded. They are
/// valid until its next `npctype_load`.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_diagnostics(
    diagnostics: Out<Ptr<npctype_diagnostic>>,
    count: Out<usize>,
) -> npctype_result {
    run_guarded(|| {
        let list = List::new(diagnostics, count, "diagnostics")?;
        DIAGNOSTICS.with_borrow(|(diagnostics, _)| list.set(diagnostics));
        Ok(())
    })
}

/// An array of strings.
#[repr(C)]
pub struct npctype_names {
    pub items: Ptr<Text>,
    pub count: usize,
}

impl npctype_names {
    pub(crate) fn copy<'a>(arena: &Bump, names: impl Iterator<Item = &'a Name>) -> Self {
        Self::from_slice(
            arena.alloc_slice_copy(&names.map(|name| Text::copy(arena, name)).collect::<Vec<_>>()),
        )
    }

    fn from_slice(names: &[Text]) -> Self {
        Self { items: Ptr::from_slice(names), count: names.len() }
    }
}

/// Returns the names of the types that can be spawned. They are valid until `library` is destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_get_types(
    library: Ptr<npctype_library>,
    names: Out<npctype_names>,
) -> npctype_result {
    run_guarded(|| {
        names.require_non_null("names")?.set(npctype_names::from_slice(&library.get("library")?.type_names));
        Ok(())
    })
}

/// Interpreters keep what they need of a library, so it can be destroyed before them. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn npctype_destroy_library(library: Handle<npctype_library>) {
    library.destroy();
}
