//! Spelling suggestions for unknown names.

/// Longer names are not typed by hand, and comparing them takes quadratic time.
const MAX_NAME_BYTES: usize = 128;

/// Returns the name in `known` with the smallest edit distance to `misspelled`, if it is within the
/// tolerance. The first wins a tie.
pub(crate) fn find_similar_name<'a>(
    misspelled: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if misspelled.is_empty() || misspelled.len() > MAX_NAME_BYTES {
        return None;
    }
    let lowercase = misspelled.to_lowercase();
    let length = misspelled.chars().count();
    let tolerance = (length / 3).clamp(usize::from(length > 1), 4);
    known
        .into_iter()
        .filter(|&name| name != misspelled && name.len() <= MAX_NAME_BYTES)
        .filter(|name| name.chars().count().abs_diff(length) <= tolerance)
        .map(|name| (strsim::osa_distance(&lowercase, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The help line for a suggestion.
pub(crate) fn format_suggestion(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// Extracts the name from a help line of [`format_suggestion`].
#[cfg(feature = "cli")]
pub(crate) fn parse_suggestion(help: &str) -> Option<&str> {
    help.strip_prefix("did you mean `")?.split_once("`?").map(|(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_within_the_edit_distance_is_suggested() {
        let known = ["decay", "completion_decay", "growth"];
        assert_eq!(find_similar_name("completion_decya", known), Some("completion_decay"));
        assert_eq!(find_similar_name("colour", known), None);
    }

    #[test]
    fn a_case_difference_ranks_above_an_edit() {
        assert_eq!(find_similar_name("WALK", ["WALL", "walk"]), Some("walk"));
    }

    #[test]
    fn huge_names_are_not_compared() {
        let name = "a".repeat(1 << 20);
        assert_eq!(find_similar_name(&format!("{name}b"), [name.as_str()]), None);
    }
}
