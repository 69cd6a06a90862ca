//! A language client for `npctype lsp`. The editor benchmark also uses it.

use std::collections::HashMap;
use std::fs;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

pub struct Client {
    pub root: PathBuf,
    /// The latest `publishDiagnostics` for each URI.
    pub published: HashMap<String, Value>,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    /// The last request id or document version. Both use this counter.
    last_id: i32,
    _directory: tempfile::TempDir,
}

impl Client {
    /// Writes the files into a new workspace, and starts a server there.
    pub fn start(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        // The root is nested so that `<load path="../..">` stays inside the temporary directory.
        let root = directory.path().join("home").join("work").join("my game");
        fs::create_dir_all(&root).unwrap();
        for (name, bytes) in files {
            fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            fs::write(root.join(name), bytes).unwrap();
        }
        // Slow tests set `NPCTYPE_BINARY` to a release build.
        let mut command =
            Command::new(std::env::var_os("NPCTYPE_BINARY").unwrap_or(env!("CARGO_BIN_EXE_npctype").into()));
        command.arg("lsp").envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, directory.path())));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = server.stdin.take().unwrap();
        let mut stream = BufReader::new(server.stdout.take().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut stream) {
                if sender.send(message).is_err() {
                    break;
                }
            }
        });
        let mut client = Self {
            root,
            published: HashMap::new(),
            server,
            input,
            output,
            last_id: 0,
            _directory: directory,
        };
        let capabilities =
            json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
        client
            .request("initialize", json!({ "rootUri": client.uri(""), "capabilities": capabilities }))
            .unwrap();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.root.join(name).display().to_string().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    /// Sends a request, and returns its result or its error message.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.last_id += 1;
        Message::from(Request::new(self.last_id.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            if let Some(response) = self.receive() {
                return response;
            }
        }
    }

    fn receive(&mut self) -> Option<Result<Value, String>> {
        match self
            .output
            .recv_timeout(Duration::from_secs(120))
            .expect("no message from the server within 120 s")
        {
            Message::Response(response) => Some(response.response_result.map_err(|error| error.message)),
            Message::Notification(notification) => {
                self.published.insert(notification.params["uri"].as_str()?.into(), notification.params);
                None
            }
            Message::Request(_) => None,
        }
    }

    /// Opens the file `name` with the contents `text`, and returns its version.
    pub fn open(&mut self, name: &str, text: &str) -> i32 {
        self.last_id += 1;
        let document =
            json!({ "uri": self.uri(name), "languageId": "xml", "version": self.last_id, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.last_id
    }

    /// Replaces `range` with `text`, or the whole document if `range` is `None`. Returns the new version.
    pub fn change(&mut self, name: &str, range: Option<Value>, text: &str) -> i32 {
        self.last_id += 1;
        let change = range.map_or(json!({ "text": text }), |range| json!({ "range": range, "text": text }));
        let document = json!({ "uri": self.uri(name), "version": self.last_id });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
        self.last_id
    }

    /// Waits until the diagnostics published for the file `name` satisfy `predicate`, and returns them.
    pub fn wait_for_diagnostics_matching(
        &mut self,
        name: &str,
        predicate: impl Fn(&Value) -> bool,
    ) -> Vec<Value> {
        let uri = self.uri(name);
        while !self.published.get(&uri).is_some_and(&predicate) {
            self.receive();
        }
        self.published[&uri]["diagnostics"].as_array().unwrap().clone()
    }

    pub fn wait_for_diagnostics(&mut self, name: &str, version: i32) -> Vec<Value> {
        self.wait_for_diagnostics_matching(name, |params| params["version"] == version)
    }

    /// Sends `textDocument/{method}` for `position`. `params` has the remaining parameters.
    pub fn request_at(
        &mut self,
        method: &str,
        name: &str,
        position: Value,
        mut params: Value,
    ) -> Result<Value, String> {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = position;
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.server.kill();
            let _ = self.server.wait();
            return;
        }
        self.request("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

/// Returns the LSP position of the end of `text`.
pub fn get_end_position(text: &str) -> Value {
    let last_line = text.rsplit('\n').next().unwrap();
    json!({ "line": text.matches('\n').count(), "character": last_line.encode_utf16().count() })
}
