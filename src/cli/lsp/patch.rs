//! Incremental parsing: after an edit inside one type, only that type is parsed again. A file may have thousands.

use std::sync::OnceLock;

use super::document::{Document, Role, parse_root};
use super::text::Text;
use crate::spec::declarations::NPCTYPES;
use crate::syntax::{Element, Span};

/// Updates the elements and exports of `document` to match `text`. Returns false if a full parse is required.
pub(super) fn patch_document(document: &mut Document, text: &Text) -> bool {
    let old = document.text.string.as_bytes();
    let new = text.string.as_bytes();
    let prefix_length = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let suffix_length = old[prefix_length..]
        .iter()
        .rev()
        .zip(new[prefix_length..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let length_delta = new.len() as i32 - old.len() as i32;
    let Some(root) =
        document.root.as_mut().filter(|root| root.name == NPCTYPES.name && document.role == Role::Types)
    else {
        return false;
    };
    let index =
        root.children.partition_point(|child| child.full_span.end as usize <= old.len() - suffix_length);
    let Some(child_range) = root
        .children
        .get(index)
        .map(|child| child.full_span.range())
        .filter(|range| range.start < prefix_length)
    else {
        return false;
    };
    // Error recovery depends on indentation, so include it.
    let start = text.string[..child_range.start].trim_end_matches([' ', '\t']).len();
    let child_text = &text.string[start..child_range.end.wrapping_add_signed(length_delta as isize)];
    let may_extend_past_end = child_text.rfind("<!--") > child_text.rfind("-->")
        || child_text.contains("<?")
        || child_text.contains("<![");
    let is_closed = |element: &Element| {
        element.full_span.end as usize == child_text.len()
            && child_text.strip_suffix('>').is_some_and(|rest| rest.ends_with(&format!("</{}", element.name)))
    };
    let Some(mut element) =
        parse_root(child_text).filter(|element| !may_extend_past_end && is_closed(element))
    else {
        return false;
    };

    shift_element(&mut element, start as i32);
    root.children[index] = element;
    for sibling in &mut root.children[index + 1..] {
        shift_element(sibling, length_delta);
    }
    root.full_span.end = root.full_span.end.wrapping_add_signed(length_delta);
    // The root's exports come first.
    document.exports[index + 1] = OnceLock::new();
    for mention in document.exports[index + 2..].iter_mut().filter_map(OnceLock::get_mut).flatten() {
        shift_span(&mut mention.location, length_delta);
    }
    true
}

fn shift_element(element: &mut Element, delta: i32) {
    let Element { name: _, span, full_span: whole, attributes, children } = element;
    let attribute_spans =
        attributes.iter_mut().flat_map(|attribute| [&mut attribute.name_span, &mut attribute.value_span]);
    for span in attribute_spans.chain([span, whole]) {
        shift_span(span, delta);
    }
    for child in children {
        shift_element(child, delta);
    }
}

fn shift_span(span: &mut Span, delta: i32) {
    span.start = span.start.wrapping_add_signed(delta);
    span.end = span.end.wrapping_add_signed(delta);
}

#[cfg(test)]
mod tests {
    use super::super::definition::Definition;
    use super::*;

    #[test]
    fn patched_document_equals_full_reparse() {
        let text = "<npctypes>\n  <npctype name='A'>\n    <var name='é' value='1'/>\n  </npctype>\n  <!-- b -->\n  \
                    <npctype name='B'>\n    <place name='p'/>\n  </npctype>\n</npctypes>";
        let parse_text =
            |text: &str| Document::new("a".into(), "a".into(), Text::new(text), None, Role::Types);
        let format_exports = |document: &Document| {
            format!("{:?}", Definition::list_all(document).map(Definition::exports).collect::<Vec<_>>())
        };
        let mut patched_count = 0;
        for (index, replaced) in text.char_indices() {
            for new in ["", "è", "  ", "<nop/>", "<!--", "</npctype><npctype>"] {
                let edited = [&text[..index], new, &text[index + replaced.len_utf8()..]].concat();
                let mut document = parse_text(text);
                format_exports(&document);
                let is_well_formed = crate::Library::parse("a", &edited)
                    .err()
                    .iter()
                    .flat_map(|error| error.diagnostics())
                    .all(|diagnostic| diagnostic.code() != "bad-xml");
                if patch_document(&mut document, &Text::new(&edited)) && is_well_formed {
                    document.text = Text::new(&edited);
                    let reparsed = parse_text(&edited);
                    assert_eq!(
                        (&document.root, format_exports(&document)),
                        (&reparsed.root, format_exports(&reparsed)),
                        "{edited}"
                    );
                    patched_count += 1;
                }
            }
        }
        assert!(patched_count > 100);
    }
}
