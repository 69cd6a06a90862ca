//! Help for a number that is written with commas, which can be a decimal comma or thousands separators.

/// The valid spellings of such a number. At least one is present.
pub(crate) struct CommaNumber {
    /// With the commas read as thousands separators.
    thousands: Option<String>,
    /// With the comma read as a decimal comma.
    decimal: Option<String>,
}

impl CommaNumber {
    /// `None` if `text` has no comma, or is a number in neither reading.
    pub fn parse(text: &str) -> Option<Self> {
        let (before_comma, after_comma) = text.split_once(',')?;
        let integer_part = text.split_once('.').map_or(text, |(integer_part, _)| integer_part);
        let thousands = has_digit_groups(integer_part, ',').then(|| text.replace(',', ""));
        let decimal = (!before_comma.contains('.') || has_digit_groups(before_comma, '.'))
            .then(|| format!("{}.{after_comma}", before_comma.replace('.', "")));
        let is_finite = |number: &String| number.parse().is_ok_and(f64::is_finite);
        let thousands =
            thousands.filter(|number| is_finite(number) && !text[integer_part.len()..].contains(','));
        let decimal = decimal.filter(is_finite);
        (thousands.is_some() || decimal.is_some()).then_some(Self { thousands, decimal })
    }

    /// Keeps only the reading as an integer, if there is one.
    pub fn into_integer(self) -> Option<Self> {
        let integer = self.thousands.filter(|number| number.parse::<u64>().is_ok())?;
        Some(Self { thousands: Some(integer), decimal: None })
    }

    pub fn format_help(&self) -> String {
        match (&self.thousands, &self.decimal) {
            (Some(thousands), Some(decimal)) => {
                format!(
                    "write `{thousands}` if the comma separates thousands, or `{decimal}` if it starts a fraction"
                )
            }
            (Some(thousands), None) => format!("write `{thousands}`, without thousands separators"),
            (None, decimal) => format!("write `{}`, with a point", decimal.as_deref().unwrap_or_default()),
        }
    }

    /// `None` if the number is ambiguous: an automatic fix could then be wrong by a factor of 1000.
    pub fn into_replacement(self) -> Option<String> {
        self.thousands.xor(self.decimal)
    }
}

/// Whether `text` is an integer with `separator` between its groups of three digits.
fn has_digit_groups(text: &str, separator: char) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let Some((first_group, other_groups)) = digits.split_once(separator) else { return false };
    digits.chars().all(|character| character.is_ascii_digit() || character == separator)
        && (1..=3).contains(&first_group.len())
        && !first_group.starts_with('0')
        && other_groups.split(separator).all(|group| group.len() == 3)
}
