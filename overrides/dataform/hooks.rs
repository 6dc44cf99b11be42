//! Dataform's hooks.

use tfsmith_rest::hook::prelude::*;

/// A folder's id is its name as the server spells it.
#[hook]
pub fn take_name_as_id(cx: &mut Context, reply: &mut Json) -> Result<()> {
    cx.set_id(
        reply["name"]
            .as_str()
            .context("the API's reply has no name")?,
    );
    Ok(())
}
