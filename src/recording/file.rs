//! Records to a path.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{Recorder, Recording};
use crate::output_file::{OutputFile, OutputKind, Visibility};

pub(crate) const RECORDING: OutputKind =
    OutputKind { description: "a recording", matches_header: Recording::has_magic };

impl Recorder {
    /// As [`to`](Self::to), for the file at `path`. It needs the feature `files`.
    ///
    /// An existing recording is replaced at the first successful flush, and keeps its permissions. An existing
    /// file of another kind is an error of the kind `AlreadyExists`, unless it is empty.
    pub fn to_file(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        // Even an empty file may belong to an earlier recorder that has yet to flush to it.
        let visibility = if path.exists() { Visibility::OnCommit } else { Visibility::Incremental };
        let output = OutputFile::open(path, RECORDING, visibility)?;
        Ok(Self::to(BufWriter::new(CommitOnFlush(output))))
    }
}

/// A game can crash at any time, so its recording cannot wait for the end to be committed.
struct CommitOnFlush(OutputFile);

impl Write for CommitOnFlush {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.commit()
    }
}
