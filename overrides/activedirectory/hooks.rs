//! Domains and their trusts.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::{matches_regex, string_len_between};

/// The first label becomes the NetBIOS name, which has at most 15 characters.
#[hook]
pub fn validate_domain_name(value: &Value) -> Result<()> {
    string_len_between(value, 2, 64)?;
    matches_regex(value, r"^[a-z][a-z0-9-]{0,14}\.[a-z0-9.-]*[a-z][a-z0-9]*$")
}

/// Only a trust's DNS addresses can be reconfigured.
#[hook(json("targetDomainName", "targetDnsIpAddresses"))]
pub fn encode_trust_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    *body = cx.expand_fields(&["target_domain_name", "target_dns_ip_addresses"])?;
    Ok(())
}

/// The API wants the whole trust to detach it.
#[hook(fields("domain"))]
pub fn detach_trust(cx: &mut Context) -> Result<()> {
    let url = "projects/{{project}}/locations/global/domains/{{domain}}:detachTrust";
    match cx.call(Method::Post, url, json!({"trust": cx.expand_body()?})) {
        Err(error) if ApiError::is(&error, 404) => Ok(()),
        operation => cx.wait(&operation?).map(drop),
    }
}
