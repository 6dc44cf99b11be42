//! Budgets.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::empty_or_default_string_suppress;

/// The API fills in `default` only while the alternative at `other` is unset.
/// The step away from that alternative must name it.
#[hook]
pub fn default_unless_set(change: &Change, default: &str, other: Field) -> bool {
    change.proposed_or_prior(other).is_empty() && empty_or_default_string_suppress(change, default)
}

/// The API holds each label's one value in a list.
#[hook]
pub fn send_label_filter(_site: &Site, labels: &Value) -> Result<Json> {
    let labels = labels.entries().iter();
    Ok(labels
        .map(|(key, value)| (key.clone(), json!([value.as_str()])))
        .collect())
}

/// Takes each label's value out of its list.
#[hook]
pub fn read_label_filter(site: &Site, json: &Json) -> Result<Value> {
    let mut labels = json.clone();
    for (_, values) in labels.as_object_mut().into_iter().flatten() {
        if let Some(value) = values.as_array_mut().and_then(Vec::pop) {
            *values = value;
        }
    }
    site.flatten(&labels)
}

/// Version 0 stored the whole path as the name.
#[hook(fields("name"))]
pub fn upgrade_budget_v0(state: &mut Json) -> Result<()> {
    let name = last_segment(state.text("name"));
    state.set("name", name.to_owned());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_period_is_a_change_from_a_custom_one() {
        let proposed = from_json(&json!({"period": "MONTH"}));
        let hides = |prior: Json| {
            default_unless_set(
                &Change::at("period", &from_json(&prior), &proposed),
                "MONTH",
                "custom",
            )
        };
        assert!(hides(json!({})));
        assert!(!hides(json!({"custom": [{"year": 2030}]})));
    }
}
