//! An end-to-end test in Neovim, with the configuration from `docs/editor.md` and simulated key presses.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::*;

struct Neovim {
    process: Child,
    socket: PathBuf,
}

impl Neovim {
    fn run_remote(&self, flag: &str, text: &str) -> String {
        let mut command = Command::new("nvim");
        let output =
            command.args(["--clean", "--headless", "--server"]).arg(&self.socket).args([flag, text]).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    fn send_keys(&self, keys: &str) {
        self.run_remote("--remote-send", keys);
    }

    /// Waits until the value of the Vim `expression` contains `expected`.
    fn wait_for_value(&self, expression: &str, expected: &str) {
        let start = Instant::now();
        loop {
            let value = self.run_remote("--remote-expr", expression);
            if value.contains(expected) {
                return;
            }
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "{expression} is {value:?}, without {expected:?}"
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Neovim {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "needs nvim; .ci/editor runs it"]
fn quick_fix_completion_definition_and_rename_work_in_neovim() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("ферма 1");
    let hen =
        HEN.replace("<lay size=\"nerve\"", "<talk text=\"🐔 ж\"/><lay size=\"nreve\"").replace('\n', "\r\n");
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/editor.md")).unwrap();
    let setup = manual.split("```lua").nth(1).unwrap().split("```").next().unwrap();
    for (name, text) in [&WORKSPACE_FILES[..], &[("types/hen.xml", &hen), ("init.lua", setup)]].concat() {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    let binary_directory = PathBuf::from(env!("CARGO_BIN_EXE_npctype")).with_file_name("");
    let path = std::env::var_os("PATH").unwrap();
    let socket = directory.path().join("socket");
    let process = Command::new("nvim")
        .args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", "types/hen.xml", "--listen"])
        .arg(&socket)
        .env(
            "PATH",
            std::env::join_paths([binary_directory].into_iter().chain(std::env::split_paths(&path))).unwrap(),
        )
        .envs(["XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME"].map(|name| (name, directory.path())))
        .current_dir(&root)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let nvim = Neovim { process, socket };
    let diagnostic_codes = "string(map(v:lua.vim.diagnostic.get(0), 'v:val.code'))";

    nvim.wait_for_value(diagnostic_codes, "['unknown-name']");
    nvim.send_keys("]d");
    nvim.wait_for_value("getline('.')[col('.') - 1:][:5]", "nreve\"");
    nvim.send_keys(":lua vim.lsp.buf.code_action({ apply = true })<CR>");
    nvim.wait_for_value("getline('.')", "🐔 ж\"/><lay size=\"nerve\"");
    nvim.wait_for_value(diagnostic_codes, "[]");

    nvim.send_keys("o<lt>react event=\"dawn\" behavior=\"pe<C-x><C-o>");
    nvim.wait_for_value("getline('.') . string(complete_info().items)", "peck");
    nvim.send_keys("<Esc>dd");

    nvim.send_keys("gg/nerve<CR>K");
    nvim.wait_for_value("join(getbufline(winbufnr(winnr('$')), 1, '$'))", "how much fear it bears");
    nvim.send_keys("<C-]>");
    nvim.wait_for_value("expand('%:t') . getline('.')", "birds.xml    <var name=\"nerve\"");
    nvim.wait_for_value("luaeval('#vim.lsp.get_clients({ bufnr = 0 })')", "1");
    nvim.send_keys(":lua vim.lsp.buf.rename('pluck')<CR>");
    nvim.wait_for_value("getline('.')", "name=\"pluck\"");
    nvim.send_keys(":silent wall<CR>");
    nvim.wait_for_value("len(getbufinfo({'bufmodified': 1})) . ' unsaved'", "0 unsaved");
    assert!(fs::read_to_string(root.join("scenarios/yard.xml")).unwrap().contains("pluck=0.1"));
    let output = Command::new(env!("CARGO_BIN_EXE_npctype")).arg("test").arg(&root).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
