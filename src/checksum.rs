//! The state hash with which two machines detect a desynchronization.

use serde::Serialize;

use crate::syntax::add_to_hash;

/// A hash of serialized values, which is the same on every platform.
#[derive(Default)]
pub(crate) struct Checksum(pub u64);

impl Checksum {
    pub fn add(&mut self, value: &(impl Serialize + ?Sized)) {
        // Postcard fails only on a sequence of unknown length, and the state has none.
        _ = postcard::serialize_with_flavor(value, self);
    }
}

impl postcard::ser_flavors::Flavor for &mut Checksum {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        for chunk in bytes.chunks(7) {
            let word = chunk.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
            self.0 = add_to_hash(self.0, word);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
