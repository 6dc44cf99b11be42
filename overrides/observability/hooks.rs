//! The settings of a project, a folder or an organization.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

/// The settings are always there, so a create updates those that are configured, be it as empty.
#[hook(fields("default_storage_location", "kms_key_name"))]
pub fn mask_configured_settings(cx: &mut Context, request: &mut Request) -> Result<()> {
    for name in ["default_storage_location", "kms_key_name"] {
        if !cx.config(name).is_null() {
            request.add_mask(&camel_case(name));
        }
    }
    Ok(())
}
