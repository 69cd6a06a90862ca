//! Completion of elements, attributes and the words in attribute values.

use std::ops::Range;

use indexmap::IndexMap;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, CompletionList, Documentation,
    InsertTextFormat, TextEdit,
};

use super::builtins;
use super::definition::{Definition, split_value};
use super::document::{Document, Role};
use super::documentation::{self, Markdown};
use super::element_schema::{ElementSchema, Field, ROOTS, get_param_kind};
use super::project::{Declaration, Project};
use crate::spec::Kind;
use crate::spec::names::{SymbolKind, SymbolScope};
use crate::spec::reference::{BuiltinSet, Reference, ReferenceForm, Usage};
use crate::syntax::{Attribute, Element, RawValue, Span, is_name_char};

/// With more candidates, the editor gets the best matches and requests again as the word grows.
const MAX_ITEMS: usize = 200;

/// Inserted at the cursor while the value is parsed, so that a word exists there before its first letter is typed.
const CURSOR_PLACEHOLDER: &str = "x";

pub(super) struct CompletionRequest<'a> {
    pub project: &'a Project<'a>,
    pub document: &'a Document,
    pub offset: usize,
    /// The user invoked completion explicitly, and not by a trigger character.
    pub is_invoked: bool,
    pub has_snippets: bool,
}

struct Candidate<'a> {
    kind: CompletionItemKind,
    /// The snippet to insert instead of the label, if the editor supports snippets.
    snippet: Option<String>,
    subject: Subject<'a>,
}

