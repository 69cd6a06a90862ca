//! Decodes the CBOR that `ciborium::into_writer` writes: saves, saved runs and definitions in recordings.
//!
//! `ciborium::from_reader` instantiates its parser and its error messages for every type that it decodes, which
//! was an eighth of the machine code. Here all parsing is in the non-generic methods of [`Decoder`], on top of
//! `ciborium_ll`, and the serde methods only forward a parsed value to the visitor. Keep them that small, and keep
//! the `#[inline(never)]` attributes: each serde method is instantiated for hundreds of types.

use std::fmt;

use ciborium_ll::{Header, simple};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};

/// The limit on nested arrays, maps and enums. It keeps damaged input from overflowing the stack.
const MAX_DEPTH: usize = 256;

/// Decodes the first item of `bytes` and ignores the rest. Returns `None` if it is malformed or is not a `T`.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    decode_prefix(bytes).map(|(value, _)| value)
}

/// Like [`decode`], and also returns the bytes that follow the item.
pub(crate) fn decode_prefix<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    let mut decoder = Decoder { input: bytes, depth: 0 };
    let value = T::deserialize(&mut decoder).ok()?;
    Some((value, decoder.input))
}

/// Carries no details, because callers report all invalid input alike. No formatting code is generated for it.
#[derive(Debug)]
struct DecodeError;

type Result<T> = std::result::Result<T, DecodeError>;

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the CBOR is malformed or does not match the expected type")
    }
}

impl std::error::Error for DecodeError {}

/// The overrides let the optimizer remove the `expecting` method and the vtable of every visitor.
impl de::Error for DecodeError {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }

    #[inline]
    fn invalid_type(_: Unexpected<'_>, _: &dyn Expected) -> Self {
        Self
    }

    #[inline]
    fn invalid_value(_: Unexpected<'_>, _: &dyn Expected) -> Self {
        Self
    }

    #[inline]
    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self
    }

    #[inline]
    fn unknown_variant(_: &str, _: &'static [&'static str]) -> Self {
        Self
    }

    #[inline]
    fn missing_field(_: &'static str) -> Self {
        Self
    }

    #[inline]
    fn duplicate_field(_: &'static str) -> Self {
        Self
    }
}

struct Decoder<'de> {
    /// The bytes that have not been read yet.
    input: &'de [u8],
    /// The number of open arrays, maps and enums.
    depth: usize,
}

impl<'de> Decoder<'de> {
    /// Reads the header of the next item, skipping any tags.
    #[inline(never)]
    fn read_header(&mut self) -> Result<Header> {
        loop {
            match ciborium_ll::Decoder::from(&mut self.input).pull() {
                Ok(Header::Tag(_)) => {}
                Ok(header) => return Ok(header),
                Err(_) => return Err(DecodeError),
            }
        }
    }

    fn peek_header(&self) -> Result<Header> {
        Self { ..*self }.read_header()
    }

    /// Consumes the next header only if `predicate` accepts it, and returns whether it did.
    fn skip_header_if(&mut self, predicate: fn(Header) -> bool) -> Result<bool> {
        let input = self.input;
        let is_match = predicate(self.read_header()?);
        if !is_match {
            self.input = input;
        }
        Ok(is_match)
    }

    #[inline(never)]
    fn skip_null(&mut self) -> Result<bool> {
        self.skip_header_if(|header| matches!(header, Header::Simple(simple::NULL | simple::UNDEFINED)))
    }

