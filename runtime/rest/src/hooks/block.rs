//! Blocks that an API leaves out, or empties, when all that is in them is zero.

use crate::hook::prelude::*;

/// Reads an absent or empty object as a block with nothing set.
#[hook]
pub fn read_as_block(site: &Site, json: &Json) -> Result<Value> {
    let blocks = site.flatten(json)?;
    Ok(if blocks.is_empty() {
        vec![Value::Map(Default::default())].into()
    } else {
        blocks
    })
}

/// Reads an empty object as a block with nothing set, and an absent one as no block.
#[hook]
pub fn read_empty_as_block(site: &Site, json: &Json) -> Result<Value> {
    if json.is_null() {
        Ok(Value::Null)
    } else {
        read_as_block(site, json)
    }
}

/// Reads an object, even an empty one, as a block with `enabled = true`.
#[hook]
pub fn read_as_enabled(_site: &Site, json: &Json) -> Result<Value> {
    if json.is_null() {
        return Ok(Value::Null);
    }
    Ok(vec![Value::map([("enabled", true.into())])].into())
}
