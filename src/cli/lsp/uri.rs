//! `file:` URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Returns `None` if the scheme of `uri` is not `file:`.
pub(super) fn to_path(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.0.strip_prefix("file:")?).decode_utf8().ok()?;
    // A path that still begins with `//` names another host.
    let path = path.strip_prefix("//").filter(|rest| rest.starts_with('/')).unwrap_or(&path);
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(path[usize::from(has_drive && path.starts_with('/'))..].into())
}

pub(super) fn from_path(path: &Path) -> Uri {
    let mut path = path.to_string_lossy().into_owned();
    if cfg!(windows) {
        path = path.replace(r"\\?\UNC\", "//").replace(r"\\?\", "").replace('\\', "/");
    }
    let slashes = match path.as_bytes() {
        [b'/', b'/', ..] => "",
        [b'/', ..] => "//",
        _ => "///",
    };
    Uri(format!("file:{slashes}{}", utf8_percent_encode(&path, ESCAPED)))
}

/// Returns the canonical form of `path`, even for a file that has not been saved yet.
pub(super) fn canonicalize_path(path: &Path) -> PathBuf {
    let resolve_unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(resolve_unsaved).unwrap_or_else(|| path.to_owned())
}
