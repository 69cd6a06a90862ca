//! Writers for the command line's recorders.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Recording, RecordingError};

/// An in-memory writer. Clones share the same buffer.
#[derive(Clone, Default)]
pub(in crate::cli) struct MemoryWriter(Arc<Mutex<Vec<u8>>>);

impl MemoryWriter {
    pub fn into_recording(self) -> Result<Recording, RecordingError> {
        Recording::open(std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl Write for MemoryWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes to a file, to memory, or to both.
pub(in crate::cli) struct Tee(pub Option<BufWriter<File>>, pub Option<MemoryWriter>);

impl Write for Tee {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self(file, memory) = self;
        if let Some(file) = file {
            file.write_all(bytes)?;
        }
        if let Some(memory) = memory {
            memory.write_all(bytes)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let Self(file, _) = self;
        file.as_mut().map_or(Ok(()), Write::flush)
    }
}
