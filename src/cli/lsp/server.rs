//! Handlers for the editor's requests and notifications.

use anyhow::Result;
use lsp_server::{ErrorCode, Response};
use lsp_types::*;

use super::document::{Document, Role};
use super::project::Project;
use super::rename::Target;
use super::text::Text;
use super::workspace::{Workspace, is_xml};
use super::{completion, diagnostics, hover, outline, references, uri};
use crate::spec::reference::Usage;

pub(super) struct Server {
    pub workspace: Workspace,
    pub has_snippets: bool,
    /// The editor reports file changes on disk.
    pub is_watching: bool,
    /// The editor's workspace directories are the roots, because the command line has no paths.
    pub follows_workspace_folders: bool,
}

impl Server {
    pub fn handle_request(&mut self, request: lsp_server::Request) -> Response {
        match LspRequestMethod::from(request.method.clone().as_str()) {
            CompletionRequest::METHOD => build_response::<CompletionRequest>(request, |params| {
                let is_invoked = params
                    .context
                    .is_none_or(|context| context.trigger_kind != CompletionTriggerKind::TriggerCharacter);
                let has_snippets = self.has_snippets;
                let list =
                    self.query_at(&params.text_document_position_params, |project, document, offset| {
                        completion::CompletionRequest { project, document, offset, is_invoked, has_snippets }
                            .complete()
                    });
                Ok(list.map(CompletionResponse::CompletionList))
            }),
            HoverRequest::METHOD => build_response::<HoverRequest>(request, |params| {
                Ok(self.query_at(&params.text_document_position_params, hover::get_hover))
            }),
            DefinitionRequest::METHOD => build_response::<DefinitionRequest>(request, |params| {
                let found = self.query_at(&params.text_document_position_params, references::find_definition);
                Ok(found.map(|items| DefinitionResponse::Definition(Definition::LocationList(items))))
            }),
            ReferencesRequest::METHOD => build_response::<ReferencesRequest>(request, |params| {
                Ok(self.query_at(&params.text_document_position_params, |project, document, offset| {
                    let (definition, mention) = project.find_mention_at(document, offset)?;
                    let mut items = references::find_references(project, definition, &mention);
                    items.retain(|(_, mention)| {
                        params.context.include_declaration || !matches!(mention.usage, Usage::Declares(_))
                    });
                    Some(
                        items
                            .iter()
                            .map(|(definition, mention)| definition.document.to_location(mention.location))
                            .collect(),
                    )
                }))
            }),
            PrepareRenameRequest::METHOD => build_response::<PrepareRenameRequest>(request, |params| {
                let range =
                    self.query_at(&params.text_document_position_params, |project, document, offset| {
                        let target = (document.role != Role::Foreign)
                            .then(|| Target::find_at(project, document, offset))?;
                        Some(target.map(|target| {
                            PrepareRenameResult::Range(document.to_location(target.mention.location).range)
                        }))
                    });
                range.transpose()
            }),
            RenameRequest::METHOD => build_response::<RenameRequest>(request, |params| {
                // Rescan first: an edit computed from stale text would corrupt a file that has changed on disk.
                self.workspace.scan();
                let edit =
                    self.query_at(&params.text_document_position_params, |project, document, offset| {
                        let target = (document.role != Role::Foreign)
                            .then(|| Target::find_at(project, document, offset))?;
                        Some(target.and_then(|target| target.rename(project, &params.new_name)))
                    });
                edit.transpose()
            }),
            DocumentSymbolRequest::METHOD => build_response::<DocumentSymbolRequest>(request, |params| {
                let symbols = self
                    .workspace
                    .find_document(&params.text_document.uri)
                    .and_then(|document| outline::build_outline(document));
                Ok(symbols.map(DocumentSymbolResponse::DocumentSymbolList))
            }),
            CodeActionRequest::METHOD => build_response::<CodeActionRequest>(request, |params| {
                let document = self.workspace.find_document(&params.text_document.uri);
                let fixes = document
                    .map(|document| diagnostics::build_code_actions(document, &params.context.diagnostics));
                Ok(fixes.map(|items| items.into_iter().map(CodeActionResponse::CodeAction).collect()))
            }),
            _ => Response::new_err(
                request.id,
                ErrorCode::MethodNotFound as i32,
                format!("no method `{}`", request.method),
            ),
        }
    }