/// What a candidate refers to. Its documentation is formatted only if the candidate is sent.
enum Subject<'a> {
    None,
    Word(builtins::Word),
    Element(ElementSchema<'a>),
    Field(Field<'a>),
    Declared(SymbolKind, Declaration<'a>),
    Used(SymbolKind),
}

/// By label, best first.
type Candidates<'a> = IndexMap<&'a str, Candidate<'a>, rustc_hash::FxBuildHasher>;

/// The candidates, and the byte range that they replace.
struct CandidateSet<'a> {
    candidates: Candidates<'a>,
    range: Range<usize>,
    /// Text to insert before and after the label.
    prefix: &'static str,
    suffix: &'static str,
}

impl<'a> CompletionRequest<'a> {
    pub fn complete(&self) -> Option<CompletionList> {
        let CandidateSet { candidates, range, prefix, suffix } = self.find_candidates()?;
        let typed = self.text().get(range.start..self.offset)?.to_lowercase();
        let mut candidates: Vec<_> = candidates.into_iter().collect();
        let is_incomplete = candidates.len() > MAX_ITEMS;
        if is_incomplete {
            candidates.retain(|(label, _)| is_subsequence(&typed, label));
            candidates.sort_by_cached_key(|(label, _)| !label.to_lowercase().starts_with(&typed));
            candidates.truncate(MAX_ITEMS);
        }
        let range = self.document.text.to_lsp_range(range);
        let build_item = |(rank, (label, candidate)): (usize, (&str, Candidate<'a>))| {
            let snippet = candidate.snippet.filter(|_| self.has_snippets);
            let (detail, markdown) = self.describe_candidate(label, candidate.subject);
            let escaped = label.replace('&', "&amp;").replace('<', "&lt;");
            CompletionItem {
                label: label.into(),
                kind: Some(candidate.kind),
                detail,
                documentation: markdown.map(|markdown| Documentation::MarkupContent(markdown.into())),
                sort_text: Some(format!("{rank:03}")),
                insert_text_format: snippet.as_ref().map(|_| InsertTextFormat::Snippet),
                text_edit: Some(CompletionItemTextEdit::TextEdit(TextEdit {
                    range,
                    new_text: format!("{prefix}{}{suffix}", snippet.unwrap_or(escaped)),
                })),
                ..CompletionItem::default()
            }
        };
        let items = candidates.into_iter().enumerate().map(build_item).collect();
        Some(CompletionList { is_incomplete, items, ..CompletionList::default() })
    }

    fn describe_candidate(&self, label: &str, subject: Subject<'a>) -> (Option<String>, Option<Markdown>) {
        match subject {
            Subject::None => (None, None),
            Subject::Word(word) => {
                ((word.form != label).then(|| word.form.into()), Some(Markdown::from_text(word.help)))
            }
            Subject::Element(schema) => (None, Some(documentation::describe_element(schema))),
            Subject::Field(field) => {
                (Some(documentation::describe_presence(&field)), Some(documentation::describe_field(&field)))
            }
            Subject::Used(symbol_kind) => (Some(symbol_kind.display_name()), None),
            Subject::Declared(symbol_kind, declaration) => {
                let owner = declaration.definition.name();
                let is_member = symbol_kind.scope() == SymbolScope::TypeHierarchy;
                let detail = if is_member {
                    format!("{} of {owner}", symbol_kind.display_name())
                } else {
                    symbol_kind.display_name()
                };
                (Some(detail), Some(documentation::describe_declaration(self.project, declaration)))
            }
        }
    }

    fn text(&self) -> &'a str {
        &self.document.text.string
    }

    fn find_candidates(&self) -> Option<CandidateSet<'a>> {
        let text = self.text();
        let offset = self.offset;
        let before = text[..offset].trim_end_matches(is_name_char);
        let word = before.len()..text.len() - text[offset..].trim_start_matches(is_name_char).len();
        let word = if word.start == offset { offset..offset } else { word };
        if self.document.role == Role::Foreign {
            return self.complete_root(before, word);
        }
        let elements = self.document.find_elements_at(offset);
        let &element = elements.last()?;
        let definition = Definition::find_enclosing(self.document, &elements)?;
        let tag_end = self.document.find_tag_end(element);
        if offset <= element.span.end as usize {
            if elements.len() == 1 {
                return self.complete_root(before, word);
            }
            let parent = self.project.get_schema(definition, &elements[..elements.len() - 1])?;
            let is_bare = !text[word.end..tag_end].contains(|character: char| !character.is_whitespace());
            let is_new_tag = is_bare && !text[tag_end..].starts_with('>');
            return Some(CandidateSet {
                candidates: self.list_element_candidates(definition, parent, is_new_tag),
                range: word,
                prefix: "",
                suffix: "",
            });
        }
        if offset > tag_end {
            return self.complete_content(definition, &elements, before, word, tag_end);
        }
        let schema = self.project.get_schema(definition, &elements)?;
        let contains_offset = |attribute: &&Attribute| {
            (attribute.value_span.start as usize..=attribute.value_span.end as usize).contains(&offset)
        };
        if let Some(attribute) = element.attributes.iter().find(contains_offset) {
            return self.complete_value(
                definition,
                &elements,
                schema.find_field(&attribute.name)?,
                attribute.value_span,
            );
        }
        let is_taken = |field: &Field<'_>| {
            element.find_attribute(field.name).is_some_and(|attribute| attribute.name_span.range() != word)
        };
        let mut fields: Vec<_> = schema.iter_fields().filter(|field| !is_taken(field)).collect();
        fields.sort_by_key(|field| !field.is_required);
        let has_value = text[word.end..].trim_start().starts_with('=');
        let build_candidate = |field: Field<'a>| {
            let snippet = (!has_value).then(|| format!("{}=\"$1\"", escape_snippet(field.name)));
            (
                field.name,
                Candidate { kind: CompletionItemKind::Property, snippet, subject: Subject::Field(field) },
            )
        };
        let candidates = fields.into_iter().map(build_candidate).collect();
        before.ends_with(char::is_whitespace).then_some(CandidateSet {
            candidates,
            range: word,
            prefix: "",
            suffix: "",
        })
    }

    /// Completes the root element of a file that has no element yet.
    fn complete_root(&self, before: &str, word: Range<usize>) -> Option<CandidateSet<'a>> {
        let prolog = before.strip_suffix('<')?.trim();
        let is_first = prolog.is_empty() || prolog.starts_with("<?") && prolog.matches('<').count() == 1;
        let build_candidate =
            |name| Some((name, build_element_candidate(name, ElementSchema::for_root(name)?, true)));
        let candidates = ROOTS.iter().filter_map(|spec| build_candidate(spec.name)).collect();
        (is_first && self.text()[word.end..].trim().is_empty()).then_some(CandidateSet {
            candidates,
            range: word,
            prefix: "",
            suffix: "",
        })
    }

    /// Completes between the children of the last of `elements`, or in its closing tag.
    fn complete_content(
        &self,
        definition: Definition<'a>,
        elements: &[&'a Element],
        before: &str,
        word: Range<usize>,
        tag_end: usize,
    ) -> Option<CandidateSet<'a>> {
        let element = elements.last()?;
        let ends = element.children.iter().map(|child| child.full_span.end as usize);
        let gap = before.get(ends.take_while(|&end| end <= before.len()).last().unwrap_or(tag_end)..)?;
        if gap.rfind("<!--") > gap.rfind("-->") {
            return None;
        }
        if gap.ends_with("</") {
            let candidates = [(
                &*element.name,
                Candidate { kind: CompletionItemKind::Keyword, snippet: None, subject: Subject::None },
            )];
            let end = if self.text()[word.end..].starts_with('>') { "" } else { ">" };
            return Some(CandidateSet {
                candidates: candidates.into_iter().collect(),
                range: word,
                prefix: "",
                suffix: end,
            });
        }
        let candidates =
            self.list_element_candidates(definition, self.project.get_schema(definition, elements)?, true);
        self.is_invoked.then_some(CandidateSet { candidates, range: word, prefix: "<", suffix: "" })
    }

    fn list_element_candidates(
        &self,
        definition: Definition<'a>,
        parent: ElementSchema<'a>,
        is_new_tag: bool,
    ) -> Candidates<'a> {
        let probe_mention = Reference::new(definition.element.span, "", Usage::Uses(&[]));
        let declared = parent.holds_script().then(|| {
            self.project.find_visible_declarations(definition, &probe_mention, SymbolKind::Operation, None)
        });
        let names = parent
            .child_specs()
            .map(|spec| spec.name)
            .chain(declared.iter().flatten().map(|declaration| &*declaration.mention.name));
        let build_candidate = |name| {
            Some((
                name,
                build_element_candidate(
                    name,
                    self.project.get_child_schema(definition, parent, name)?,
                    is_new_tag,
                ),
            ))
        };
        names.filter_map(build_candidate).collect()
    }

    fn complete_value(
        &self,
        definition: Definition<'a>,
        elements: &[&'a Element],
        field: Field<'a>,
        span: Span,
    ) -> Option<CandidateSet<'a>> {
        let text = self.text();
        let offset = self.offset;
        let source_text =
            [&text[span.start as usize..offset], CURSOR_PLACEHOLDER, &text[offset..span.end as usize]]
                .concat();
        let raw = RawValue::from_raw(&source_text, span);
        let member = elements.iter().copied().find(|element| element.name == "routine").or(elements
            .iter()
            .rev()
            .nth(1)
            .copied());
        let parts = split_value(&raw.text, &field, elements.last()?, member).into_iter();
        let mut mentions = parts.map(|part| {
            let part_span = raw.map_range(part.location.clone());
            part.with_location(part_span)
        });
        let mention = mentions.find(|mention| mention.location.range().contains(&offset))?;
        let start = mention.location.start as usize;
        let range = start..if start == offset {
            offset
        } else {
            mention.location.end as usize - CURSOR_PLACEHOLDER.len()
        };
        // A value must be followed by an operator, so no name is valid here.
        let preceding = text[span.start as usize..start].trim_end();
        let follows_value = preceding.ends_with(|character: char| {
            character.is_alphanumeric() || character == ')' || character == '\''
        }) && !matches!(
            preceding.rsplit(|character: char| !character.is_alphanumeric()).next(),
            Some("and" | "or" | "not")
        );
        if mention.form != ReferenceForm::Plain && follows_value {
            return None;
        }

        let mut candidates = Candidates::default();
        for &symbol_kind in mention.usage.symbol_kinds() {
            self.add_name_candidates(definition, &mention, symbol_kind, &mut candidates);
        }
        let has_brackets = text[range.end..].starts_with('(');
        for word in builtins::list_words(mention.builtins) {
            let label =
                if word.is_function() || word.form.starts_with('$') { word.form } else { word.stem() };
            let (stem, rest) = word.form.split_at(word.stem().len());
            let snippet = match rest.chars().next() {
                Some('(') if has_brackets || rest == "()" => {
                    Some(escape_snippet(if has_brackets { stem } else { label }))
                }
                Some(open @ ('(' | '[' | '{')) => {
                    Some(format!("{}{open}$1{}", escape_snippet(stem), &rest[rest.len() - 1..]))
                }
                _ => None,
            };
            let kind =
                if word.is_function() { CompletionItemKind::Function } else { CompletionItemKind::Constant };
            candidates.entry(label).or_insert(Candidate { kind, snippet, subject: Subject::Word(word) });
        }
        if mention.builtins == BuiltinSet::Keywords {
            for keyword in field.list_keywords() {
                candidates.insert(
                    keyword,
                    Candidate { kind: CompletionItemKind::EnumMember, snippet: None, subject: Subject::None },
                );
            }
        }
        if mention.builtins == BuiltinSet::Values && elements.last()?.name == "var" {
            let subject = Subject::Word(builtins::Word {
                form: "inherited",
                help: "The value that this one replaces.",
            });
            candidates.entry("inherited").or_insert(Candidate {
                kind: CompletionItemKind::Constant,
                snippet: None,
                subject,
            });
        }
        // The shipped formulas are numerous and rarely needed, so they sort last.
        candidates.sort_by_key(|_, candidate| {
            matches!(candidate.subject, Subject::Declared(SymbolKind::Formula, declaration) if declaration.definition.document.role == Role::Shipped)
        });
        let quote = match text[..span.start as usize].ends_with('\'') {
            _ if mention.form != ReferenceForm::Unquoted => "",
            true => "\"",
            false => "'",
        };
        Some(CandidateSet { candidates, range, prefix: quote, suffix: quote })
    }

    fn add_name_candidates(
        &self,
        definition: Definition<'a>,
        cursor_mention: &Reference,
        symbol_kind: SymbolKind,
        candidates: &mut Candidates<'a>,
    ) {
        let is_at_cursor = |owner: Definition<'a>, mention: &Reference| {
            owner == definition && mention.location.start == cursor_mention.location.start
        };
        // A declaration reuses an existing name only to override an inherited one, or for an event.
        let declares = cursor_mention.usage == Usage::Declares(symbol_kind);
        if declares && symbol_kind.scope() != SymbolScope::TypeHierarchy && symbol_kind != SymbolKind::Event {
            return;
        }
        for declaration in self
            .project
            .find_visible_declarations(definition, cursor_mention, symbol_kind, None)
            .into_iter()
            .rev()
        {
            let is_place = || get_param_kind(declaration.element(), true) == Kind::Place;
            let has_wrong_kind = symbol_kind == SymbolKind::Parameter
                && !declares
                && is_place() != (cursor_mention.builtins == BuiltinSet::Places);
            let is_itself = declaration.definition == definition
                && (declares
                    || symbol_kind == SymbolKind::Type
                        && (cursor_mention.location.start as usize)
                            < definition.document.find_tag_end(definition.element));
            if !(is_at_cursor(declaration.definition, declaration.mention) || has_wrong_kind || is_itself) {
                let candidate = Candidate {
                    kind: get_item_kind(symbol_kind),
                    snippet: None,
                    subject: Subject::Declared(symbol_kind, declaration),
                };
                candidates.entry(&declaration.mention.name).or_insert(candidate);
            }
        }
        // Where a name is provided, also suggest the events that types react to and the names that they test.
        if cursor_mention.usage == Usage::Defines(symbol_kind) && symbol_kind.scope() == SymbolScope::Global {
            for mention in self.project.definitions.iter().flat_map(|definition| definition.exports()) {
                if mention.usage.symbol_kinds().last() == Some(&symbol_kind)
                    && mention.usage.defined_kind().is_none()
                    && mention.container.is_none()
                {
                    candidates.entry(&mention.name).or_insert(Candidate {
                        kind: get_item_kind(symbol_kind),
                        snippet: None,
                        subject: Subject::Used(symbol_kind),
                    });
                }
            }
        }
    }
}

