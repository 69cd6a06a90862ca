//! Opens every output file. An existing file is replaced atomically, and only by a file of the same kind.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use tempfile::TempPath;

/// The number of leading bytes by which the kind of an existing file is recognized.
const HEADER_BYTES: u64 = 4096;
/// The limit of Linux, beyond which symlinks are taken to form a cycle.
const MAX_SYMLINKS: usize = 40;

/// A file format that is written.
#[derive(Clone, Copy)]
pub(crate) struct OutputKind {
    /// For errors, with its article: "a recording".
    pub description: &'static str,
    /// Whether a file that starts with these bytes is of this kind. The slice is never empty.
    pub matches_header: fn(&[u8]) -> bool,
}

/// What an output path refers to.
pub(crate) enum Destination {
    /// A device, a pipe or an inherited file descriptor. It is written to, and never replaced.
    Stream,
    /// A regular file, with all symlinks resolved. `metadata` is `None` if it does not exist yet.
    File { path: PathBuf, metadata: Option<Metadata> },
}

impl Destination {
    /// Follows symlinks one by one, because `canonicalize` fails on a dangling one.
    pub fn resolve(path: &Path) -> io::Result<Self> {
        if path.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
            return Err(io::Error::new(ErrorKind::IsADirectory, "the path names a directory"));
        }
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_SYMLINKS {
            if is_windows_device(&path) {
                return Ok(Self::Stream);
            }
            let (directory, file_name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
            let directory = directory.canonicalize()?;
            // `/dev/stdout` leads here. If it is redirected to a file, the shell holds that file open.
            if directory == Path::new("/dev/fd")
                || directory.starts_with("/proc") && directory.ends_with("fd")
            {
                return Ok(Self::Stream);
            }
            path = directory.join(file_name);
            match path.symlink_metadata() {
                Ok(metadata) if metadata.is_symlink() => path = directory.join(path.read_link()?),
                Ok(metadata) if metadata.is_file() => {
                    return Ok(Self::File { path, metadata: Some(metadata) });
                }
                Ok(_) => return Ok(Self::Stream),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return Ok(Self::File { path, metadata: None });
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }

    /// Fails if an existing file is write-protected, or is neither empty nor of `kind`.
    pub fn check_replaceable(&self, kind: OutputKind) -> io::Result<()> {
        let Self::File { path, metadata: Some(_) } = self else { return Ok(()) };
        let mut header = Vec::new();
        // A rename ignores the permissions of the file that it replaces, so write access is requested here.
        File::options().read(true).write(true).open(path)?.take(HEADER_BYTES).read_to_end(&mut header)?;
        if header.is_empty() || (kind.matches_header)(&header) {
            return Ok(());
        }
        let message =
            format!("the file exists and is not {}; use another path, or delete the file", kind.description);
        Err(io::Error::new(ErrorKind::AlreadyExists, message))
    }
}

fn is_windows_device(path: &Path) -> bool {
    matches!(path.components().next(), Some(Component::Prefix(prefix)) if matches!(prefix.kind(), Prefix::DeviceNS(_)))
}

/// When the bytes of an output appear at its path.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visibility {
    /// All at once, on [`OutputFile::commit`].
    OnCommit,
    /// As they are written, so that a reader can follow them. If that would destroy data, as `OnCommit`.
    Incremental,
}

/// Dropping it without [`commit`](Self::commit) leaves the previous contents of its path unchanged.
pub(crate) struct OutputFile {
    pub file: File,
    /// The temporary path of `file`, and the path to rename it to.
    pending_rename: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    pub fn open(path: &Path, kind: OutputKind, visibility: Visibility) -> io::Result<Self> {
        let destination = Destination::resolve(path)?;
        destination.check_replaceable(kind)?;
        let Destination::File { path, metadata } = destination else {
            return Ok(Self { file: File::options().append(true).open(path)?, pending_rename: None });
        };
        if visibility == Visibility::Incremental
            && metadata.as_ref().is_none_or(|metadata| metadata.len() == 0)
        {
            return Ok(Self { file: File::create(path)?, pending_rename: None });
        }
        let directory = path.parent().ok_or(ErrorKind::NotFound)?;
        // `Builder::tempfile_in` would give a new file mode 600, whatever the umask is.
        let (file, temporary_path) = tempfile::Builder::new()
            .prefix(".npctype-")
            .suffix(".tmp")
            .make_in(directory, |temporary_path| create_with_access_of(temporary_path, metadata.as_ref()))?
            .into_parts();
        if let Some(metadata) = metadata {
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, pending_rename: Some((temporary_path, path)) })
    }

    /// Moves the file to its path, unless it is there already. It stays open for writing.
    pub fn commit(&mut self) -> io::Result<()> {
        let Some((temporary_path, path)) = self.pending_rename.take() else { return Ok(()) };
        self.file.sync_all()?;
        Ok(temporary_path.persist(path)?)
    }
}

/// Creates a file that has the owner and group of `replaced`, and that no other user can open meanwhile.
#[cfg(unix)]
fn create_with_access_of(path: &Path, replaced: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};

    let Some(replaced) = replaced else { return File::create_new(path) };
    let file = fs::OpenOptions::new().write(true).create_new(true).mode(0o600).open(path)?;
    // Only root can change the owner, and only a member of the group can set it.
    _ = fchown(&file, None, Some(replaced.gid()));
    _ = fchown(&file, Some(replaced.uid()), None);
    Ok(file)
}

#[cfg(not(unix))]
fn create_with_access_of(path: &Path, _replaced: Option<&Metadata>) -> io::Result<File> {
    fs::File::create_new(path)
}

/// Writes a complete file.
pub(crate) fn write_output(path: &Path, kind: OutputKind, bytes: &[u8]) -> io::Result<()> {
    let mut output = OutputFile::open(path, kind, Visibility::OnCommit)?;
    output.file.write_all(bytes)?;
    output.commit()
}
