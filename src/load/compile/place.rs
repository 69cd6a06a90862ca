//! Compiles attributes and arguments that name places.

use super::element_context::{DECLARE_PLACE_HELP, ElementContext, ReadScope};
use super::name_resolver::NameResolver;
use crate::expr::{self, Ast};
use crate::spec::Value;
use crate::syntax::{Code, Span};
use crate::table::{PlaceBase, PlaceId, PlaceName, PlaceRef, StoredPlace, Text};

pub(super) fn get_active_place() -> PlaceRef {
    PlaceBase::Named(StoredPlace { id: Some(PlaceId::ACTIVE), name: "Active".into() }).into()
}

impl ElementContext<'_> {
    pub fn compile_place(self, attribute: &str) -> Option<PlaceRef> {
        self.get_value(attribute).map(|value| self.lower_place(value))
    }

    /// Compiles an attribute that is required or defaults to `Active`.
    pub fn compile_place_or_active(self, attribute: &str) -> PlaceRef {
        self.compile_place(attribute).unwrap_or_else(get_active_place)
    }

    pub fn lower_place(self, value: Value<'_>) -> PlaceRef {
        let mut resolver = NameResolver::new(self, value.span);
        // A place's name need not be an identifier.
        let is_name = !value.text.contains('(') || self.is_stored_place(value.text);
        let ast = if is_name { Ok(Ast::Name(value.text.into())) } else { expr::parse(value.text) };
        let place = ast.and_then(|ast| resolver.resolve_place(&ast).map_err(|error| error.locate_in(&ast)));
        let place = resolver.accept(place).unwrap_or_else(get_active_place);
        if place.base == PlaceBase::Candidate {
            self.check_candidate_access(value.span);
        }
        place
    }

    /// Lowers PlaneShift's `<pickup obj>`. Older files put an item kind there, which is only a warning.
    pub fn lower_place_or_item_kind(self, value: Value<'_>) -> PlaceRef {
        if value.text.contains('(')
            || NameResolver::new(self, value.span).find_named_place(value.text).is_some()
        {
            return self.lower_place(value);
        }
        if self.is_reportable(Code::UnresolvedName, value) {
            let fallback_help =
                "the operation always fails; to take an item, keep it with `remember` on an `item` event";
            let known = self.list_stored_places().chain(["perception"]);
            self.report(self.compiler.load_context.build_unknown_name_problem(
                Code::UnresolvedName,
                "place",
                value,
                known,
                fallback_help,
            ));
        }
        PlaceBase::Named(self.get_stored_place(value.text)).into()
    }

    pub fn check_candidate_access(self, span: Span) {
        if self.read_scope != ReadScope::Candidate {
            self.report_bad_expression(
                span,
                "there is no `it` here",
                "`it` is the candidate in `where`, `best`, `accept` and `vote`",
            );
        }
    }

    /// Resolves `name` for an operation that accepts only stored places.
    pub fn resolve_stored_place(self, name: Value<'_>) -> StoredPlace {
        if !self.is_stored_place(name.text) {
            self.report_unknown("stored place", name, self.list_stored_places(), DECLARE_PLACE_HELP);
        }
        self.get_stored_place(name.text)
    }

    pub fn compile_place_name(self, attribute: &str) -> PlaceName {
        match self.compile_text_or_empty(attribute) {
            Text::Plain(name) => PlaceName::Fixed(self.get_stored_place(&name)),
            template => PlaceName::Template(template),
        }
    }
}
