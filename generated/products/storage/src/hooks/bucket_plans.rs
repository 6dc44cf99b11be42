/* Copied by tfsmith. Edit overrides/storage/hooks/bucket_plans.rs instead. */ //! What counts as a change to a bucket, and its older states.

use tfsmith_rest::hook::prelude::*;

#[hook]
pub fn in_capitals(value: &Value) -> Value {
    value.as_str().to_uppercase().into()
}

#[hook]
pub fn validate_label_keys(labels: &Value) -> Result<()> {
    let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-');
    for key in labels.entries().keys() {
        ensure!(
            (1..=63).contains(&key.len()) && key.chars().all(is_allowed),
            "the key {key:?} must be 1 to 63 small letters, digits, dashes and underscores"
        );
    }
    Ok(())
}

/// A locked retention policy ends only with its bucket.
#[hook(fields("retention_policy.is_locked"))]
pub fn replace_to_unlock(_client: &Client, plan: &mut Plan) -> Result<()> {
    const IS_LOCKED: &str = "retention_policy.0.is_locked";
    if plan.prior(IS_LOCKED).as_bool() {
        plan.force_replace(IS_LOCKED);
    }
    Ok(())
}

/// Sees no change between no `autoclass` and one that is off.
#[hook]
pub fn same_while_disabled(change: &Change) -> bool {
    let enabled = change.proposed_or_prior("autoclass.0.enabled");
    change.kind == ChangeKind::Length && !enabled.as_bool()
}

/// A read gives the block even if the bucket never had it.
#[hook]
pub fn keep_flat_namespace(change: &Change) -> bool {
    change.kind == ChangeKind::Length
        && change.new.is_empty()
        && !change
            .prior
            .at("hierarchical_namespace.0.enabled")
            .as_bool()
}

/// A filter cannot be removed, so one that is off counts as none.
#[hook]
pub fn keep_disabled_filter(change: &Change) -> bool {
    change.prior.at("ip_filter.0.mode").as_str() == "Disabled"
        && matches!(change.path, "ip_filter" | "ip_filter.0.mode")
        && change.new.is_empty()
}

/// `labels` once held those that Dataplex adds.
#[hook]
pub fn upgrade_bucket_v0(state: &mut Json) -> Result<()> {
    if let Some(Json::Object(labels)) = state.get_mut("labels") {
        let all = labels.clone();
        labels.retain(|key, _| !key.starts_with("goog-dataplex"));
        state.set("effective_labels", all);
    }
    Ok(())
}

/// An age of zero was always sent.
#[hook]
pub fn upgrade_bucket_v1(state: &mut Json) -> Result<()> {
    send_zero_ages(state, true);
    Ok(())
}

/// It then became a matter of asking for it.
#[hook]
pub fn upgrade_bucket_v2(state: &mut Json) -> Result<()> {
    send_zero_ages(state, false);
    Ok(())
}

fn send_zero_ages(state: &mut Json, is_sent: bool) {
    for rule in state.items_mut("lifecycle_rule") {
        for condition in rule.items_mut("condition") {
            condition.set("send_age_if_zero", is_sent);
        }
    }
}

/// The retention period was a number.
#[hook]
pub fn upgrade_bucket_v3(state: &mut Json) -> Result<()> {
    if let Some(period @ Json::Number(_)) = state.at_mut("retention_policy.0.retention_period") {
        *period = period.to_string().into();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_state_passes_through_every_version() {
        let mut state = json!({
            "labels": {"team": "a", "goog-dataplex-lake": "b"},
            "lifecycle_rule": [{"condition": [{"age": 0}]}],
            "retention_policy": [{"retention_period": 3155760000_u64}],
        });
        upgrade_bucket_v0(&mut state).unwrap();
        assert_eq!(state["labels"], json!({"team": "a"}));
        assert_eq!(state.text("effective_labels.goog-dataplex-lake"), "b");
        let flag = "lifecycle_rule.0.condition.0.send_age_if_zero";
        upgrade_bucket_v1(&mut state).unwrap();
        assert_eq!(*state.at(flag), true);
        upgrade_bucket_v2(&mut state).unwrap();
        assert_eq!(*state.at(flag), false);
        upgrade_bucket_v3(&mut state).unwrap();
        assert_eq!(
            state.text("retention_policy.0.retention_period"),
            "3155760000"
        );
    }

    #[test]
    fn only_a_filter_that_is_off_may_be_left_out() {
        let is_kept = |mode: &str| {
            let prior = from_json(&json!({"ip_filter": [{"mode": mode}]}));
            keep_disabled_filter(&Change::at("ip_filter.0.mode", &prior, &Value::Null))
        };
        assert!(is_kept("Disabled"));
        assert!(!is_kept("Enabled"));
    }

    #[test]
    fn a_label_key_has_no_capitals() {
        assert!(validate_label_keys(&from_json(&json!({"a_1-b": "X"}))).is_ok());
        assert!(validate_label_keys(&from_json(&json!({"Team": "x"}))).is_err());
    }
}
