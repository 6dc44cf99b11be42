//! Cloud Data Fusion's hooks.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

fn is_added(option: &str) -> bool {
    const ADDED: [&str; 2] = ["delta.default.checkpoint.directory", "ui.feature.cdc"];
    ADDED.iter().any(|added| option.contains(added))
}

/// Accelerators add options of their own. Options that hold an unknown count as none.
#[hook(fields("options"), sees_unknown)]
pub fn keep_accelerator_options(change: &Change) -> bool {
    if !change.proposed.at("options").is_known() {
        let mut held = change.prior.at("options").entries().keys();
        return !change.prior.is_null() && held.all(|option| is_added(option));
    }
    matches!(change.kind, ChangeKind::Entry(option) if is_added(option)) && change.new.is_empty()
}

/// The API needs a mask to turn a switch off, and takes the other fields without one.
#[hook(fields(
    "enable_stackdriver_logging",
    "enable_stackdriver_monitoring",
    "enable_rbac"
))]
pub fn mask_switches_only(cx: &mut Context, request: &mut Request) -> Result<()> {
    mask_only(cx, request, &[])
}

/// The same for an instance that has a maintenance policy, which needs the mask too.
#[hook(fields("maintenance_policy"))]
pub fn mask_switches_and_maintenance(cx: &mut Context, request: &mut Request) -> Result<()> {
    mask_only(cx, request, &["maintenance_policy"])
}

fn mask_only(cx: &Context, request: &mut Request, others: &[&str]) -> Result<()> {
    let switches = [
        "enable_stackdriver_logging",
        "enable_stackdriver_monitoring",
        "enable_rbac",
    ];
    let changed = switches
        .iter()
        .chain(others)
        .filter(|name| cx.has_change(name));
    let mask: Vec<_> = changed.map(|name| camel_case(name)).collect();
    request.set_query("updateMask", mask.join(","));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn instance(option: &str, value: Value) -> Value {
        Value::map([("options", Value::map([(option, value)]))])
    }

    #[test]
    fn only_an_accelerators_option_may_be_left_out() {
        let hides = |option| {
            let prior = instance(option, "on".into());
            let mut change = Change::at("options", &prior, &Value::Null);
            change.kind = ChangeKind::Entry(option);
            keep_accelerator_options(&change)
        };
        assert!(hides("ui.feature.cdc"));
        assert!(!hides("own"));
    }

    #[test]
    fn unknown_options_replace_only_an_instance_that_has_some_of_its_own() {
        let proposed = instance("own", Value::Unknown);
        let hides = |prior| keep_accelerator_options(&Change::at("options.own", &prior, &proposed));
        assert!(hides(instance("ui.feature.cdc", "on".into())));
        assert!(!hides(instance("own", "on".into())));
        assert!(!hides(Value::Null));
    }
}
