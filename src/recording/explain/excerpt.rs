//! Extracts start tags and attributes from XML source text.

use quick_xml::escape::unescape;
use quick_xml::events::attributes::Attributes;

/// The start tag whose element name begins `text`, with its whitespace collapsed.
pub(crate) fn extract_start_tag(text: &str) -> String {
    let mut tag = String::from("<");
    let mut quote = None;
    for character in text.chars() {
        if !character.is_ascii_whitespace() {
            tag.push(character);
        } else if !tag.ends_with(' ') {
            tag.push(' ');
        }
        match (character, quote) {
            ('>', None) => break,
            ('"' | '\'', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
    }
    tag
}

/// The unescaped value of the attribute `name` in a `tag` from [`extract_start_tag`].
pub(crate) fn find_attribute(tag: &str, name: &str) -> Option<String> {
    let mut attributes = Attributes::new(tag, tag.find(' ')?).map_while(Result::ok);
    let value = attributes.find(|attribute| attribute.key.as_ref() == name.as_bytes())?.value;
    Some(unescape(str::from_utf8(&value).ok()?).ok()?.trim().into())
}
