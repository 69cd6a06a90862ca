use std::collections::BTreeMap;

use ciborium::Value;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{MAX_DEPTH, decode, decode_prefix};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Variant {
    Unit,
    Newtype(Option<u8>),
    Tuple(i8, String),
    Struct { x: f32 },
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Sample {
    flags: [bool; 2],
    integers: (u64, i64, i64),
    floats: Vec<f64>,
    variants: Vec<Variant>,
    map: BTreeMap<u16, char>,
    unit: (),
}

fn create_sample() -> Sample {
    Sample {
        flags: [true, false],
        integers: (u64::MAX, i64::MIN, i64::MAX),
        floats: vec![0.5, 0.1_f32.into(), 0.1, f64::NEG_INFINITY],
        variants: vec![
            Variant::Unit,
            Variant::Newtype(None),
            Variant::Newtype(Some(200)),
            Variant::Tuple(-3, "été".into()),
            Variant::Struct { x: 0.1 },
        ],
        map: [(1, 'a'), (300, 'é')].into(),
        unit: (),
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}

#[test]
fn decodes_what_ciborium_encodes_and_returns_the_remaining_bytes() {
    let mut bytes = encode(&create_sample());
    assert_eq!(decode::<Value>(&bytes), Some(Value::serialized(&create_sample()).unwrap()));
    bytes.extend(b"rest");
    assert_eq!(decode_prefix(&bytes), Some((create_sample(), &b"rest"[..])));
}

#[test]
fn rejects_every_truncation() {
    let bytes = encode(&create_sample());
    for length in 0..bytes.len() {
        assert_eq!(decode::<Sample>(&bytes[..length]), None, "length {length}");
    }
}

#[test]
fn agrees_with_ciborium_on_corrupted_input_that_both_accept() {
    let original = encode(&create_sample());
    for index in 0..original.len() {
        for byte in 0..=u8::MAX {
            let mut bytes = original.clone();
            bytes[index] = byte;
            if let Some(actual) = decode::<Sample>(&bytes)
                && let Ok(expected) = ciborium::from_reader::<Sample, _>(&bytes[..])
            {
                // The encodings are compared because NaN is not equal to itself.
                assert_eq!(encode(&actual), encode(&expected), "byte {byte} at index {index}");
            }
        }
    }
}

#[test]
fn skips_unknown_fields() {
    let mut value = Value::serialized(&create_sample()).unwrap();
    let unknown_field = ("unknown".into(), value.clone());
    value.as_map_mut().unwrap().insert(0, unknown_field);
    assert_eq!(decode(&encode(&value)), Some(create_sample()));
}

#[test]
fn reads_containers_of_indefinite_length() {
    assert_eq!(decode(&[0x82, 0x9f, 1, 2, 0xff, 0x9f, 0xff]), Some([vec![1_u8, 2], vec![]]));
    assert_eq!(decode(&[0x82, 0x9f, 1, 2, 0xff, 3]), Some(((1_u8, 2_u8), 3_u8)));
    assert_eq!(decode(&[0xbf, 1, 2, 0xff]), Some(BTreeMap::from([(1_u8, 2_u8)])));
}

#[test]
fn reads_a_tuple_variant_as_a_struct_variant() {
    assert_eq!(decode(&encode(&BTreeMap::from([("Struct", [0.5])]))), Some(Variant::Struct { x: 0.5 }));
}

#[test]
fn rejects_a_value_that_does_not_match_the_type() {
    assert_eq!(decode::<u8>(&encode(&256)), None);
    assert_eq!(decode::<u64>(&encode(&-1)), None);
    assert_eq!(decode::<i64>(&encode(&u64::MAX)), None);
    assert_eq!(decode::<(u8, u8)>(&encode(&[1, 2, 3])), None);
    assert_eq!(decode::<Variant>(&encode(&"Newtype")), None);
    assert_eq!(decode::<Variant>(&encode(&BTreeMap::from([("Unit", 1)]))), None);
}

#[test]
fn rejects_nesting_beyond_the_depth_limit() {
    let nest_arrays = |depth| [vec![0x81; depth], vec![0]].concat();
    assert!(decode::<IgnoredAny>(&nest_arrays(MAX_DEPTH)).is_some());
    assert!(decode::<IgnoredAny>(&nest_arrays(MAX_DEPTH + 1)).is_none());
}
