//! Attestors and the project's policy.

use tfsmith_google::hooks::self_link_name_hash;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::identified_by;

/// Cloud KMS and this API have different names for the same elliptic curve algorithms.
#[hook]
pub fn same_algorithm(change: &Change) -> bool {
    let name = |algorithm: &Value| algorithm.as_str().replacen("EC_SIGN_", "ECDSA_", 1);
    name(change.old) == name(change.new)
}

/// A rule is the same whether it names its attestors in full or not.
#[hook(fields("cluster_admission_rules.require_attestations_by"))]
pub fn cluster_rule_key(rule: &Value) -> String {
    let attestors = rule.at("require_attestations_by").items();
    let mut names: Vec<_> = attestors.iter().map(self_link_name_hash).collect();
    names.sort();
    identified_by(rule, &["cluster", "evaluation_mode", "enforcement_mode"]) + &names.join("/")
}

/// A project always has a policy, so deleting one puts back the one that it began with.
#[hook(json("admissionWhitelistPatterns", "defaultAdmissionRule"))]
pub fn restore_default_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = json!({
        "name": cx.fill("projects/{{project}}/policy")?,
        "admissionWhitelistPatterns": [{"namePattern": "gcr.io/google_containers/*"}],
        "defaultAdmissionRule": {"evaluationMode": "ALWAYS_ALLOW", "enforcementMode": "ENFORCED_BLOCK_AND_AUDIT_LOG"},
    });
    Ok(())
}
