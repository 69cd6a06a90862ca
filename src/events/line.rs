//! The encoding of a trace line. It is stored as text, so a reader need not know the writer's `Happening` variants.
//! Numbers and entities stay binary, which is fast to write and lets entity names be resolved later.

use glam::Vec3;

use crate::api::EntityId;
use crate::events::format::TraceSink;
use crate::events::wire::{ByteReader, put_bytes, put_signed, put_unsigned};
use crate::syntax::SourceKey;

/// The category of a line. The order of the variants is part of the stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Other,
    /// A behavior started or resumed.
    Switch,
    Perception,
    Command,
    Error,
    /// From the game or the scenario.
    Marker,
    /// Its topic is the trigger's name.
    Trigger,
    /// Its topic is what was said.
    Speech,
    /// A death, a return to life, sleep, waking, or leaving the world.
    Lifecycle,
    /// A marker that recurs frequently.
    RepeatedMarker,
    /// A command that tracks a moving target, and so differs slightly each time.
    Aim,
    /// Not displayed as text: a position, a loudness and an optional noise kind as the topic.
    Noise,
    /// Not displayed as text: a position.
    Track,
}

impl Kind {
    const ALL: [Self; 13] = {
        use Kind::*;
        [
            Other,
            Switch,
            Perception,
            Command,
            Error,
            Marker,
            Trigger,
            Speech,
            Lifecycle,
            RepeatedMarker,
            Aim,
            Noise,
            Track,
        ]
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Topic(&'a str),
    Number(f64),
    /// In centimeters.
    Point([i64; 3]),
    Entity(EntityId),
    /// The XML element that the line refers to. It adds no text.
    Site(SourceKey),
}

const TEXT: u8 = 0;
const TOPIC: u8 = 1;
const HUNDREDTHS: u8 = 2;
const FLOAT: u8 = 3;
const POINT: u8 = 4;
const ENTITY: u8 = 5;
const SITE: u8 = 6;

pub(crate) fn to_centimeters(meters: f32) -> i64 {
    // Avoids `round`, which is a call into the C library on the most common processors.
    (f64::from(meters) * 100.0 + 0.5_f64.copysign(meters.into())) as i64
}

pub(crate) fn encode_site(site: SourceKey) -> [u8; 9] {
    let mut piece = [SITE; 9];
    piece[1..].copy_from_slice(&site.0.to_le_bytes());
    piece
}

/// Appends the pieces of one line to a byte buffer.
pub(crate) struct LineEncoder<'a>(&'a mut Vec<u8>);

impl<'a> LineEncoder<'a> {
    #[inline]
    pub fn new(out: &'a mut Vec<u8>, kind: Kind) -> Self {
        out.push(kind as u8);
        Self(out)
    }

    #[inline]
    pub fn site(&mut self, site: SourceKey) -> &mut Self {
        self.0.extend_from_slice(&encode_site(site));
        self
    }

    #[inline(always)]
    fn write_piece(&mut self, tag: u8, text: &str) -> &mut Self {
        self.0.push(tag);
        put_bytes(self.0, text.as_bytes());
        self
    }
}

impl TraceSink for LineEncoder<'_> {
    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.write_piece(TEXT, text)
    }

    #[inline]
    fn topic(&mut self, text: &str) -> &mut Self {
        self.write_piece(TOPIC, text)
    }

    fn quoted(&mut self, text: &str) -> &mut Self {
        self.text("\"").topic(text).text("\"")
    }

    fn number(&mut self, number: impl Into<f64>) -> &mut Self {
        let number = number.into();
        if number.abs() < 1e12 {
            self.0.push(HUNDREDTHS);
            put_signed(self.0, (number * 100.0).round() as i64);
        } else {
            self.0.push(FLOAT);
            self.0.extend_from_slice(&number.to_le_bytes());
        }
        self
    }

    fn point(&mut self, point: Vec3) -> &mut Self {
        self.0.push(POINT);
        for meters in point.to_array() {
            put_signed(self.0, to_centimeters(meters));
        }
        self
    }

    #[inline]
    fn entity(&mut self, entity: EntityId) -> &mut Self {
        self.0.push(ENTITY);
        put_unsigned(self.0, entity.0);
        self
    }
}

/// Decodes the kind and the pieces of a line. The pieces end at the first invalid one.
pub(crate) fn decode_line(bytes: &[u8]) -> (Kind, impl Iterator<Item = Piece<'_>>) {
    let mut bytes = ByteReader(bytes);
    let kind = bytes.read_byte().and_then(|kind| Kind::ALL.get(usize::from(kind)).copied());
    let pieces = std::iter::from_fn(move || {
        let read_8_bytes = |bytes: &mut ByteReader<'_>| bytes.0.split_off(..8)?.try_into().ok();
        Some(match bytes.read_byte()? {
            TEXT => Piece::Text(str::from_utf8(bytes.read_bytes()?).ok()?),
            TOPIC => Piece::Topic(str::from_utf8(bytes.read_bytes()?).ok()?),
            HUNDREDTHS => Piece::Number(bytes.read_signed()? as f64 / 100.0),
            FLOAT => Piece::Number(f64::from_le_bytes(read_8_bytes(&mut bytes)?)),
            POINT => Piece::Point([bytes.read_signed()?, bytes.read_signed()?, bytes.read_signed()?]),
            ENTITY => Piece::Entity(EntityId(bytes.read_unsigned()?)),
            SITE => Piece::Site(SourceKey(u64::from_le_bytes(read_8_bytes(&mut bytes)?))),
            _ => return None,
        })
    });
    (kind.unwrap_or(Kind::Other), pieces)
}
