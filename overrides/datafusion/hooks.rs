//! Cloud Data Fusion's hooks.

use tfsmith_rest::hook::prelude::*;

/// Accelerators add options of their own.
#[hook]
pub fn keep_accelerator_options(change: &Change) -> bool {
    const ADDED: [&str; 2] = ["delta.default.checkpoint.directory", "ui.feature.cdc"];
    match change.kind {
        ChangeKind::Entry(key) => {
            change.new.is_empty() && ADDED.iter().any(|added| key.contains(added))
        }
        ChangeKind::Length => true,
        ChangeKind::Leaf => false,
    }
}

/// The API needs a mask to turn a switch off, and takes the other fields without one.
#[hook(fields(
    "enable_stackdriver_logging",
    "enable_stackdriver_monitoring",
    "enable_rbac"
))]
pub fn mask_switches_only(cx: &mut Context, request: &mut Request) -> Result<()> {
    let switches = [
        ("enable_stackdriver_logging", "enableStackdriverLogging"),
        (
            "enable_stackdriver_monitoring",
            "enableStackdriverMonitoring",
        ),
        ("enable_rbac", "enableRbac"),
    ];
    let changed = switches.iter().filter(|(name, _)| cx.has_change(name));
    let mask: Vec<_> = changed.map(|(_, entry)| *entry).collect();
    request.set_query("updateMask", mask.join(","));
    Ok(())
}