/// With `is_new_tag`, only the name has been typed, and the snippet adds the required attributes and the tag's end.
fn build_element_candidate<'a>(name: &str, schema: ElementSchema<'a>, is_new_tag: bool) -> Candidate<'a> {
    let required = schema.iter_fields().filter(|field| field.is_required).zip(1..);
    let attributes: String = required
        .map(|(field, tab_stop)| format!(" {}=\"${tab_stop}\"", escape_snippet(field.name)))
        .collect();
    let name = escape_snippet(name);
    // Most reactions have no children.
    let snippet = if schema.child_specs().next().is_none() || name == "react" {
        format!("{name}{attributes}$0/>")
    } else {
        format!("{name}{attributes}>\n\t$0\n</{name}>")
    };
    Candidate {
        kind: CompletionItemKind::Struct,
        snippet: is_new_tag.then_some(snippet),
        subject: Subject::Element(schema),
    }
}

fn get_item_kind(symbol_kind: SymbolKind) -> CompletionItemKind {
    match symbol_kind {
        SymbolKind::Type => CompletionItemKind::Class,
        SymbolKind::Behavior | SymbolKind::Routine | SymbolKind::Operation | SymbolKind::Trigger => {
            CompletionItemKind::Method
        }
        SymbolKind::Variable | SymbolKind::Meter | SymbolKind::Parameter | SymbolKind::Formula => {
            CompletionItemKind::Variable
        }
        SymbolKind::Event => CompletionItemKind::Event,
        _ => CompletionItemKind::Reference,
    }
}

/// Escapes `text` so that a snippet inserts it literally.
fn escape_snippet(text: &str) -> String {
    text.replace('\\', "\\\\").replace('$', "\\$").replace('}', "\\}")
}

/// Whether the lowercase `typed` is a subsequence of `label`, which is how editors match.
fn is_subsequence(typed: &str, label: &str) -> bool {
    let mut letters = label.chars().flat_map(char::to_lowercase);
    typed.chars().all(|expected| letters.any(|letter| letter == expected))
}
