//! The files of `npctypes/`, embedded in the library and compiled on first use.

use std::sync::{Arc, LazyLock};

use super::documents::Documents;
use super::error::LoadError;
use super::files::{Input, Role};
use super::global_symbols::GlobalSymbols;
use super::passes::{Loaded, compile_all};
use crate::syntax::{Diagnostic, Report, Sources};
use crate::table::Table;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

type Compiled = Result<(GlobalSymbols<'static>, Arc<Loaded>), Vec<Diagnostic>>;

pub(super) fn get_compiled() -> &'static Compiled {
    static DOCUMENTS: LazyLock<Documents> = LazyLock::new(|| {
        let inputs = FILES.iter().map(|&(name, bytes)| Input {
            name: format!("<shipped>{}", name.trim_start_matches("npctypes")),
            bytes: bytes.to_vec(),
            role: Role::Types,
            layer: 0,
        });
        Documents::parse(inputs.collect(), Sources::default(), Report::default())
    });
    static COMPILED: LazyLock<Compiled> = LazyLock::new(|| {
        let mut globals = GlobalSymbols::new(FILES.len());
        let loaded = compile_all(&DOCUMENTS, &mut globals, Table::default())?;
        Ok((globals, Arc::new(loaded)))
    });
    &COMPILED
}

pub(crate) fn load_shipped() -> Arc<Loaded> {
    match get_compiled() {
        Ok((_, loaded)) => loaded.clone(),
        // Reachable only in a build from an invalid `npctypes/`, which fails the tests.
        Err(diagnostics) => {
            panic!("the shipped types do not load:\n{}", LoadError::Invalid(diagnostics.clone()))
        }
    }
}
