//! A project's configuration.

use tfsmith_rest::hook::prelude::*;

/// The call that turns Identity Platform on takes no settings, so an update follows it.
#[hook]
pub fn initialize_config(cx: &mut Context) -> Result<()> {
    let config = cx.call(Method::Post, cx.resource()?.create.url, Json::Null)?;
    cx.flatten_field("name", &config)?;
    cx.refresh_id()?;
    cx.standard_update()
}
