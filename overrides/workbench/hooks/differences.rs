//! What the service adds to an instance, which is no drift.

use tfsmith_rest::hook::prelude::*;

const METADATA: &str = "gce_setup.0.metadata";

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

/// A fixed key takes a new value only on a new instance.
#[hook(fields("gce_setup.metadata"))]
pub fn replace_on_fixed_metadata(_client: &Client, plan: &mut Plan) -> Result<()> {
    let changed =
        |(key, value): &(&String, &Value)| plan.prior(METADATA).entries().get(*key) != Some(*value);
    let mut changes = plan.get(METADATA).entries().iter().filter(changed);
    if changes.any(|(key, _)| {
        is_among(
            key,
            FIXED,
            FIXED_WITH_USER_CREDENTIALS,
            plan.get("enable_managed_euc"),
        )
    }) {
        plan.force_replace(METADATA);
    }
    Ok(())
}

/// The service adds two network tags, and has an order of its own.
#[hook(fields("gce_setup.tags"))]
pub fn keep_service_tags(change: &Change) -> bool {
    let [mut old, mut new] = [change.prior, change.proposed].map(|whole| {
        whole
            .at("gce_setup.0.tags")
            .items()
            .iter()
            .map(Value::as_str)
            .collect::<Vec<_>>()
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