    fn read_payload(&mut self, length: usize) -> Result<&'de [u8]> {
        self.input.split_off(..length).ok_or(DecodeError)
    }

    #[inline(never)]
    fn read_bool(&mut self) -> Result<bool> {
        match self.read_header()? {
            Header::Simple(simple::FALSE) => Ok(false),
            Header::Simple(simple::TRUE) => Ok(true),
            _ => Err(DecodeError),
        }
    }

    #[inline(never)]
    fn read_unsigned(&mut self) -> Result<u64> {
        let Header::Positive(value) = self.read_header()? else { return Err(DecodeError) };
        Ok(value)
    }

    #[inline(never)]
    fn read_signed(&mut self) -> Result<i64> {
        let value = match self.read_header()? {
            Header::Positive(value) => i64::try_from(value),
            // CBOR stores a negative integer as its bitwise complement.
            Header::Negative(complement) => i64::try_from(complement).map(|complement| !complement),
            _ => return Err(DecodeError),
        };
        value.map_err(|_| DecodeError)
    }

    #[inline(never)]
    fn read_float(&mut self) -> Result<f64> {
        let Header::Float(value) = self.read_header()? else { return Err(DecodeError) };
        Ok(value)
    }

    #[inline(never)]
    fn read_text(&mut self) -> Result<&'de str> {
        let Header::Text(Some(length)) = self.read_header()? else { return Err(DecodeError) };
        str::from_utf8(self.read_payload(length)?).map_err(|_| DecodeError)
    }

    #[inline(never)]
    fn read_bytes(&mut self) -> Result<&'de [u8]> {
        let Header::Bytes(Some(length)) = self.read_header()? else { return Err(DecodeError) };
        self.read_payload(length)
    }

    #[inline(never)]
    fn open_array(&mut self) -> Result<Container<'_, 'de>> {
        let Header::Array(length) = self.read_header()? else { return Err(DecodeError) };
        self.open_container(length)
    }

    #[inline(never)]
    fn open_map(&mut self) -> Result<Container<'_, 'de>> {
        let Header::Map(length) = self.read_header()? else { return Err(DecodeError) };
        self.open_container(length)
    }

    /// A unit variant is its name. Any other variant is a map with one entry, from its name to its payload.
    #[inline(never)]
    fn open_enum(&mut self) -> Result<Container<'_, 'de>> {
        let has_payload = self.skip_header_if(|header| header == Header::Map(Some(1)))?;
        self.open_container(Some(usize::from(has_payload)))
    }

    fn open_container(&mut self, length: Option<usize>) -> Result<Container<'_, 'de>> {
        // An entry takes at least one byte, so a damaged `length` cannot make a visitor reserve without bound.
        if self.depth == MAX_DEPTH || length.is_some_and(|length| length > self.input.len()) {
            return Err(DecodeError);
        }
        self.depth += 1;
        Ok(Container { decoder: self, remaining_count: length })
    }

    /// Skips one item of any type, such as the value of a field that a later release added.
    #[inline(never)]
    fn skip_item(&mut self) -> Result<()> {
        let (length, items_per_entry) = match self.read_header()? {
            Header::Bytes(Some(length)) | Header::Text(Some(length)) => {
                return self.read_payload(length).map(drop);
            }
            Header::Array(length) => (length, 1),
            Header::Map(length) => (length, 2),
            Header::Break | Header::Bytes(None) | Header::Text(None) => return Err(DecodeError),
            _ => return Ok(()),
        };
        let mut container = self.open_container(length)?;
        while container.start_entry()? {
            for _ in 0..items_per_entry {
                container.decoder.skip_item()?;
            }
        }
        container.close()
    }
}

/// An open array, map or enum.
struct Container<'a, 'de> {
    decoder: &'a mut Decoder<'de>,
    /// The number of unread entries. `None` if the length is indefinite and the break has not been read yet.
    remaining_count: Option<usize>,
}

impl Container<'_, '_> {
    /// Returns whether there is another entry, which the caller must then read.
    #[inline(never)]
    fn start_entry(&mut self) -> Result<bool> {
        match self.remaining_count {
            Some(0) => return Ok(false),
            Some(count) => self.remaining_count = Some(count - 1),
            None if self.decoder.skip_header_if(|header| header == Header::Break)? => {
                self.remaining_count = Some(0);
                return Ok(false);
            }
            None => {}
        }
        Ok(true)
    }

