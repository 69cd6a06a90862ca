//! `npctype lsp`: a language server.
//!
//! Diagnostics come from the loader and the lints, in `checker`. All other features work on the elements that the
//! parser recovers: `element_schema` has the attributes and children that an element allows, `definition` finds the
//! names in it, and `project` resolves them.

mod builtins;
mod checker;
mod completion;
mod definition;
mod diagnostics;
mod document;
mod documentation;
mod element_schema;
mod hover;
mod outline;
mod patch;
mod project;
mod references;
mod rename;
mod server;
mod text;
mod uri;
mod workspace;

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};
use lsp_server::{Connection, Message, Notification, Request};
use serde_json::{Value, json};

use self::server::Server;
use self::workspace::Workspace;
use super::{CommandStatus, output};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The files and directories of the project, instead of the editor's workspace
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Ignored. Some editors pass it, and the server has no other transport
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(super) fn run(args: &Args) -> Result<CommandStatus> {
    let resolve = |path: &PathBuf| {
        path.metadata()
            .and_then(|_| std::path::absolute(path))
            .with_context(|| format!("cannot read {}", path.display()))
    };
    let paths = args.paths.iter().map(resolve).collect::<Result<_>>()?;
    let (connection, io_threads) = Connection::stdio();
    let status = run_message_loop(&connection, paths)?;
    drop(connection);
    io_threads.join()?;
    Ok(status)
}

fn run_message_loop(connection: &Connection, paths: Vec<PathBuf>) -> Result<CommandStatus> {
    let mut server = initialize_server(connection, paths)?;
    let (snapshot_sender, snapshot_receiver) = mpsc::channel();
    let sender = connection.sender.clone();
    let publish = move |params| {
        // A send fails only if the editor has disconnected, which also ends the message loop.
        let _ = sender.send(Notification::new("textDocument/publishDiagnostics".into(), params).into());
    };
    // The same stack size as the main thread of `npctype check`.
    thread::Builder::new()
        .stack_size(8 << 20)
        .spawn(move || checker::run_checker(&snapshot_receiver, &publish))?;
    let request_check = |server: &Server| {
        snapshot_sender
            .send(server.workspace.snapshot.clone_for_checker())
            .ok()
            .context("the checker has stopped")
    };
    request_check(&server)?;
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request)? => {
                return Ok(CommandStatus::Passed);
            }
            Message::Request(request) => connection.sender.send(server.handle_request(request).into())?,
            Message::Notification(notification) => match server.handle_notification(notification) {
                Ok(true) => request_check(&server)?,
                Ok(false) => {}
                Err(error) => output::print_error(error),
            },
            Message::Response(_) => {}
        }
    }
    // The editor disconnected without a `shutdown` request.
    Ok(CommandStatus::Failed)
}

/// Performs the LSP handshake and the first scan of the workspace.
fn initialize_server(connection: &Connection, paths: Vec<PathBuf>) -> Result<Server> {
    let (id, client) = connection.initialize_start()?;
    let server_info = json!({ "name": "npctype", "version": env!("CARGO_PKG_VERSION") });
    connection
        .initialize_finish(id, json!({ "capabilities": build_capabilities(), "serverInfo": server_info }))?;

    let has_capability = |pointer| client["capabilities"].pointer(pointer) == Some(&Value::Bool(true));
    let is_watching = has_capability("/workspace/didChangeWatchedFiles/dynamicRegistration");
    if is_watching {
        // Kind 4 is deletion. A deleted directory is reported without its files, so this watcher matches every
        // path.
        let watchers = json!([{ "globPattern": "**/*.{xml,XML}" }, { "globPattern": "**/*", "kind": 4 }]);
        let registration = json!({ "id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": { "watchers": watchers } });
        let request = Request::new(
            0.into(),
            "client/registerCapability".into(),
            json!({ "registrations": [registration] }),
        );
        connection.sender.send(request.into())?;
    }

    let follows_workspace_folders = paths.is_empty();
    let root_uris = client["workspaceFolders"]
        .as_array()
        .map(|entries| entries.iter().map(|entry| &entry["uri"]).collect());
    let root_uris: Vec<_> = root_uris.unwrap_or_else(|| vec![&client["rootUri"]]);
    let workspace_roots = root_uris.iter().filter_map(|uri| uri::to_path(&uri.as_str()?.into()));
    let (workspace, write_result) =
        Workspace::new(if follows_workspace_folders { workspace_roots.collect() } else { paths });
    if let Err(error) = write_result {
        let directory = workspace.snapshot.shipped.display();
        output::print_error(format_args!(
            "cannot copy the shipped types to {directory}, so they will not open: {error}"
        ));
    }
    let has_snippets = has_capability("/textDocument/completion/completionItem/snippetSupport");
    Ok(Server { workspace, has_snippets, is_watching, follows_workspace_folders })
}

fn build_capabilities() -> Value {
    json!({
        // 2 is incremental.
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "completionProvider": { "triggerCharacters": ["<", "/", "\"", "'", " ", "(", ",", "$", "{", ":"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}
