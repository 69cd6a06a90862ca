//! Every kind of diagnostic, with its stable name, its severity and its explanation.

use std::fmt;

use serde::Serialize;

/// How serious a [`Diagnostic`](crate::Diagnostic) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The files load, but may not do what their author meant.
    Warning,
    /// The files do not load.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

macro_rules! codes {
    ($($variant:ident, $name:literal, $severity:ident, $explain:literal;)*) => {
        /// A kind of diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Code {
            $($variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Self::$variant,)*];

            /// Outside tools match on this name, so it never changes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$variant => Severity::$severity,)*
                }
            }

            /// The cause of the diagnostic and its fix, written for designers.
            pub fn explanation(self) -> &'static str {
                match self {
                    $(Self::$variant => $explain,)*
                }
            }
        }
    };
}

impl Code {
    pub fn is_error(self) -> bool {
        self.severity() == Severity::Error
    }

    /// The first sentence of the explanation.
    #[cfg(feature = "cli")]
    pub fn summary(self) -> &'static str {
        self.explanation().split_inclusive(". ").next().unwrap_or("").trim_end()
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}

codes! {
    BadEncoding, "bad-encoding", Error,
        "The file is not text in an encoding that can be read. Save it as UTF-8. UTF-16 and Windows-1252 \
         are read too, but not a mixture of encodings.";
    BadXml, "bad-xml", Error,
        "The file is not well-formed XML. A file has one root element. Every element ends with `/>` or \
         with a closing tag of the same name, and every attribute is written name=\"value\", in straight \
         quotes.";
    DuplicateAttribute, "duplicate-attribute", Error,
        "An element has the same attribute twice, so it is unclear which value is meant. Remove one.";
    EntityDeclaration, "entity-declaration", Error,
        "The DOCTYPE declares an entity. Entities can pull in other files or grow without bound, so they \
         are refused. To name a value, use a <formula>.";
    LooseXml, "loose-xml", Warning,
        "The file is read, but strict XML tools will refuse it. In an attribute, write `&lt;` for `<` and \
         `&amp;` for `&`. In a comment, avoid `--`: it often means that an earlier comment was never \
         closed and hides more than it should.";
    StrayText, "stray-text", Warning,
        "Text between elements has no effect. Values go in attributes, and notes go in <!-- comments -->.";
    UnknownAttribute, "unknown-attribute", Warning,
        "The element has no attribute of this name, so the attribute has no effect. Check its spelling: \
         names are case-sensitive.";
    UnknownElement, "unknown-element", Error,
        "No element of this name can stand here. Check its spelling, and which element it is inside.";
    MissingAttribute, "missing-attribute", Error,
        "The element needs an attribute that it does not have. Add the one that the message names.";
    BadValue, "bad-value", Error,
        "The attribute cannot take this value. Numbers have a decimal point and no unit: write 1.5, not \
         1,5 or 1.5m.";
    BadExpression, "bad-expression", Error,
        "The expression cannot be worked out. An expression joins numbers, names and calls such as \
         min(a, b) with + - * / % ^, the comparisons == != < <= > >=, and the words and, or, not. Text \
         goes in quotes and can only be compared with other text.";
    UnknownName, "unknown-name", Error,
        "Nothing of this name is defined. Check its spelling, and that the file which defines it is \
         loaded together with this one.";
    DuplicateName, "duplicate-name", Error,
        "Two things of one kind have the same name, so it is unclear which is meant. Rename or remove one.";
    DeclaredTwice, "declared-twice", Warning,
        "A type declares the same name twice, so the later one replaces the earlier and the earlier has no \
         effect. Rename or remove one. Two senses of one kind each need a `name`.";
    InheritedTwice, "inherited-twice", Warning,
        "Two parents that know nothing of each other use the same name. The later parent's replaces the \
         earlier's, also wherever the earlier parent uses it. To keep both, rename one. To choose, declare \
         the name in the child. If a building block is meant to replace it, give its declaration \
         allow=\"inherited-twice\".";
    UnresolvedName, "unresolved-name", Warning,
        "Nothing of this name is loaded, though other files may supply it. Until they do, a <change_brain> \
         or a <copy_locate> that names it fails, and in `only_interrupt` or `do_not_interrupt` it never \
         counts as running. Check its spelling, and the type's parents.";
    Cycle, "cycle", Error,
        "Something is defined through itself: a type is its own ancestor, a routine calls itself, or a \
         formula or a variable reads itself. The message lists the links. Break one of them.";
    Conflict, "conflict", Error,
        "Two things that are each fine cannot both hold: two attributes that exclude each other, or a \
         declaration that does not fit the one that it replaces. A replacement keeps the kind and scope of \
         a variable, the parameters of a routine, and the levels of a meter that are in use.";
    IgnoredAttribute, "ignored-attribute", Warning,
        "The element can take this attribute, but its other attributes leave it without effect. Remove it, \
         or add the one that the message names.";
    ZeroDelta, "zero-delta", Warning,
        "delta=\"0\" adds nothing, so the reaction does not start its behavior. In the format's older \
         spelling it meant that the behavior is guaranteed to win. For that, remove `delta`, or write \
         deltas=\"classic\" on <npctypes> or <npctype> to read the whole file the older way.";
    EmptyBehavior, "empty-behavior", Warning,
        "A behavior has no operations. It runs, doing nothing, until another interrupts it, which lets you \
         try an outline. To do nothing and complete, give it a <nop/>.";
    Limit, "limit", Error,
        "Something is too large or too deeply nested to load. The message gives the limit. Split the \
         file, type or expression into smaller ones.";
    BadAllow, "unknown-code", Warning,
        "`allow` lists the codes of warnings to leave out, and this is not one. A code stands in brackets \
         at the start of each warning. Errors cannot be left out.";
    UnheardEvent, "unheard-event", Warning, "An event is fired, but nothing reacts to it.";
    UnknownEvent, "unknown-event", Warning, "A reaction waits for an event that is nearly a known one.";
    WeakReaction, "weak-reaction", Warning, "A reaction cannot raise its behavior past one that never falls.";
    NeverRaised, "never-raised", Warning, "Nothing starts a behavior.";
    NoStart, "no-start", Warning, "No behavior of a type has any need at the start.";
    RestartsForever, "restarts-forever", Warning, "A behavior without `resume` raises another one midway.";
    Spins, "spins", Warning, "A behavior takes no time and keeps its need.";
    FlipFlop, "flip-flop", Warning, "Two behaviors trade places on nearly every beat.";
    ReadsTruePosition, "reads-true-position", Warning,
        "A type marked `senses_only` reads where someone really is.";
    MissedOverride, "missed-override", Warning, "A declaration's name is nearly an inherited one.";
    NearMiss, "near-miss", Warning, "A locator, kind, tag or label matches nothing, or is nearly a known one.";
    Unused, "unused", Warning, "A name is declared and never used.";
    DroppedAttributes, "dropped-attributes", Warning, "An override leaves out attributes that its parent gave.";
    Clamped, "clamped", Warning, "A value lies outside the range in which it counts.";
    WeakWhen, "weak-when", Warning, "A behavior with `when` has too low a need to take over.";
    EndsItself, "ends-itself", Warning, "A script makes its own `when` false before it is done.";
    UnreleasedClaim, "unreleased-claim", Warning, "A type makes a claim that it never releases.";
    UngroupedClaim, "ungrouped-claim", Warning, "NPCs with no group make claims, which exclude nobody.";
    NotLinted, "not-linted", Warning,
        "A type loads, but is too large for the lints. They leave out one with over 200,000 operations, \
         counting a routine's for each behavior that calls it, or with thousands of reactions to one event. \
         They also stop after 50 million operations in all.";
    FailedExpectation, "failed-expectation", Error,
        "A scenario was played, and something that it expects was not so. `npctype run` prints the whole \
         trace, and `npctype why` says why an NPC was doing what it did at that time.";
    RefusedDirection, "refused-direction", Error,
        "A scenario asked for something that the interpreter refuses, such as writing a variable that the \
         NPC's type does not have. The run went on without it.";
    RefusedReload, "refused-reload", Warning,
        "The files of a <reload> have errors, so the old types will go on running, as they would in a game.";
    OffTheFloor, "off-the-floor", Warning,
        "A scenario has floors, but an NPC or one end of a ramp is on none of them. Such an NPC cannot walk, and \
         such a ramp leads nowhere. Once there is one floor, the ground needs a <floor> too.";
    TooManyProblems, "too-many-problems", Warning,
        "One run shows at most 1,000 problems, errors before warnings. Mend those and check again to see \
         the rest.";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_unique_and_in_kebab_case() {
        for &code in Code::ALL {
            assert_eq!(Code::from_name(code.name()), Some(code));
            assert!(code.name().chars().all(|c| c.is_ascii_lowercase() || c == '-'), "{code:?}");
        }
    }
}
