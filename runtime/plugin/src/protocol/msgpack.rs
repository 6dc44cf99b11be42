//! Values in MessagePack, as Terraform sends them. The schema gives them their types afterwards.

use rmpv::Value as Packed;

use crate::{ErrorContext, Result, Value, bail};

pub fn decode(mut bytes: &[u8]) -> Result<Value> {
    unpack(rmpv::decode::read_value(&mut bytes).context("a value is not valid MessagePack")?)
}

pub fn encode(value: Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &pack(value)).expect("writing to memory cannot fail");
    bytes
}

fn unpack(packed: Packed) -> Result<Value> {
    Ok(match packed {
        Packed::Nil => Value::Null,
        // Extensions differ only in what they tell about the eventual value.
        Packed::Ext(..) => Value::Unknown,
        Packed::Boolean(flag) => Value::Bool(flag),
        Packed::Integer(number) => {
            (number.as_i64().map(Value::Int)).unwrap_or_else(|| Value::String(number.to_string()))
        }
        Packed::F32(number) => Value::Float(number.into()),
        Packed::F64(number) => Value::Float(number),
        Packed::String(_) => Value::String(text(packed)?),
        Packed::Array(items) => Value::List(items.into_iter().map(unpack).collect::<Result<_>>()?),
        Packed::Map(entries) => Value::Map(
            (entries.into_iter())
                .map(|(key, value)| Ok((text(key)?, unpack(value)?)))
                .collect::<Result<_>>()?,
        ),
        Packed::Binary(_) => bail!("a value holds raw bytes, which no attribute can"),
    })
}

fn text(packed: Packed) -> Result<String> {
    String::try_from(packed)
        .ok()
        .context("a key or string is not UTF-8 text")
}

fn pack(value: Value) -> Packed {
    match value {
        Value::Null => Packed::Nil,
        Value::Unknown => Packed::Ext(0, vec![0]),
        Value::Bool(flag) => flag.into(),
        Value::Int(number) => number.into(),
        Value::Float(number) => number.into(),
        Value::String(text) => text.into(),
        Value::List(items) => Packed::Array(items.into_iter().map(pack).collect()),
        Value::Map(entries) => Packed::Map(
            entries
                .into_iter()
                .map(|(key, value)| (key.into(), pack(value)))
                .collect(),
        ),
    }
}