    fn start_variant_payload(&mut self) -> Result<()> {
        if self.start_entry()? { Ok(()) } else { Err(DecodeError) }
    }

    /// Fails if the visitor left an entry unread.
    #[inline(never)]
    fn close(&mut self) -> Result<()> {
        self.decoder.depth -= 1;
        if self.start_entry()? { Err(DecodeError) } else { Ok(()) }
    }
}

/// Defines `Deserializer` methods that pass the result of `Decoder::$read` to `Visitor::$visit`.
macro_rules! deserialize_scalars {
    ($read:ident, $visit:ident: $($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )+};
}

impl<'de> de::Deserializer<'de> for &mut Decoder<'de> {
    type Error = DecodeError;

    deserialize_scalars!(read_bool, visit_bool: deserialize_bool);
    deserialize_scalars!(read_unsigned, visit_u64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    deserialize_scalars!(read_signed, visit_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    deserialize_scalars!(read_float, visit_f64: deserialize_f32 deserialize_f64);
    deserialize_scalars!(read_text, visit_str: deserialize_char deserialize_str deserialize_string);
    deserialize_scalars!(read_text, visit_str: deserialize_identifier);
    deserialize_scalars!(read_bytes, visit_bytes: deserialize_bytes deserialize_byte_buf);

    /// Only self-describing types call this, such as an untagged enum. It instantiates every method of `visitor`.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.peek_header()? {
            Header::Positive(_) => self.deserialize_u64(visitor),
            Header::Negative(_) => self.deserialize_i64(visitor),
            Header::Float(_) => self.deserialize_f64(visitor),
            Header::Text(_) => self.deserialize_str(visitor),
            Header::Bytes(_) => self.deserialize_bytes(visitor),
            Header::Array(_) => self.deserialize_seq(visitor),
            Header::Map(_) => self.deserialize_map(visitor),
            Header::Simple(simple::FALSE | simple::TRUE) => self.deserialize_bool(visitor),
            _ => self.deserialize_unit(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.skip_item()?;
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.skip_null()? { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.skip_null()? { visitor.visit_unit() } else { Err(DecodeError) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut array = self.open_array()?;
        let result = visitor.visit_seq(&mut array);
        array.close().and(result)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let mut map = self.open_map()?;
        let result = visitor.visit_map(&mut map);
        map.close().and(result)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let mut variant = self.open_enum()?;
        let result = visitor.visit_enum(&mut variant);
        variant.close().and(result)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl<'de> de::SeqAccess<'de> for Container<'_, 'de> {
    type Error = DecodeError;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.start_entry()? { seed.deserialize(&mut *self.decoder).map(Some) } else { Ok(None) }
    }

    fn size_hint(&self) -> Option<usize> {
        self.remaining_count
    }
}

impl<'de> de::MapAccess<'de> for Container<'_, 'de> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.start_entry()? { seed.deserialize(&mut *self.decoder).map(Some) } else { Ok(None) }
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.decoder)
    }

    fn size_hint(&self) -> Option<usize> {
        self.remaining_count
    }
}

impl<'de> de::EnumAccess<'de> for &mut Container<'_, 'de> {
    type Error = DecodeError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(&mut *self.decoder)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Container<'_, 'de> {
    type Error = DecodeError;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        self.start_variant_payload()?;
        de::MapAccess::next_value_seed(self, seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.start_variant_payload()?;
        de::Deserializer::deserialize_seq(&mut *self.decoder, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.start_variant_payload()?;
        // An array holds the fields in order, so a stored tuple variant can be read as a struct variant.
        match self.decoder.peek_header()? {
            Header::Array(_) => de::Deserializer::deserialize_seq(&mut *self.decoder, visitor),
            _ => de::Deserializer::deserialize_map(&mut *self.decoder, visitor),
        }
    }
}

#[cfg(test)]
mod tests;
