//! Loads arbitrary text as a numeric expression, a condition and a filter. An expression that loads is evaluated.
#![no_main]

use npctype::Library;

const TEMPLATE: &str = r#"<npctypes>
  <formula name="f" value="v * 2 + hp"/>
  <npctype name="T">
    <var name="v" value="3"/>
    <var name="word" text="a"/>
    <meter name="m" rate="0.5"><level name="high" at="0.2"/></meter>
    <decision name="d"><priority name="p" vote="distance(it)"/></decision>
    <sight/>
    <behavior name="b" initial="1" loop="yes">
      <if test="@"><set name="v" value="@"/></if>
      <try><locate obj="player" where="@"/></try>
      <wait duration="@" timeout="0.3"/>
      <move duration="0.1" vel="@"/>
    </behavior>
    <react event="damage" behavior="b" delta="@" weight="@" condition="@"/>
  </npctype>
</npctypes>"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    match Library::parse("fuzz.xml", &TEMPLATE.replace('@', &escaped)) {
        Ok(library) => {
            _ = library.lint();
            npctype_fuzz::exercise_library(&library);
        }
        Err(error) => _ = error.to_string(),
    }
});
