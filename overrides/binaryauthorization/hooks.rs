//! Attestors and the project's policy.

use tfsmith_google::hooks::self_link_name_hash;
use tfsmith_rest::hook::prelude::*;

/// Cloud KMS and this API have different names for the same elliptic curve algorithms.
#[hook]
pub fn same_algorithm(change: &Change) -> bool {
    let name = |algorithm: &Value| algorithm.as_str().replacen("EC_SIGN_", "ECDSA_", 1);
    name(change.old) == name(change.new)
}

/// A rule is the same whether it names its attestors in full or not.
#[hook(fields("cluster_admission_rules.require_attestations_by"))]
pub fn cluster_rule_key(rule: &Value) -> String {
    const ATTESTORS: &str = "require_attestations_by";
    // They come in the order of their short names already.
    let attestors = rule.at(ATTESTORS).items().iter();
    let mut names: Vec<Value> = attestors
        .map(|name| self_link_name_hash(name).into())
        .collect();
    names.dedup();
    let mut short = rule.entries().clone();
    short.insert(ATTESTORS.into(), names.into());
    set::block_text(&Value::Map(short), &[ATTESTORS])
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_ordered_by_its_text_with_short_attestors() {
        let rule =
            json!({"cluster": "c", "require_attestations_by": ["projects/p/attestors/b", "a"]});
        assert_eq!(
            cluster_rule_key(&from_json(&rule)),
            "cluster:c;require_attestations_by:{b;a;};"
        );
    }
}
