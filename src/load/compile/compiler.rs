//! The state for compiling the declarations of one type.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::expr::Term;
use crate::load::context::LoadContext;
use crate::load::declarations::TypeDeclarations;
use crate::load::global_symbols::GlobalSymbols;
use crate::load::layout::{Dependencies, Layout};
use crate::syntax::{Element, Report, Span};
use crate::table::{Atom, TypeId};

/// Compiles the declarations of one type, for itself or for a descendant.
pub(in crate::load) struct Compiler<'c> {
    pub(super) globals: &'c GlobalSymbols<'c>,
    pub(super) load_context: &'c LoadContext<'c>,
    pub(super) report: &'c RefCell<Report>,
    pub(super) owner: TypeId,
    /// The layout that resolves names. It is the owner's, so that a descendant cannot rebind them.
    pub(super) visible: &'c Layout<'c>,
    /// The layout of the type being built, which supplies the ids.
    pub(super) target: &'c Layout<'c>,
    /// The merged element to compile instead of a member with `extend="yes"`.
    pub(super) extended: Option<Arc<Element>>,
    pub(super) dependencies: RefCell<Dependencies>,
    /// A hash of what affects the member's script but is declared elsewhere. It is part of the fingerprint.
    pub(super) implicit_hash: Cell<u64>,
    /// The lowered formulas by the span of their value. `None` after an error.
    pub(super) formulas: RefCell<FxHashMap<Span, Option<Term<Atom>>>>,
}

impl<'c> Compiler<'c> {
    /// `ancestor` is the owner's layout when `target` is a descendant's.
    pub fn new(
        globals: &'c GlobalSymbols<'c>,
        load_context: &'c LoadContext<'c>,
        owner: TypeId,
        target: &'c Layout<'c>,
        ancestor: Option<&'c Layout<'c>>,
    ) -> Self {
        Self {
            globals,
            load_context,
            report: if ancestor.is_some() { &load_context.muted_report } else { &load_context.report },
            owner,
            visible: ancestor.unwrap_or(target),
            target,
            extended: None,
            dependencies: RefCell::default(),
            implicit_hash: Cell::new(0),
            formulas: RefCell::default(),
        }
    }

    pub fn with_extended_element(self, extended: Arc<Element>) -> Self {
        Self { extended: Some(extended), ..self }
    }

    pub(super) fn declarations(&self) -> &'c TypeDeclarations<'c> {
        &self.globals.type_declarations[self.owner.index()]
    }
}
