//! A location's settings.

use tfsmith_rest::hook::prelude::*;

/// The settings are always there, so a destroy only releases their preference set.
#[hook(json("preferenceSet"))]
pub fn clear_preferences(cx: &mut Context) -> Result<()> {
    let mut request = cx.request(
        Method::Patch,
        "projects/{{project}}/locations/{{location}}/settings",
    )?;
    request.add_mask("preferenceSet");
    cx.send(&request.with_body(json!({"preferenceSet": ""})))
        .map(drop)
}
