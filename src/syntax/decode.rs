//! Detects a file's encoding and decodes it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::events::Event;

/// Returns the text, with U+FFFD for invalid bytes. The second value is the encoding, only if there are
/// invalid bytes.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<&'static Encoding>) {
    // A byte order mark overrides this choice.
    let encoding = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => detect_legacy_encoding(bytes).unwrap_or(UTF_8),
    };
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    (text.trim_start_matches('\u{feff}').to_owned(), is_malformed.then_some(encoding))
}

/// Returns the declared encoding, or else Windows-1252. Returns `None` for UTF-8 with some corrupt bytes.
fn detect_legacy_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declared = match quick_xml::Reader::from_reader(bytes.trim_ascii_start()).read_event() {
        Ok(Event::Decl(ref declaration)) if let Some(Ok(label)) = declaration.encoding() => {
            Encoding::for_label_no_replacement(&label)?.output_encoding()
        }
        _ => UTF_8,
    };
    if declared != UTF_8 {
        return Some(declared);
    }
    bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()).then_some(WINDOWS_1252)
}
