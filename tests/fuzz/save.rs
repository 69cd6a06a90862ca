//! Loads arbitrary bytes as a save and as an export, with a valid checksum so that the contents are decoded.
//! State that loads is run.
#![no_main]

use std::sync::LazyLock;

use npctype::{Body, Interpreter, Library};

/// The library that the seed saves were made with, and an edited version that forces a migration.
static LIBRARIES: LazyLock<[Library; 2]> = LazyLock::new(|| {
    let xml = include_str!("../fixtures/v1/troupe.xml");
    let edited = xml.replace("<hate ", "<behavior name='new'/><var name='new' value='1'/><hate ");
    [xml, &edited.replace("<smell range=\"15\"/>", "")].map(|xml| Library::parse("troupe.xml", xml).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    let library = &LIBRARIES[usize::from(bytes.get(12).is_some_and(|byte| byte % 4 == 0))];
    if let Some((header, contents)) = bytes.split_first_chunk_mut::<16>() {
        header[12..].copy_from_slice(&crc32fast::hash(contents).to_le_bytes());
    }
    if let Ok((mut npcs, _)) = Interpreter::restore(library.clone(), &bytes, Some) {
        npctype_fuzz::run_ticks(&mut npcs);
        Interpreter::restore(library.clone(), &npcs.save(), Some).unwrap();
    }
    let mut npcs = Interpreter::new(library.clone(), 1);
    npcs.add(100, Body::player()).unwrap();
    let save_before_import = npcs.save();
    match npcs.import(&bytes, Some) {
        Ok(_) => npctype_fuzz::run_ticks(&mut npcs),
        Err(_) => assert!(npcs.save() == save_before_import),
    }
});
