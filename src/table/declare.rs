//! Declares an element once. Its entry in the reference and the schema, its compiled form, its reader and
//! its [`Operands`] all follow from the one declaration.

use std::sync::Arc;

use super::spec::{AttributeSpec, Kind, Presence};
use super::{Expr, Flag, Name, PlaceRef, Text, Time};

/// A type that one attribute can be compiled to.
pub(crate) trait Attribute {
    const KIND: Kind;
    const PRESENCE: Presence = Presence::Required;

    /// The spec of an attribute of this type, with an empty name and help.
    const SPEC: AttributeSpec = AttributeSpec::new("", Self::KIND, Self::PRESENCE, "");
}

impl<T: Attribute> Attribute for Option<T> {
    const KIND: Kind = T::KIND;
    const PRESENCE: Presence = Presence::Optional;
}

/// Implements [`Attribute`] for each type, with the given [`Kind`].
macro_rules! impl_attribute {
    ($($ty:ty => $kind:expr),* $(,)?) => {$(
        impl $crate::table::Attribute for $ty {
            const KIND: $crate::table::spec::Kind = $kind;
        }
    )*};
}
pub(super) use impl_attribute;

impl_attribute! {
    bool => Kind::Bool,
    f64 => Kind::Number,
    Time => Kind::Number,
    Name => Kind::Name,
    Vec<Name> => Kind::Names,
    Text => Kind::Text,
    Flag => Kind::Flag,
    Expr => Kind::Expression,
    PlaceRef => Kind::Place,
}

/// The index of an attribute's value among its allowed keywords.
pub(crate) struct Choice(pub usize);

/// Makes an enum a keyword attribute: `keywords!(Scope: "npc" => Npc, "group" => Group)`
macro_rules! keywords {
    ($ty:ident: $($word:literal => $variant:ident),* $(,)?) => {
        $crate::table::declare::impl_attribute!($ty => $crate::table::spec::Kind::Keyword(&[$($word),*]));

        impl<S> $crate::table::Read<S> for $ty where $crate::table::Choice: $crate::table::Read<S> {
            fn read(context: S, attribute: &'static str) -> Self {
                [$(Self::$variant),*][<$crate::table::Choice as $crate::table::Read<S>>::read(context, attribute).0]
            }
        }

        $crate::table::declare::impl_no_operands!($ty);
    };
}
pub(super) use keywords;

