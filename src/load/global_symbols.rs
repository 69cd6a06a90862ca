//! The symbols that are visible across files: types, formulas, operations and events.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::context::LoadContext;
use super::declarations::{self, TypeDeclarations};
use super::definitions::{Definition, Definitions};
use super::formulas::{self, Formula};
use super::layout::Layout;
use super::operations;
use crate::spec::Value;
use crate::syntax::Span;
use crate::table::{Operation, Table, TypeId, hash_name};

/// The loader state that is kept beside the `Table`, so that user files can build on the shipped ones.
#[derive(Clone)]
pub(super) struct GlobalSymbols<'a> {
    pub type_ids: Namespace<'a, TypeId>,
    /// Indexed by `TypeId`.
    pub type_declarations: Vec<TypeDeclarations<'a>>,
    /// Indexed by `TypeId`. `Some` only for types that are built and can be parents.
    pub layouts: Vec<Option<Arc<Layout<'a>>>>,
    pub formulas: Namespace<'a, Arc<Formula<'a>>>,
    pub operations: Namespace<'a, Arc<Operation>>,
}

impl<'a> GlobalSymbols<'a> {
    /// The first `shipped_file_count` source files are the shipped ones.
    pub fn new(shipped_file_count: usize) -> Self {
        Self {
            type_ids: Namespace::new(shipped_file_count),
            type_declarations: Vec::new(),
            layouts: Vec::new(),
            formulas: Namespace::new(shipped_file_count),
            operations: Namespace::new(shipped_file_count),
        }
    }

    pub fn is_shipped(&self, span: Span) -> bool {
        self.type_ids.is_shipped(span)
    }

    pub fn declare_operations(
        &mut self,
        definitions: &Definitions<'a>,
        table: &mut Table,
        context: &LoadContext<'_>,
    ) {
        for definition in &definitions.operations {
            let operation = Arc::new(operations::compile_operation(
                definition,
                self.is_shipped(definition.name.span),
                context,
            ));
            table.operations.insert(operation.name.clone(), operation.clone());
            self.operations.define(definition.name, operation);
        }
        for definition in &definitions.events {
            table.events.insert(definition.name.text.into(), operations::compile_event(definition, context));
        }
    }

    pub fn declare_formulas(&mut self, definitions: &[Definition<'a>], context: &LoadContext<'_>) {
        for (formula, definition) in formulas::parse(definitions, context).into_iter().zip(definitions) {
            self.formulas.define(definition.name, Arc::new(formula));
        }
    }

    pub fn declare_types(
        &mut self,
        definitions: &[Definition<'a>],
        table: &mut Table,
        context: &LoadContext<'_>,
    ) {
        for definition in definitions {
            let id = TypeId::at(self.type_declarations.len());
            let name = definition.name;
            let ids =
                if self.is_shipped(name.span) { &mut table.shipped_types } else { &mut table.user_types };
            ids.insert(hash_name(name.text), id);
            self.type_ids.define(name, id);
            self.type_declarations.push(declarations::read_type(definition, id, context));
            self.layouts.push(None);
        }
    }
}

/// Symbols by name. A user symbol shadows a shipped one, but only in user files (rule I3).
#[derive(Clone)]
pub(super) struct Namespace<'a, T> {
    shipped_file_count: usize,
    shipped: IndexMap<&'a str, T, FxBuildHasher>,
    user: IndexMap<&'a str, T, FxBuildHasher>,
}

impl<'a, T> Namespace<'a, T> {
    fn new(shipped_file_count: usize) -> Self {
        Self { shipped_file_count, shipped: IndexMap::default(), user: IndexMap::default() }
    }

    fn is_shipped(&self, span: Span) -> bool {
        (span.file.0 as usize) < self.shipped_file_count
    }

    /// Defines `name`, unless it is already defined on the same side (shipped or user).
    pub fn define(&mut self, name: Value<'a>, symbol: T) {
        let symbols = if self.is_shipped(name.span) { &mut self.shipped } else { &mut self.user };
        symbols.entry(name.text).or_insert(symbol);
    }

    /// Resolves `name` as seen from the file that contains `use_span`.
    pub fn get(&self, name: &str, use_span: Span) -> Option<&T> {
        self.user.get(name).filter(|_| !self.is_shipped(use_span)).or_else(|| self.shipped.get(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.user.keys().chain(self.shipped.keys()).copied()
    }
}
