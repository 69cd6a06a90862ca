//! The specification of the XML language: every element, attribute and keyword. The loader, the schemas, the
//! suggestions and the reference page all derive from it. Operations and senses are declared with their
//! compiled forms in `table`, and only listed here.

pub(crate) mod declarations;
pub(crate) mod events;
pub(crate) mod expressions;
pub(crate) mod names;
pub(crate) mod operations;
mod reader;
#[cfg_attr(not(feature = "cli"), allow(dead_code))] // The editor uses more of it than the lints do.
pub(crate) mod reference;
pub(crate) mod scenario;
mod value;

pub(crate) use reader::{Reader, format_list, make_unknown_element_error, read_allows};
pub(crate) use value::Value;

pub(crate) use crate::table::spec::{
    AttributeSpec, Children, ElementSpec, Kind, Presence, Rule, default, optional, required,
};

/// Every element takes this.
pub(crate) const ALLOW: AttributeSpec =
    optional("allow", Kind::Names, "Codes of warnings to leave out, for this element and all in it.");

/// Declares a `static` element: `element!(WAIT "wait" "Help." [ATTRIBUTES, &[…]] Children::None)`.
macro_rules! element {
    ($id:ident $name:literal $help:literal [$($attributes:expr),* $(,)?]) => {
        $crate::spec::element!($id $name $help [$($attributes),*] $crate::spec::Children::None);
    };
    ($id:ident $name:literal $help:literal [$($attributes:expr),* $(,)?] $children:expr) => {
        pub(crate) static $id: $crate::spec::ElementSpec = $crate::spec::ElementSpec {
            name: $name,
            help: $help,
            attributes: &[$($attributes),*],
            children: $children,
        };
    };
}
pub(crate) use element;

/// Concatenates constant lists of element specs at compile time.
macro_rules! concat_specs {
    ($($list:expr),* $(,)?) => {
        &$crate::spec::concat_lists::<{ 0 $(+ <[_]>::len($list))* }>(&[$($list),*])
    };
}
use concat_specs;

const fn concat_lists<const N: usize>(lists: &[&[&'static ElementSpec]]) -> [&'static ElementSpec; N] {
    let mut specs = [lists[0][0]; N];
    let mut list_index = 0;
    let mut item_index = 0;
    let mut output_index = 0;
    while output_index < N {
        specs[output_index] = lists[list_index][item_index];
        output_index += 1;
        item_index += 1;
        if item_index == lists[list_index].len() {
            list_index += 1;
            item_index = 0;
        }
    }
    specs
}

#[cfg(test)]
mod tests;
