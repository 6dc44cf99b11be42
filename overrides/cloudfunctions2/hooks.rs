//! The hooks of Cloud Run functions.

use tfsmith_rest::hook::prelude::*;

/// The server adds `LOG_EXECUTION_ID` to the service's environment.
#[hook]
pub fn keep_execution_id_variable(change: &Change) -> bool {
    change.path.starts_with("service_config.")
        && match change.kind {
            ChangeKind::Entry(key) => key == "LOG_EXECUTION_ID" && change.new.is_empty(),
            ChangeKind::Length => true,
            ChangeKind::Leaf => false,
        }
}

/// The API answers with its own copy of the source archive, which only an import should read.
#[hook]
pub fn prefer_known_source(site: &Site, json: &Json) -> Result<Value> {
    match site.current() {
        known if known.is_empty() => site.flatten(json),
        known => Ok(known.clone()),
    }
}

/// The automatic policy is the server's default, so it is still in state when the other is chosen.
#[hook(json(
    "buildConfig.onDeployUpdatePolicy",
    "buildConfig.automaticUpdatePolicy"
))]
pub fn send_one_update_policy(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if !body.at("buildConfig.onDeployUpdatePolicy").is_null() {
        body.remove("buildConfig.automaticUpdatePolicy");
    }
    Ok(())
}
