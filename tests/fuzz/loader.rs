//! Loads arbitrary bytes as a type file. A library that loads is linted and run.
#![no_main]

use npctype::Library;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    match Library::builder().source("fuzz.xml", file).build() {
        Ok(library) => {
            for warning in library.warnings().iter().chain(&library.lint()) {
                _ = warning.to_string();
            }
            npctype_fuzz::exercise_library(&library);
        }
        Err(error) => {
            assert!(!error.diagnostics().is_empty());
            _ = error.to_string();
        }
    }
});
