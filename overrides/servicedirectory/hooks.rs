//! Metadata, which the GA API calls annotations.

use tfsmith_rest::hook::prelude::*;

fn api_name(cx: &Context) -> &'static str {
    if cx.service().base_url.contains("beta") {
        "metadata"
    } else {
        "annotations"
    }
}

/// Sends the metadata under the name that this version of the API has for it.
#[hook(json("metadata"))]
pub fn send_metadata(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.move_to("metadata", api_name(cx));
    Ok(())
}

/// Names changed metadata in the mask likewise. The API needs a mask, even an empty one.
#[hook(fields("metadata"))]
pub fn mask_metadata(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("metadata") {
        request.add_mask(api_name(cx));
    }
    request.set_query("updateMask", request.mask.join(","));
    Ok(())
}
