//! Domains and versions of a site.

use tfsmith_rest::hook::prelude::*;

/// The operation ends only when the domain's DNS records are in place.
/// The domain exists before that, so it stays in state if the wait fails.
#[hook(fields("wait_dns_verification"))]
pub fn await_verification(cx: &mut Context, operation: &mut Json) -> Result<()> {
    if cx.get("wait_dns_verification").as_bool() {
        cx.wait(operation)?;
    }
    Ok(())
}

/// Only a finalized version can be released.
#[hook(fields("site_id", "version_id"))]
pub fn finalize_version(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let mut request = cx.request(Method::Patch, "sites/{{site_id}}/versions/{{version_id}}")?;
    request.add_mask("status");
    cx.send(&request.with_body(json!({"status": "FINALIZED"})))
        .map(drop)
}
