//! Renames a symbol in every file, or reports why that would change the meaning of the files.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use lsp_types::{TextEdit, WorkspaceEdit};

use super::definition::Definition;
use super::document::{Document, Role};
use super::documentation::format_location;
use super::project::Project;
use super::text::Text;
use super::{builtins, references};
use crate::expr::{self, Ast};
use crate::spec::names::SymbolKind;
use crate::spec::reference::{BuiltinSet, Reference, ReferenceForm};
use crate::syntax::is_name_char;

/// A symbol that can be renamed.
pub(super) struct Target<'a> {
    /// The mention under the cursor.
    pub mention: Reference,
    definition: Definition<'a>,
    symbol_kind: SymbolKind,
    occurrences: Vec<(Definition<'a>, Reference)>,
}

impl<'a> Target<'a> {
    pub fn find_at(project: &Project<'a>, document: &'a Document, offset: usize) -> Result<Self> {
        let (definition, mention) =
            project.find_mention_at(document, offset).context("there is no name here")?;
        let name = &mention.name;
        let symbol = project.resolve(definition, &mention);
        let symbol_kind =
            symbol.with_context(|| format!("`{name}` is built in, or is not declared"))?.symbol_kind;
        ensure!(!is_built_in(symbol_kind, name), "`{name}` is built in");
        ensure!(symbol_kind != SymbolKind::Kind, "`{name}` is a kind, which the game gives");
        let occurrences = references::find_references(project, definition, &mention);
        // `leader_behavior` and `type` evaluate to such names, so expressions compare them as text.
        let is_text = matches!(symbol_kind, SymbolKind::Behavior | SymbolKind::Level);
        let mut compared = if is_text { project.find_mentions_named(name) } else { Vec::new() };
        compared.retain(|(owner, mention)| {
            mention.form == ReferenceForm::Compared && owner.document.role != Role::Shipped
        });
        for (owner, other) in occurrences.iter().chain(&compared) {
            let element =
                owner.document.find_elements_at(other.location.start as usize).pop().unwrap_or(owner.element);
            let tag = &element.name;
            let location = format_location(project, owner.document, element);
            match other.form {
                _ if owner.document.role == Role::Shipped => {
                    bail!("`{name}` cannot be renamed: it is in {location}")
                }
                ReferenceForm::Implied => {
                    bail!("`{name}` is a default of <{tag}> at {location}; write it out first")
                }
                ReferenceForm::Compared => {
                    bail!("`'{name}'` is compared as text at {location}; change that by hand first")
                }
                _ => {}
            }
        }
        Ok(Self { mention, definition, symbol_kind, occurrences })
    }

    pub fn rename(&self, project: &Project<'a>, new_name: &str) -> Result<WorkspaceEdit> {
        self.validate_name(new_name)?;
        let mut files: Vec<(&Document, Vec<&Reference>)> = Vec::new();
        for chunk in self.occurrences.chunk_by(|a, b| a.0.document.revision == b.0.document.revision) {
            let mut mentions: Vec<_> = chunk.iter().map(|(_, mention)| mention).collect();
            mentions.sort_by_key(|mention| mention.location);
            files.push((chunk[0].0.document, mentions));
        }
        if !self.preserves_references(project, &files, new_name) {
            bail!("`{new_name}` already means something where `{}` is used", self.mention.name);
        }
        let build_edits = |(document, mentions): &(&Document, Vec<&Reference>)| {
            let build_edit = |mention: &&Reference| TextEdit {
                range: document.text.to_lsp_range(mention.location.range()),
                new_text: new_name.into(),
            };
            (document.uri.clone(), mentions.iter().map(build_edit).collect())
        };
        let changes: HashMap<_, _> = files.iter().map(build_edits).collect();
        Ok(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
    }

    fn validate_name(&self, new_name: &str) -> Result<()> {
        let is_plain =
            !new_name.contains(|character: char| character.is_control() || "<>&\"',=$".contains(character));
        ensure!(
            !new_name.is_empty() && new_name == new_name.trim() && is_plain,
            "a name cannot be empty, or hold any of < > & \" ' , = $"
        );
        ensure!(!is_built_in(self.symbol_kind, new_name), "`{new_name}` is built in");
        let is_used = |forms: &[ReferenceForm]| {
            self.occurrences.iter().any(|(_, mention)| forms.contains(&mention.form))
        };
        if matches!(self.symbol_kind, SymbolKind::Variable | SymbolKind::Meter | SymbolKind::Parameter)
            || is_used(&[ReferenceForm::Identifier, ReferenceForm::Unquoted])
        {
            let is_word = matches!(expr::parse(new_name), Ok(Ast::Name(word)) if word == new_name);
            ensure!(is_word, "`{new_name}` cannot be written in an expression; use letters, digits and `_`");
        }
        if matches!(self.symbol_kind, SymbolKind::Operation | SymbolKind::Argument | SymbolKind::Parameter) {
            let is_xml_name = new_name.chars().all(is_name_char)
                && new_name.starts_with(|character: char| character.is_alphabetic() || character == '_');
            ensure!(is_xml_name, "`{new_name}` cannot be the name of an element or an attribute");
        }
        Ok(())
    }

    /// Applies the rename to a copy of the snapshot. `new_name` must then have as many mentions as the old name:
    /// more means a collision with another symbol, and fewer means that another symbol shadows it.
    fn preserves_references(
        &self,
        project: &Project<'a>,
        files: &[(&Document, Vec<&Reference>)],
        new_name: &str,
    ) -> bool {
        let mut snapshot = project.snapshot.clone();
        let mut offset = 0;
        for (document, mentions) in files {
            let mut text = String::new();
            let mut copied_end = 0;
            for mention in mentions {
                text += &document.text.string[copied_end..mention.location.start as usize];
                if document.revision == self.definition.document.revision
                    && mention.location == self.mention.location
                {
                    offset = text.len();
                }
                text += new_name;
                copied_end = mention.location.end as usize;
            }
            let text = Text::new(&(text + &document.text.string[copied_end..]));
            snapshot.insert(Document::new(
                document.uri.clone(),
                document.path.clone(),
                text,
                None,
                document.role,
            ));
        }
        let renamed_project = Project::new(&snapshot);
        let renamed = snapshot
            .get(&self.definition.document.path)
            .and_then(|document| renamed_project.find_mention_at(document, offset));
        renamed.is_some_and(|(definition, mention)| {
            references::find_references(&renamed_project, definition, &mention).len()
                == self.occurrences.len()
        })
    }
}

fn is_built_in(symbol_kind: SymbolKind, name: &str) -> bool {
    match symbol_kind {
        SymbolKind::Event => crate::lint::iter_built_in_events().any(|event| event == name),
        SymbolKind::Place => {
            builtins::find_word(BuiltinSet::Places, name, false).is_some_and(|word| !word.is_function())
        }
        _ => false,
    }
}
