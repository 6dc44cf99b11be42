//! Workflows.

use tfsmith_rest::hook::prelude::*;

/// The oldest state holds the whole path as the name.
#[hook]
pub fn shorten_stored_name(state: &mut Json) -> Result<()> {
    let name = state
        .text("name")
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .to_owned();
    state.set("name", name);
    Ok(())
}
