//! Converts diagnostics to the LSP's form, and builds their quick fixes.

use lsp_types::{
    CodeAction, CodeActionKind, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Message,
    TextEdit, WorkspaceEdit,
};
use serde::{Deserialize, Serialize};

use super::document::Document;
use super::workspace::Snapshot;
use crate::Severity;
use crate::spec::ALLOW;
use crate::syntax::{find_similar_name, parse_suggestion};

const SOURCE: &str = "npctype";

/// Sent in the `data` of a diagnostic, which the editor returns when it requests code actions.
#[derive(Serialize, Deserialize)]
struct Replacement {
    /// The text in the diagnostic's range. If it has changed since, the fix is not offered.
    old: String,
    new: String,
}

struct QuickFix {
    title: String,
    edits: Vec<TextEdit>,
}

pub(super) fn convert_diagnostic(
    diagnostic: &crate::Diagnostic,
    document: &Document,
    snapshot: &Snapshot,
) -> Diagnostic {
    let problem = diagnostic.problem();
    let old = document.text.slice(problem.span);
    let suggestion =
        problem.help.as_deref().and_then(parse_suggestion).and_then(|name| find_similar_name(old, [name]));
    let fix = problem
        .replacement
        .as_deref()
        .or(suggestion)
        .map(|new| Replacement { old: old.into(), new: new.into() });
    let related = diagnostic.related().filter_map(|(file, span, label)| {
        Some(DiagnosticRelatedInformation {
            location: snapshot.find_by_name(file)?.to_location(span),
            message: label.into(),
        })
    });
    let lines: Vec<_> = [diagnostic.message()].into_iter().chain(diagnostic.help()).collect();
    Diagnostic {
        range: document.text.to_lsp_range(problem.span.range()),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
        }),
        code: Some(lsp_types::Code::String(diagnostic.code().into())),
        source: Some(SOURCE.into()),
        message: Message::String(lines.join("\n")),
        related_information: Some(related.collect()),
        data: fix.and_then(|fix| serde_json::to_value(fix).ok()),
        ..Diagnostic::default()
    }
}

/// Builds an error without a range, for a file that could not be checked.
pub(super) fn build_file_error(message: String) -> Diagnostic {
    Diagnostic {
        severity: Some(DiagnosticSeverity::Error),
        source: Some(SOURCE.into()),
        message: Message::String(message),
        ..Diagnostic::default()
    }
}

pub(super) fn build_code_actions(document: &Document, diagnostics: &[Diagnostic]) -> Vec<CodeAction> {
    let npctype_diagnostics =
        || diagnostics.iter().filter(|diagnostic| diagnostic.source.as_deref() == Some(SOURCE));
    let build_action = |diagnostic: &Diagnostic, fix: QuickFix, is_preferred| CodeAction {
        title: fix.title,
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostic.clone()]),
        is_preferred: Some(is_preferred),
        edit: Some(WorkspaceEdit {
            changes: Some([(document.uri.clone(), fix.edits)].into()),
            ..Default::default()
        }),
        ..CodeAction::default()
    };
    let mut actions = Vec::new();
    for diagnostic in npctype_diagnostics() {
        if let Some(fix) = build_replacement_fix(document, diagnostic) {
            actions.push(build_action(diagnostic, fix, true));
        }
    }
    for diagnostic in npctype_diagnostics() {
        if let Some(fix) = build_allow_fix(document, diagnostic) {
            actions.push(build_action(diagnostic, fix, false));
        }
    }
    actions
}

fn build_replacement_fix(document: &Document, diagnostic: &Diagnostic) -> Option<QuickFix> {
    let Replacement { old, new } = Replacement::deserialize(diagnostic.data.as_ref()?).ok()?;
    let text = &document.text;
    let range = text.to_offset(diagnostic.range.start)..text.to_offset(diagnostic.range.end);
    if text.string.get(range.clone()) != Some(old.as_str()) {
        return None;
    }
    let element =
        document.find_elements_at(range.start).pop().filter(|element| element.span.range() == range);
    let closing = element.and_then(|element| document.find_closing_name(element)).map(|span| span.range());
    let edits = [range]
        .into_iter()
        .chain(closing)
        .map(|edit_range| TextEdit { range: text.to_lsp_range(edit_range), new_text: new.clone() });
    let title =
        if new.is_empty() { format!("Remove `{}`", old.trim()) } else { format!("Change to `{new}`") };
    Some(QuickFix { title, edits: edits.collect() })
}

fn build_allow_fix(document: &Document, diagnostic: &Diagnostic) -> Option<QuickFix> {
    let (Some(lsp_types::Code::String(code)), Some(DiagnosticSeverity::Warning)) =
        (&diagnostic.code, diagnostic.severity)
    else {
        return None;
    };
    // Add 1, since the range may begin at the element's `<`.
    let element = document.find_elements_at(document.text.to_offset(diagnostic.range.start) + 1).pop()?;
    let (offset, new_text) = match element.find_attribute(ALLOW.name) {
        Some(allow) => (allow.value_span.end, format!(", {code}")),
        None => {
            let end = element.attributes.last().map_or(element.span.end, |last| last.value_span.end + 1);
            (end, format!(" {}=\"{code}\"", ALLOW.name))
        }
    };
    let edit = TextEdit { range: document.text.to_lsp_range(offset as usize..offset as usize), new_text };
    Some(QuickFix { title: format!("Allow `{code}` on this <{}>", element.name), edits: vec![edit] })
}
