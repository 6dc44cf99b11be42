/* Copied by tfsmith. Edit overrides/iambeta/hooks/pools.rs instead. */ //! Workload identity pools.

use tfsmith_google::hooks::unreserved_id;
use tfsmith_rest::hook::prelude::*;

/// The pool that GKE manages has a suffix, which does not count towards the length.
#[hook]
pub fn validate_pool_id(value: &Value) -> Result<()> {
    unreserved_id(value, r"^[a-z0-9-]{4,32}(\.svc\.id\.goog)?$")
}

/// A create does not take attestation rules.
#[hook(json("attestationRules"))]
pub fn hold_back_rules(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.remove("attestationRules");
    Ok(())
}

/// Gives a new object its attestation rules.
#[hook(fields("attestation_rules"))]
pub fn set_rules(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if cx.get("attestation_rules").is_empty() {
        return Ok(());
    }
    let url = format!("{}:setAttestationRules", cx.resource()?.id);
    let body = cx.expand_fields(&["attestation_rules"])?;
    cx.wait(&cx.call(Method::Post, &url, body)?).map(drop)
}

/// A read does not give attestation rules. An object that awaits its purge has none to ask for.
#[hook(json("attestationRules"))]
pub fn list_rules(cx: &mut Context, body: &mut Json) -> Result<()> {
    if body["state"] == "DELETED" {
        return Ok(());
    }
    let url = format!("{}:listAttestationRules", cx.resource()?.id);
    let rules = cx
        .call(Method::Get, &url, Json::Null)?
        .remove("attestationRules");
    if !rules.is_null() {
        body.set("attestationRules", rules);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_id_may_have_the_managed_suffix_but_not_the_reserved_prefix() {
        assert!(validate_pool_id(&"shop.svc.id.goog".into()).is_ok());
        assert!(validate_pool_id(&"abc.svc.id.goog".into()).is_err());
        assert!(validate_pool_id(&"gcp-shop".into()).is_err());
    }
}
