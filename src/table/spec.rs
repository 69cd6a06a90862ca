//! Specifications of XML elements and their attributes.

/// The specification of an XML element.
#[derive(Debug)]
pub(crate) struct ElementSpec {
    pub name: &'static str,
    pub help: &'static str,
    /// Lists of attributes, so that elements can share some.
    pub attributes: &'static [&'static [AttributeSpec]],
    pub children: Children,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Children {
    None,
    Of(&'static [&'static ElementSpec]),
    /// Operations, built in or declared.
    Script,
    /// These elements, and operations.
    ScriptWith(&'static [&'static ElementSpec]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AttributeSpec {
    pub name: &'static str,
    pub kind: Kind,
    pub presence: Presence,
    pub rule: Rule,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Presence {
    Required,
    Optional,
    Default(&'static str),
}

/// What an attribute holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A name. Leading and trailing spaces are trimmed.
    Name,
    /// Names with commas between them.
    Names,
    /// Text in which `$variables` are expanded.
    Text,
    Bool,
    /// A boolean in which `$variables` are expanded.
    Flag,
    /// A literal number.
    Number,
    /// A literal non-negative integer.
    Count,
    /// A number, an expression or the name of a formula.
    Expression,
    Place,
    /// Three numbers: `x,y,z`.
    Point,
    Keyword(&'static [&'static str]),
    /// Keywords with commas between them.
    Keywords(&'static [&'static str]),
}

impl Kind {
    /// Returns the allowed keywords, or an empty slice for other kinds.
    pub const fn keywords(self) -> &'static [&'static str] {
        if let Self::Keyword(words) | Self::Keywords(words) = self { words } else { &[] }
    }
}

/// An additional constraint that the loader checks on an expression or a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rule {
    None,
    /// A constant must be from 0 to this, which may be infinite.
    UpTo(f64),
    /// Any value loads, and is clamped to this range when it is used.
    Clamped(f64, f64),
    /// The expression can read the candidate, `it`.
    OfCandidate,
    /// It may be `H:M` of game time.
    GameTime,
}

impl ElementSpec {
    /// Iterates over all attributes except `allow`, which every element takes.
    pub fn all_attributes(&self) -> impl Iterator<Item = &'static AttributeSpec> + use<> {
        self.attributes.iter().copied().flatten()
    }

    pub fn find_attribute(&self, name: &str) -> Option<&'static AttributeSpec> {
        self.all_attributes().find(|attribute| attribute.name == name)
    }

    /// The elements that it may hold, other than operations.
    pub fn child_specs(&self) -> &'static [&'static ElementSpec] {
        match self.children {
            Children::Of(specs) | Children::ScriptWith(specs) => specs,
            Children::None | Children::Script => &[],
        }
    }

    pub fn has_script(&self) -> bool {
        matches!(self.children, Children::Script | Children::ScriptWith(_))
    }

    /// Returns this spec and the specs of all its possible descendants other than operations, without
    /// duplicates.
    pub fn collect_descendants(&'static self) -> Vec<&'static ElementSpec> {
        let mut specs = vec![self];
        let mut index = 0;
        while let Some(spec) = specs.get(index) {
            for &child in spec.child_specs() {
                if !specs.iter().any(|&known| std::ptr::eq(known, child)) {
                    specs.push(child);
                }
            }
            index += 1;
        }
        specs
    }
}

impl AttributeSpec {
    pub const fn new(name: &'static str, kind: Kind, presence: Presence, help: &'static str) -> Self {
        Self { name, kind, presence, rule: Rule::None, help }
    }

    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Sets the default value. An empty `default` makes the attribute optional without a default.
    pub const fn or(self, default: &'static str) -> Self {
        Self {
            presence: if default.is_empty() { Presence::Optional } else { Presence::Default(default) },
            ..self
        }
    }

    pub const fn presence(self, presence: Presence) -> Self {
        Self { presence, ..self }
    }

    pub const fn kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub const fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }
}

pub(crate) const fn required(name: &'static str, kind: Kind, help: &'static str) -> AttributeSpec {
    AttributeSpec::new(name, kind, Presence::Required, help)
}

pub(crate) const fn optional(name: &'static str, kind: Kind, help: &'static str) -> AttributeSpec {
    AttributeSpec::new(name, kind, Presence::Optional, help)
}

pub(crate) const fn default(
    name: &'static str,
    kind: Kind,
    value: &'static str,
    help: &'static str,
) -> AttributeSpec {
    AttributeSpec::new(name, kind, Presence::Default(value), help)
}
