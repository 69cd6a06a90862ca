//! The text of an attribute, and its parsers for literal values.

use super::reader::format_list;
use crate::syntax::{Attribute, Code, CommaNumber, RawDiagnostic, Span, find_similar_name};

/// The trimmed text of an attribute, or of one item of its list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value<'a> {
    /// The attribute's name.
    pub attribute: &'a str,
    pub text: &'a str,
    pub span: Span,
}

type ParseResult<T> = Result<T, Box<RawDiagnostic>>;

impl<'a> Value<'a> {
    pub fn from_attribute(attribute: &'a Attribute) -> Self {
        let untrimmed =
            Self { attribute: &attribute.name, text: &attribute.value, span: attribute.value_span };
        untrimmed.slice(untrimmed.text.trim())
    }

    /// Narrows the value to `part`, which must be a slice of `text`. The span is not narrowed if unescaping
    /// changed the length of the text.
    pub fn slice(self, part: &'a str) -> Self {
        let start = (part.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        let mut span = self.span;
        if span.range().len() == self.text.len() && start <= self.text.len() && !part.is_empty() {
            span.start += start as u32;
            span.end = span.start + part.len() as u32;
        }
        Self { text: part, span, ..self }
    }

    /// Iterates over the comma-separated fields, including empty ones.
    pub fn fields(self) -> impl Iterator<Item = Self> {
        self.text.split(',').map(move |field| self.slice(field.trim()))
    }

    /// The fields that are not empty.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.fields().filter(|field| !field.text.is_empty())
    }

    /// Creates the error that the attribute must be `expected`.
    pub fn make_expected_error(self, expected: &str) -> RawDiagnostic {
        let message = format!("`{}` must be {expected}, not `{}`", self.attribute, self.text);
        RawDiagnostic::new(Code::BadValue, self.span, message)
    }

    pub fn parse_bool(self) -> ParseResult<bool> {
        let matches_any = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(self.text));
        match (matches_any(["yes", "true", "1"]), matches_any(["no", "false", "0"])) {
            (false, false) => {
                let suggestion = find_similar_name(self.text, ["yes", "no", "true", "false"]);
                Err(self.make_expected_error("`yes` or `no`").suggest_name(suggestion).into())
            }
            (is_true, _) => Ok(is_true),
        }
    }

    pub fn parse_number(self) -> ParseResult<f64> {
        parse_finite(self.text).ok_or_else(|| {
            let problem = self.make_expected_error("a number");
            Box::new(
                self.diagnose_malformed_number()
                    .unwrap_or_else(|| problem.help("write digits, such as `2` or `-1.5`")),
            )
        })
    }

    /// Returns an error if the text looks like one number but is not valid, such as `1,5`, `5m` or `1e999`.
    pub fn diagnose_malformed_number(self) -> Option<RawDiagnostic> {
        let text = self.text;
        let problem = || self.make_expected_error("a number");
        if let Ok(number) = text.parse::<f64>() {
            let help = "write a finite number, such as `1000000`";
            return (!number.is_finite()).then(|| problem().help(help));
        }
        if let Some(number) = CommaNumber::parse(text) {
            return Some(problem().suggest_number(number));
        }
        let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || "%°/".contains(c));
        let unit = &text[digits.len()..];
        let digits = digits.trim_end();
        parse_finite(digits).filter(|_| !unit.is_empty() && !unit.starts_with('/'))?;
        Some(problem().help(format!("leave out `{unit}`: numbers are in metres, seconds and degrees")))
    }

    pub fn parse_number_in(self, min: f64, max: f64) -> ParseResult<f64> {
        let expected = match self.parse_number()? {
            number if (min..=max).contains(&number) => return Ok(number),
            _ if max.is_infinite() => format!("at least {min}"),
            _ if min.is_infinite() => format!("at most {max}"),
            _ => format!("from {min} to {max}"),
        };
        Err(self.make_expected_error(&expected).into())
    }

    pub fn parse_count(self) -> ParseResult<u64> {
        self.text.parse().map_err(|_| {
            let problem = self.make_expected_error("a whole number");
            Box::new(match CommaNumber::parse(self.text).and_then(CommaNumber::into_integer) {
                Some(number) => problem.suggest_number(number),
                None => problem.help("write digits alone, such as `0` or `12`"),
            })
        })
    }

    pub fn parse_point(self) -> ParseResult<[f32; 3]> {
        let fields: Vec<_> = self.fields().take(4).collect();
        let [x, y, z] = fields[..] else {
            return Err(self
                .make_expected_error("three numbers")
                .help("write `x,y,z`, such as `1.5,0,-2`")
                .into());
        };
        let parse_field = |field: Self| field.parse_number_in(-1e9, 1e9).map(|number| number as f32);
        Ok([parse_field(x)?, parse_field(y)?, parse_field(z)?])
    }

    /// Returns the entry of `words` that equals the text, ignoring ASCII case.
    pub fn parse_keyword<'w>(self, words: impl Iterator<Item = &'w str> + Clone) -> ParseResult<&'w str> {
        words.clone().find(|word| word.eq_ignore_ascii_case(self.text)).ok_or_else(|| {
            self.make_expected_error(&format_list(words.clone(), "or"))
                .suggest_name(find_similar_name(self.text, words))
                .into()
        })
    }
}

fn parse_finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn make_value(text: &str) -> Value<'_> {
        Value { attribute: "a", text, span: Span { end: text.len() as u32, ..Span::default() } }
    }

    #[test]
    fn a_malformed_number_is_rejected_with_help() {
        for (text, help) in
            [("1,5", "1.5"), ("5m", "`m`"), ("NaN", "finite"), ("inf", "finite"), ("1e999", "finite")]
        {
            assert!(make_value(text).parse_number().unwrap_err().help.unwrap().contains(help), "{text}");
        }
    }

    #[test]
    fn only_an_unambiguous_number_with_commas_has_an_automatic_fix() {
        for (text, expected) in [("1,000", None), ("1,5", Some("1.5")), ("1,000,000", Some("1000000"))] {
            assert_eq!(
                make_value(text).parse_number().unwrap_err().replacement.as_deref(),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn an_expression_is_not_a_malformed_number() {
        for text in ["5", "5/hp", "5 % hp", "min(1,5)", "2 * m", "hp"] {
            assert_eq!(make_value(text).diagnose_malformed_number(), None, "{text}");
        }
    }

    #[test]
    fn each_item_of_a_list_has_its_own_span() {
        let items: Vec<_> =
            make_value("a, bc ,,d").items().map(|item| (item.text, item.span.range())).collect();
        assert_eq!(items, [("a", 0..1), ("bc", 3..5), ("d", 8..9)]);
    }
}