    fn query_at<T>(
        &self,
        params: &TextDocumentPositionParams,
        query: impl for<'a> FnOnce(&'a Project<'a>, &'a Document, usize) -> Option<T>,
    ) -> Option<T> {
        let document = self.workspace.find_document(&params.text_document.uri)?;
        query(&Project::new(&self.workspace.snapshot), document, document.text.to_offset(params.position))
    }

    /// Returns whether any file may have changed.
    pub fn handle_notification(&mut self, notification: lsp_server::Notification) -> Result<bool> {
        let workspace = &mut self.workspace;
        let params = notification.params;
        match LspNotificationMethod::from(notification.method.as_str()) {
            DidOpenTextDocumentNotification::METHOD => {
                let DidOpenTextDocumentParams { text_document } = serde_json::from_value(params)?;
                workspace.update_document(
                    text_document.uri,
                    Text::new(&text_document.text),
                    text_document.version,
                );
                if !self.is_watching {
                    workspace.scan();
                }
            }
            DidChangeTextDocumentNotification::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } =
                    serde_json::from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                let Some(previous) =
                    workspace.find_document(&uri).filter(|document| document.version.is_some())
                else {
                    return Ok(false);
                };
                let mut text: Option<Text> = None;
                for change in &content_changes {
                    use TextDocumentContentChangeEvent::*;
                    text = Some(match change {
                        TextDocumentContentChangePartial(partial) => {
                            text.as_ref().unwrap_or(&previous.text).with_edit(partial.range, &partial.text)
                        }
                        TextDocumentContentChangeWholeDocument(full) => Text::new(&full.text),
                    });
                }
                let Some(text) = text else { return Ok(false) };
                workspace.update_document(uri, text, text_document.version);
            }
            DidCloseTextDocumentNotification::METHOD => {
                workspace.close_document(
                    &serde_json::from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri,
                );
            }
            DidSaveTextDocumentNotification::METHOD if !self.is_watching => workspace.scan(),
            DidChangeWatchedFilesNotification::METHOD => {
                let DidChangeWatchedFilesParams { changes } = serde_json::from_value(params)?;
                let mut must_scan = false;
                for (path, kind) in
                    changes.iter().filter_map(|change| Some((uri::to_path(&change.uri)?, change.kind)))
                {
                    let canonical_path = uri::canonicalize_path(&path);
                    let known_document = workspace
                        .snapshot
                        .get(&canonical_path)
                        .filter(|document| document.role != Role::Scenario || document.version.is_some());
                    if kind == FileChangeType::Changed && known_document.is_some() {
                        must_scan |= workspace.read_if_changed(&path).is_none();
                    } else {
                        must_scan |=
                            is_xml(&path) || workspace.snapshot.iter_below(&canonical_path).next().is_some();
                    }
                }
                if must_scan {
                    workspace.scan();
                }
            }
            DidChangeWorkspaceFoldersNotification::METHOD if self.follows_workspace_folders => {
                let DidChangeWorkspaceFoldersParams { event } = serde_json::from_value(params)?;
                workspace.roots.retain(|root| {
                    event.removed.iter().all(|removed| uri::to_path(&removed.uri).as_ref() != Some(root))
                });
                workspace.roots.extend(event.added.iter().filter_map(|added| uri::to_path(&added.uri)));
                workspace.scan();
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

fn build_response<R: Request>(
    request: lsp_server::Request,
    handler: impl FnOnce(R::Params) -> Result<R::Result>,
) -> Response {
    match serde_json::from_value(request.params).map(handler) {
        Ok(Ok(result)) => Response::new_ok(request.id, result),
        Ok(Err(error)) => Response::new_err(request.id, ErrorCode::RequestFailed as i32, error.to_string()),
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
