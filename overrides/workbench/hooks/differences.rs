//! What the service adds to an instance, which is no drift.

use tfsmith_rest::hook::prelude::*;

const METADATA: &str = "gce_setup.0.metadata";
const ACCELERATORS: &str = "gce_setup.0.accelerator_configs";
const TAGS: &str = "gce_setup.0.tags";

/// Keys that only the service sets.
const OWNED: &str = "agent-health-check-interval-seconds agent-health-check-path container cos-update-strategy \
    custom-container-image custom-container-payload data-disk-uri dataproc-allow-custom-clusters dataproc-cluster-name \
    dataproc-configs dataproc-default-subnet dataproc-locations-list dataproc-machine-types-list dataproc-notebooks-url \
    dataproc-region dataproc-service-account disable-check-xsrf disable-swap-binaries enable-euc enable-guest-attributes \
    enable-oslogin framework generate-diagnostics-bucket generate-diagnostics-file generate-diagnostics-options \
    google-logging-enabled image-url installed-extensions instance-region last_updated_diagnostics notebooks-api \
    notebooks-api-version notebooks-examples-location notebooks-location proxy-backend-id proxy-byoid-url proxy-mode \
    proxy-registration-url proxy-status proxy-url proxy-user-mail report-container-health report-event-url \
    report-system-health report-system-status resource-url restriction service-account-mode shutdown-script title \
    use-collaborative user-data version";
const OWNED_WITH_USER_CREDENTIALS: &str = "block-project-ssh-keys disable-ssh euc-enabled gce-container-declaration \
    gce-software-declaration serial-port-enable ssh-keys startup-script startup-script-url";

/// Keys that a user may set on create only, and that the service sets otherwise.
const FIXED: &str = "install-monitoring-agent install-nvidia-driver report-notebook-metrics serial-port-logging-enable";
const FIXED_WITH_USER_CREDENTIALS: &str = "post-startup-script post-startup-script-behavior";

fn is_among(key: &str, always: &str, with_user_credentials: &str, managed_euc: &Value) -> bool {
    let more = if managed_euc.as_bool() {
        with_user_credentials
    } else {
        ""
    };
    always
        .split(' ')
        .chain(more.split_whitespace())
        .any(|own| own == key)
}

/// Sees no change in the service's own metadata.
#[hook]
pub fn keep_service_metadata(change: &Change) -> bool {
    let ChangeKind::Entry(key) = change.kind else {
        return false;
    };
    let managed_euc = change.proposed.at("enable_managed_euc");
    let is_default = (key, change.old.as_str()) == ("enable-jupyterlab4", "true");
    is_among(key, OWNED, OWNED_WITH_USER_CREDENTIALS, managed_euc)
        || (change.new.is_empty()
            && (is_default || is_among(key, FIXED, FIXED_WITH_USER_CREDENTIALS, managed_euc)))
}

/// The same where the service also turns its new proxy agent on.
#[hook]
pub fn keep_service_metadata_and_agent(change: &Change) -> bool {
    let is_agent = change.kind == ChangeKind::Entry("new-proxy-agent-enabled");
    keep_service_metadata(change)
        || (is_agent && change.old.as_str() == "true" && change.new.is_empty())
}

/// A fixed key takes a new value only on a new instance.
#[hook(fields("gce_setup.metadata"))]
pub fn replace_on_fixed_metadata(_client: &Client, plan: &mut Plan) -> Result<()> {
    let managed_euc = plan.get("enable_managed_euc");
    if sets_fixed_key(plan.prior(METADATA), plan.get(METADATA), managed_euc) {
        plan.force_replace(METADATA);
    }
    Ok(())
}

/// Metadata that holds an unknown is not judged yet.
fn sets_fixed_key(old: &Value, new: &Value, managed_euc: &Value) -> bool {
    new.is_known()
        && new.entries().iter().any(|(key, value)| {
            old.entries().get(key) != Some(value)
                && is_among(key, FIXED, FIXED_WITH_USER_CREDENTIALS, managed_euc)
        })
}

