//! The configurations of an API.

use tfsmith_google::hooks::unique_name;
use tfsmith_rest::hook::prelude::*;

/// Makes up an id where none is set, so that a replacement can be created first.
#[hook(fields("api_config_id", "api_config_id_prefix"))]
pub fn name_config(cx: &mut Context, _body: &mut Json) -> Result<()> {
    // `conflicts` cannot name a parameter of the URL.
    ensure!(
        cx.config("api_config_id").is_null() || cx.config("api_config_id_prefix").is_null(),
        "set api_config_id or api_config_id_prefix, not both"
    );
    match (cx.text("api_config_id"), cx.text("api_config_id_prefix")) {
        ("", "") => cx.set("api_config_id", unique_name("terraform-")),
        ("", prefix) => cx.set("api_config_id", unique_name(prefix)),
        _ => Ok(()),
    }
}
