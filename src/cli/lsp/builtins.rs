//! The built-in words that attribute values can contain.

use crate::lint::iter_built_in_events;
use crate::spec::events;
use crate::spec::expressions::{ALIASES, LOCATORS, NAMES, PLACES, TEXT_VARIABLES};
use crate::spec::reference::{BuiltinSet, list_functions};

pub(super) struct Word {
    /// The syntax as the reference shows it: `hp`, `stat(P, 'name')`, `$NBUFFER[name]`, `waypoint:group:G`.
    pub form: &'static str,
    pub help: &'static str,
}

impl Word {
    /// The part of `form` before its first placeholder.
    pub fn stem(&self) -> &'static str {
        let placeholder = self
            .form
            .match_indices(':')
            .find(|(index, _)| self.form[index + 1..].chars().all(|character| !character.is_lowercase()));
        match (self.form.find(['(', '[', '{', '*']), placeholder) {
            (Some(index), _) => &self.form[..index],
            (None, Some((index, _))) if self.form.starts_with(char::is_lowercase) => &self.form[..=index],
            _ => self.form,
        }
    }

    pub fn is_function(&self) -> bool {
        self.form.ends_with(')')
    }
}

pub(super) fn list_words(words: BuiltinSet) -> Vec<Word> {
    let pairs: Vec<_> = match words {
        BuiltinSet::None | BuiltinSet::Keywords => Vec::new(),
        BuiltinSet::Values => {
            let speeds = [("$WALK", "walk_speed"), ("$RUN", "run_speed")];
            let get_help = |canonical_name| {
                NAMES
                    .iter()
                    .find(|(name, _)| *name == canonical_name)
                    .map_or(canonical_name, |(_, help)| *help)
            };
            let aliases = speeds
                .iter()
                .chain(ALIASES)
                .map(|&(alias, canonical_name)| (alias, get_help(canonical_name)));
            NAMES.iter().copied().chain(list_functions()).chain(aliases).collect()
        }
        BuiltinSet::Places => PLACES.to_vec(),
        BuiltinSet::TextVariables => TEXT_VARIABLES.to_vec(),
        BuiltinSet::Locators => {
            let forms =
                LOCATORS.iter().flat_map(|&(forms, help)| forms.split(", ").map(move |form| (form, help)));
            forms.filter(|(form, _)| form.starts_with(char::is_lowercase)).collect()
        }
        BuiltinSet::Events => {
            let get_event_help = |name: &str| {
                let matches_wildcard =
                    |pattern: &str| pattern.strip_suffix('*').is_some_and(|prefix| name.starts_with(prefix));
                events::ALL
                    .iter()
                    .find(|(pattern, _)| *pattern == name || matches_wildcard(pattern))
                    .map_or("", |(_, help)| *help)
            };
            iter_built_in_events().map(|name| (name, get_event_help(name))).collect()
        }
    };
    pairs.into_iter().map(|(form, help)| Word { form, help }).collect()
}

/// Finds the word called `name`, or the locator form that `name` matches. `is_call` prefers a function.
pub(super) fn find_word(words: BuiltinSet, name: &str, is_call: bool) -> Option<Word> {
    let matches_name =
        |word: &Word| word.stem() == name || word.stem().ends_with(':') && name.starts_with(word.stem());
    list_words(words).into_iter().filter(matches_name).min_by_key(|word| word.is_function() != is_call)
}
