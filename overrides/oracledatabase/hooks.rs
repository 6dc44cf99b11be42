//! The Exascale storage of an Exadata infrastructure.

use tfsmith_rest::hook::prelude::*;

/// A read gives the whole infrastructure. Only one that shows its properties can show that it has no Exascale.
#[hook(json("totalStorageSizeGb"))]
pub fn pick_exascale_config(_cx: &mut Context, body: &mut Json) -> Result<()> {
    ensure!(
        body["properties"].is_object(),
        "the API's reply has no properties"
    );
    *body = body.remove("properties.exascaleConfig");
    Ok(())
}
