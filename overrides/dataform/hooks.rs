//! Dataform's hooks.

use tfsmith_rest::hook::prelude::*;

/// A folder's id is its name as the server spells it.
#[hook(fields("name"))]
pub fn take_name_as_id(cx: &mut Context, reply: &mut Json) -> Result<()> {
    tfsmith_google::hooks::set_computed_name(cx, reply)
}
