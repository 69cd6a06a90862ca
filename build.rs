//! Generates the list of shipped type files that `src/load/shipped.rs` embeds.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=npctypes");
    let mut paths = Vec::new();
    collect_xml_paths("npctypes", &mut paths)?;
    paths.sort();
    let entries: String = paths
        .iter()
        .map(|path| {
            format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n")
        })
        .collect();
    let output_directory = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(output_directory.join("shipped.rs"), format!("&[\n{entries}]\n"))
}

/// Appends the XML files under `directory` to `paths`, except hidden files and scenarios. Paths are joined with
/// `/`, so that file names in diagnostics and traces are the same on every platform.
fn collect_xml_paths(directory: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{directory}/{name}");
        if name.starts_with('.') || path == "npctypes/scenarios" {
            continue;
        }
        if Path::new(&path).is_dir() {
            collect_xml_paths(&path, paths)?;
        } else if name.ends_with(".xml") {
            paths.push(path);
        }
    }
    Ok(())
}
