//! Values in MessagePack, as Terraform sends them. The schema gives them their types afterwards.

use std::collections::BTreeMap;
use std::io;

use anyhow::{Context, Result, bail, ensure};
use rmp::{Marker, decode as take, encode as put};
use rmpv::ValueRef as Packed;
use tfsmith_model::Value;

const INVALID: &str = "a value is not valid MessagePack";
/// Values are walked by recursion.
const MAX_DEPTH: usize = 512;

pub fn decode(mut bytes: &[u8]) -> Result<Value> {
    read(&mut bytes, 0)
}

pub fn encode(value: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, value).expect("writing to memory cannot fail");
    bytes
}

/// It reads collections itself, as a tree of rmpv's would double the cost.
fn read(bytes: &mut &[u8], depth: usize) -> Result<Value> {
    ensure!(
        depth < MAX_DEPTH,
        "a value is nested more than {MAX_DEPTH} deep"
    );
    Ok(match Marker::from_u8(*bytes.first().context(INVALID)?) {
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => {
            let items = 0..take::read_array_len(bytes).context(INVALID)?;
            Value::List(
                items
                    .map(|_| read(bytes, depth + 1))
                    .collect::<Result<_>>()?,
            )
        }
        Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => {
            let mut entries = BTreeMap::new();
            for _ in 0..take::read_map_len(bytes).context(INVALID)? {
                entries.insert(text(scalar(bytes)?)?, read(bytes, depth + 1)?);
            }
            Value::Map(entries)
        }
        _ => unpack(scalar(bytes)?)?,
    })
}

fn scalar<'a>(bytes: &mut &'a [u8]) -> Result<Packed<'a>> {
    rmpv::decode::read_value_ref(bytes).context(INVALID)
}

fn unpack(scalar: Packed) -> Result<Value> {
    Ok(match scalar {
        Packed::Nil => Value::Null,
        // Extensions differ only in what they tell about the eventual value.
        Packed::Ext(..) => Value::Unknown,
        Packed::Boolean(flag) => Value::Bool(flag),
        Packed::Integer(number) => {
            (number.as_i64().map(Value::Int)).unwrap_or_else(|| Value::String(number.to_string()))
        }
        Packed::F32(number) => Value::Float(number.into()),
        Packed::F64(number) => Value::Float(number),
        Packed::Binary(_) => {
            bail!("a value holds raw bytes, as one of a dynamic type does, which is not supported")
        }
        other => Value::String(text(other)?),
    })
}

fn text(packed: Packed) -> Result<String> {
    match packed {
        Packed::String(text) => text.into_string(),
        _ => None,
    }
    .context("a key or string is not UTF-8 text")
}

fn write(bytes: &mut Vec<u8>, value: &Value) -> io::Result<()> {
    match value {
        Value::Null => put::write_nil(bytes)?,
        Value::Unknown => {
            put::write_ext_meta(bytes, 1, 0)?;
            bytes.push(0);
        }
        Value::Bool(flag) => put::write_bool(bytes, *flag)?,
        Value::Int(number) => _ = put::write_sint(bytes, *number)?,
        Value::Float(number) => put::write_f64(bytes, *number)?,
        Value::BigInt(text) | Value::String(text) => put::write_str(bytes, text)?,
        Value::List(items) => {
            put::write_array_len(bytes, items.len() as u32)?;
            for item in items {
                write(bytes, item)?;
            }
        }
        Value::Map(entries) => {
            put::write_map_len(bytes, entries.len() as u32)?;
            for (key, value) in entries {
                put::write_str(bytes, key)?;
                write(bytes, value)?;
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn any_text(rng: &mut Rng) -> String {
        (0..rng.usize(..40)).map(|_| rng.char(..)).collect()
    }

    fn any_value(rng: &mut Rng, depth: u8) -> Value {
        match rng.u8(..if depth == 0 { 6 } else { 8 }) {
            0 => Value::Null,
            1 => Value::Unknown,
            2 => rng.bool().into(),
            3 => (rng.i64(..) >> rng.u8(..64)).into(),
            4 => ((rng.f64() - 0.5) * 10f64.powi(rng.i32(-300..300))).into(),
            5 => any_text(rng).into(),
            6 => Value::List(
                (0..rng.usize(..18))
                    .map(|_| any_value(rng, depth - 1))
                    .collect(),
            ),
            _ => {
                Value::map((0..rng.usize(..18)).map(|_| (any_text(rng), any_value(rng, depth - 1))))
            }
        }
    }

    #[test]
    fn any_value_survives_the_wire() {
        for seed in 0..2_000 {
            let value = any_value(&mut Rng::with_seed(seed), 3);
            assert_eq!(decode(&encode(&value)).unwrap(), value, "seed {seed}");
        }
    }

    #[test]
    fn a_value_that_is_cut_short_is_an_error() {
        for seed in 0..500 {
            let mut rng = Rng::with_seed(seed);
            let bytes = encode(&any_value(&mut rng, 2));
            assert!(
                decode(&bytes[..rng.usize(..bytes.len())]).is_err(),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn a_value_that_is_nested_too_deep_is_an_error() {
        let nested = |depth| decode(&[vec![0x91; depth], vec![0xc0]].concat());
        nested(MAX_DEPTH - 1).unwrap();
        assert!(
            nested(1_000_000)
                .unwrap_err()
                .to_string()
                .contains("512 deep")
        );
    }

    #[test]
    fn an_unknown_with_a_known_prefix_is_unknown() {
        let refined = [0xc7, 4, 12, 0x81, 2, 0xa1, b'a'];
        assert_eq!(decode(&refined).unwrap(), Value::Unknown);
        assert_eq!(encode(&Value::Unknown), [0xd4, 0, 0]);
    }
}