/// The service adds two network tags, and has an order of its own.
/// A list that holds an unknown counts as empty.
#[hook(fields("gce_setup.tags"), sees_unknown)]
pub fn keep_service_tags(change: &Change) -> bool {
    let [mut old, mut new] = [change.prior, change.proposed].map(|whole| {
        let list = Some(whole.at(TAGS)).filter(|list| list.is_known());
        let items = list.into_iter().flat_map(Value::items);
        items.map(Value::as_str).collect::<Vec<_>>()
    });
    new.extend(["deeplearning-vm", "notebook-instance"]);
    old.sort_unstable();
    new.sort_unstable();
    old == new
}

/// The API adds the key's version to its name.
#[hook]
pub fn ignore_key_version(change: &Change) -> bool {
    change.old.as_str().starts_with(change.new.as_str())
}

/// A module writes this block with nothing in it for no accelerator, which must not stop the instance.
#[hook(fields("gce_setup.accelerator_configs"))]
pub fn ignore_bare_accelerator(change: &Change) -> bool {
    let wanted = change.proposed.at(ACCELERATORS);
    let is_bare = |block: &Value| block.entries().values().all(Value::is_empty);
    change.prior.at(ACCELERATORS).is_empty()
        && wanted.is_known()
        && matches!(wanted.items(), [block] if is_bare(block))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_accelerator_block_stands_for_none_but_removes_one() {
        let hides = |old: &Json, new: &Json| {
            let [prior, proposed] = [old, new]
                .map(|list| from_json(&json!({"gce_setup": [{"accelerator_configs": list}]})));
            ignore_bare_accelerator(&Change::at(ACCELERATORS, &prior, &proposed))
        };
        let (none, bare) = (json!([]), json!([{"type": null, "core_count": null}]));
        let one = json!([{"type": "NVIDIA_L4", "core_count": "1"}]);
        assert!(hides(&none, &bare));
        assert!(!hides(&none, &one) && !hides(&one, &bare) && !hides(&one, &none));
    }

    #[test]
    fn the_proxy_agent_may_be_left_out_only_while_it_is_on() {
        let hides = |hook: fn(&Change) -> bool, old: &str, new: Value| {
            let old = old.into();
            let mut change = Change::at(METADATA, &Value::Null, &Value::Null);
            change.kind = ChangeKind::Entry("new-proxy-agent-enabled");
            (change.old, change.new) = (&old, &new);
            hook(&change)
        };
        assert!(hides(keep_service_metadata_and_agent, "true", Value::Null));
        assert!(!hides(
            keep_service_metadata_and_agent,
            "false",
            Value::Null
        ));
        assert!(!hides(
            keep_service_metadata_and_agent,
            "true",
            "false".into()
        ));
        assert!(!hides(keep_service_metadata, "true", Value::Null));
    }

    #[test]
    fn unknown_tags_replace_only_an_instance_that_has_some_of_its_own() {
        let hides = |old: Json, new: Value| {
            let [prior, proposed] = [from_json(&old), new]
                .map(|tags| Value::map([("gce_setup", vec![Value::map([("tags", tags)])].into())]));
            keep_service_tags(&Change::at(TAGS, &prior, &proposed))
        };
        let added = json!(["notebook-instance", "deeplearning-vm"]);
        assert!(hides(added.clone(), Value::Unknown));
        assert!(hides(added.clone(), vec![Value::Unknown].into()));
        assert!(!hides(added, vec!["own".into()].into()));
        assert!(!hides(
            json!(["notebook-instance", "deeplearning-vm", "own"]),
            Value::Unknown
        ));
    }

    #[test]
    fn a_fixed_key_replaces_only_with_a_value_that_is_known_to_differ() {
        let metadata = |value: Value| Value::map([("install-nvidia-driver", value)]);
        let replaces = |new| sets_fixed_key(&metadata("true".into()), &metadata(new), &Value::Null);
        assert!(replaces("false".into()));
        assert!(!replaces("true".into()));
        assert!(!replaces(Value::Unknown));
    }
}
