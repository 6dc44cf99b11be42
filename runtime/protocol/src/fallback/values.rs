//! Values that pass between the two sides, whose schemas may differ.

use anyhow::Result;
use prost::Message;
use tfsmith_model::{Type, Value};

use crate::Block;
use crate::wire::{Method, convert, messages as wire};

/// A request that holds the provider block, with only the settings of one side.
pub fn settings_for(block: &Block, method: Method, request: &[u8]) -> Result<Vec<u8>> {
    Ok(if method == Method::Configure {
        let mut request = wire::ConfigureRequest::decode(request)?;
        fit(block, &mut request.config)?;
        request.encode_to_vec()
    } else {
        let mut request = wire::PrepareRequest::decode(request)?;
        fit(block, &mut request.config)?;
        request.encode_to_vec()
    })
}

/// The settings in a provider block that one side has, and the others.
pub fn split_settings(block: &Block, whole: Value) -> (Value, Value) {
    let mut own = whole.clone();
    fit_object(block, &mut own);
    let mut others = whole;
    if let Value::Map(entries) = &mut others {
        entries.retain(|name, _| !own.entries().contains_key(name));
    }
    (own, others)
}

/// A reply to a move or a list, with the state of a type of ours that the fallback made.
pub fn state_for(block: &Block, method: Method, reply: &[u8]) -> Result<Vec<u8>> {
    Ok(if method == Method::Move {
        let mut reply = wire::MoveResponse::decode(reply)?;
        fit(block, &mut reply.state)?;
        reply.encode_to_vec()
    } else {
        let mut reply = wire::ListEvent::decode(reply)?;
        fit(block, &mut reply.state)?;
        reply.encode_to_vec()
    })
}

fn fit(block: &Block, sent: &mut Option<wire::DynamicValue>) -> Result<()> {
    if sent.is_some() {
        let mut object = convert::read_value(sent)?;
        fit_object(block, &mut object);
        *sent = convert::value(&object);
    }
    Ok(())
}

/// An object must have exactly the attributes of its reader's schema.
fn fit_object(block: &Block, object: &mut Value) {
    block.complete(object);
    fit_members(&block.ty(), object);
}

fn fit_members(ty: &Type, value: &mut Value) {
    match (ty, value) {
        (Type::Object(members), Value::Map(entries)) => {
            entries.retain(|name, _| members.contains_key(name));
            for (name, ty) in members {
                fit_members(ty, entries.entry(name.clone()).or_default());
            }
        }
        (Type::Map(ty), Value::Map(entries)) => {
            entries
                .values_mut()
                .for_each(|entry| fit_members(ty, entry));
        }
        (Type::List(ty) | Type::Set(ty), Value::List(items)) => {
            items.iter_mut().for_each(|item| fit_members(ty, item));
        }
        _ => {}
    }
}
