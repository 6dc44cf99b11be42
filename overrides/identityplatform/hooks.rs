//! A project's configuration.

use tfsmith_rest::hook::prelude::*;

/// The call that turns Identity Platform on takes no settings, so an update follows it.
#[hook]
pub fn initialize_config(cx: &mut Context) -> Result<()> {
    cx.call(Method::Post, cx.resource()?.create.url, Json::Null)?;
    cx.refresh_id()?;
    cx.standard_update()
}