/// Compiles a field from the loader's element context `S`. For a field that combines several attributes,
/// `attribute` is empty.
pub(crate) trait Read<S> {
    fn read(context: S, attribute: &'static str) -> Self;
}

/// An attribute value that is evaluated at each use.
#[derive(Clone, Copy)]
pub(crate) enum Operand<'a> {
    Expr(&'a Expr),
    Place(&'a PlaceRef),
}

/// Visits the operands of a compiled value. Types with fields get it only from macros, so no field can be
/// omitted.
pub(crate) trait Operands {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(Operand<'a>));
}

impl Operands for Expr {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(Operand<'a>)) {
        visitor(Operand::Expr(self));
    }
}

impl Operands for PlaceRef {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(Operand<'a>)) {
        visitor(Operand::Place(self));
    }
}

impl<T: Operands> Operands for Option<T> {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(Operand<'a>)) {
        if let Some(value) = self {
            value.visit(visitor);
        }
    }
}

impl<T: Operands> Operands for Vec<T> {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(Operand<'a>)) {
        for item in self {
            item.visit(visitor);
        }
    }
}

impl<T: Operands> Operands for Box<T> {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(Operand<'a>)) {
        T::visit(self, visitor);
    }
}

impl<T: Operands> Operands for (Name, T) {
    fn visit<'a>(&'a self, visitor: &mut dyn FnMut(Operand<'a>)) {
        self.1.visit(visitor);
    }
}

/// An `Arc` holds a separate declaration, which is visited separately.
impl<T> Operands for Arc<T> {
    fn visit<'a>(&'a self, _: &mut dyn FnMut(Operand<'a>)) {}
}

/// Implements [`Operands`] for types that contain no operand.
macro_rules! impl_no_operands {
    ($($ty:ty),* $(,)?) => {$(
        impl $crate::table::Operands for $ty {
            fn visit<'a>(&'a self, _: &mut dyn FnMut($crate::table::Operand<'a>)) {}
        }
    )*};
}
pub(super) use impl_no_operands;

impl_no_operands!(bool, u8, u32, u64, f32, f64, Time, Name, Text, Flag);

/// Defines structs and enums, with their [`Operands`].
macro_rules! compiled {
    () => {};
    (@binding $ty:ty, $name:ident) => { $name };
    (
        $(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $ty:ty),* $(,)? }
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub(crate) struct $name { $($(#[$doc])* pub $field: $ty),* }

        impl $crate::table::Operands for $name {
            fn visit<'a>(&'a self, visitor: &mut dyn FnMut($crate::table::Operand<'a>)) {
                $($crate::table::Operands::visit(&self.$field, visitor);)*
            }
        }

        $crate::table::declare::compiled!($($rest)*);
    };
    (
        $(#[$meta:meta])* enum $name:ident {$(
            $(#[$doc:meta])* $variant:ident $(($payload:ty))? $({ $($field:ident: $ty:ty),* $(,)? })?
        ),* $(,)?}
        $($rest:tt)*
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub(crate) enum $name { $($(#[$doc])* $variant $(($payload))? $({ $($field: $ty),* })?),* }

        impl $crate::table::Operands for $name {
            fn visit<'a>(&'a self, visitor: &mut dyn FnMut($crate::table::Operand<'a>)) {
                match self {$(
                    Self::$variant $(($crate::table::declare::compiled!(@binding $payload, payload)))? $({ $($field),* })? => {
                        $(<$payload as $crate::table::Operands>::visit(payload, visitor);)?
                        $($($crate::table::Operands::visit($field, visitor);)*)?
                    }
                )*}
            }
        }

        $crate::table::declare::compiled!($($rest)*);
    };
}
pub(super) use compiled;

/// Declares structs whose fields are attributes. Each gets `ATTRIBUTES`, [`Read`] and [`Operands`].
///
/// ```text
/// struct Melee {
///     calm: Expr = "Its help.", or "10";
///     keep: Option<Text> = "Its help.", named "static";
///     filter: EnemyFilter;
/// }
/// ```
///
/// The field's type gives the attribute's kind, and whether it is required. What follows the help calls
/// methods of [`AttributeSpec`]. A field without help reads attributes of its own, which the element lists.
macro_rules! attributes {
    (@spec $field:ident, $ty:ty, $help:literal $(, $method:ident $value:expr)*) => {
        <$ty as $crate::table::Attribute>::SPEC.named(stringify!($field)).help($help) $(.$method($value))*
    };
    (@read $context:ident, $field:ident, $ty:ty) => { $crate::table::Read::read($context, "") };
    (@read $context:ident, $($spec:tt)*) => {
        $crate::table::Read::read($context, const { $crate::table::declare::attributes!(@spec $($spec)*).name })
    };
    ($(
        $(#[$meta:meta])* struct $name:ident {$(
            $(#[$doc:meta])* $field:ident: $ty:ty $(= $help:literal $(, $method:ident $value:expr)*)?;
        )*}
    )*) => {$(
        $crate::table::declare::compiled!($(#[$meta])* struct $name { $($(#[$doc])* $field: $ty),* });

        impl $name {
            pub const ATTRIBUTES: &[$crate::table::spec::AttributeSpec] =
                &[$($($crate::table::declare::attributes!(@spec $field, $ty, $help $(, $method $value)*),)?)*];
        }

        impl<S: Copy> $crate::table::Read<S> for $name where $($ty: $crate::table::Read<S>),* {
            fn read(context: S, _: &'static str) -> Self {
                Self {$(
                    $field: $crate::table::declare::attributes!(@read context, $field, $ty $(, $help $(, $method $value)*)?)
                ),*}
            }
        }
    )*};
}
pub(super) use attributes;

/// Declares an enum with a variant for each element. It gets `ELEMENTS`, `read` and [`Operands`].
///
/// ```text
/// enum Instant {
///     "noise" "Its help." [LISTS, OF, FURTHER, ATTRIBUTES] => Noise { loudness: Expr = "Its help.", or "1" }
///     "emote" "Its help." [] => Emote(cmd: Name = "Its help.")
/// } else {
///     Custom(Custom),
/// }
/// ```
///
/// Fields are as in [`attributes`]. The loader builds the variants after `else` by hand.
macro_rules! elements {
    (@children) => { $crate::table::spec::Children::None };
    (@children $children:expr) => { $children };
    (
        $(#[$meta:meta])* enum $name:ident {$(
            $tag:literal $element_help:literal [$($lists:expr),* $(,)?] $(holds ($children:expr))? => $variant:ident
            $(($value_field:ident: $value_ty:ty $(= $value_help:literal $(, $value_method:ident $value_argument:expr)*)?))?
            $({$($field:ident: $ty:ty $(= $help:literal $(, $method:ident $value:expr)*)?);* $(;)?})?
        )*} $(else { $($others:tt)* })?
    ) => {
        $crate::table::declare::compiled!($(#[$meta])* enum $name {
            $(#[doc = concat!("`<", $tag, ">`")] $variant $(($value_ty))? $({ $($field: $ty),* })?,)*
            $($($others)*)?
        });

        impl $name {
            pub const ELEMENTS: &[&$crate::table::spec::ElementSpec] = &[$(&$crate::table::spec::ElementSpec {
                name: $tag,
                help: $element_help,
                attributes: &[
                    &[
                        $($($crate::table::declare::attributes!(@spec $value_field, $value_ty, $value_help $(, $value_method $value_argument)*),)?)?
                        $($($($crate::table::declare::attributes!(@spec $field, $ty, $help $(, $method $value)*),)?)*)?
                    ],
                    $($lists),*
                ],
                children: $crate::table::declare::elements!(@children $($children)?),
            }),*];

            /// `None` if the element is not one of [`Self::ELEMENTS`].
            pub fn read<S: Copy>(context: S, element: &str) -> Option<Self>
            where
                $($($value_ty: $crate::table::Read<S>,)? $($($ty: $crate::table::Read<S>,)*)?)*
            {
                Some(match element {
                    $($tag => Self::$variant
                        $(($crate::table::declare::attributes!(@read context, $value_field, $value_ty $(, $value_help $(, $value_method $value_argument)*)?)))?
                        $({$(
                            $field: $crate::table::declare::attributes!(@read context, $field, $ty $(, $help $(, $method $value)*)?)
                        ),*})?,
                    )*
                    _ => return None,
                })
            }
        }
    };
}
pub(super) use elements;
