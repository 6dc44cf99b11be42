//! Storage pools, their keys and their volumes.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

use std::iter::repeat;

/// A regional pool changes zones only by trading places with its replica, in a call of its own.
#[hook(fields("service_level", "zone", "replica_zone"))]
pub fn switch_zones(cx: &mut Context, request: &mut Request) -> Result<()> {
    let moves = |zone: &str| !cx.get(zone).is_empty() && cx.has_change(zone);
    if cx.text("service_level") != "FLEX" || !moves("zone") || !moves("replica_zone") {
        return Ok(());
    }
    let (zone, replica) = (cx.prior("zone").as_str(), cx.prior("replica_zone").as_str());
    ensure!(
        cx.text("zone") == replica && cx.text("replica_zone") == zone,
        "zone and replica_zone can only trade places, and they are {zone} and {replica}"
    );
    let url = "projects/{{project}}/locations/{{location}}/storagePools/{{name}}:switch";
    cx.wait(&cx.call(Method::Post, url, Json::Null)?)?;
    for name in ["zone", "replicaZone"] {
        request.remove_mask(name);
        request.body.remove(name);
    }
    Ok(())
}

/// A new key configuration is of no use until the service has tried the key.
#[hook]
pub fn verify_key_access(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let url = "projects/{{project}}/locations/{{location}}/kmsConfigs/{{name}}:verify";
    cx.call(Method::Post, url, Json::Null).map(drop)
}

/// The API names a host group's project by number.
#[hook]
pub fn same_in_any_project(change: &Change) -> bool {
    let [old, new] = [change.old, change.new]
        .map(|name| name.as_str().split_once("/locations").map(|(_, rest)| rest));
    old.is_some() && old == new
}

/// The policy `FORCE` deletes a volume with its snapshots.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "FORCE" {
        request.set_query("force", true);
    }
    Ok(())
}

/// An update names each block device, although its name cannot change.
#[hook(fields(
    "block_devices.name",
    "block_devices.host_groups",
    "block_devices.os_type"
))]
pub fn send_block_devices(cx: &mut Context, request: &mut Request) -> Result<()> {
    let devices: Vec<_> = cx.get("block_devices").items().iter().map(|device| json!({
        "name": device.at("name").as_str(),
        "host_groups": device.at("host_groups").items().iter().map(to_json).collect::<Json>(),
        "os_type": device.at("os_type").as_str(),
    })).collect();
    if !devices.is_empty() {
        request.body.set("blockDevices", devices);
    }
    Ok(())
}

/// State has both ways to restrict root, and the API refuses a rule with both.
#[hook(fields(
    "export_policy.rules.has_root_access",
    "export_policy.rules.squash_mode"
))]
pub fn send_export_rules(cx: &mut Context, request: &mut Request) -> Result<()> {
    const RULES: &str = "export_policy.0.rules";
    if cx.get("export_policy").items().is_empty() {
        return Ok(());
    }
    let before = cx.prior(RULES).items().iter().chain(repeat(&Value::Null));
    let rules: Json = cx
        .get(RULES)
        .items()
        .iter()
        .zip(before)
        .map(|(new, old)| export_rule(old, new))
        .collect();
    request.body.set("exportPolicy", json!({"rules": rules}));
    Ok(())
}

fn export_rule(old: &Value, new: &Value) -> Json {
    let (root, squash) = (
        new.at("has_root_access").as_str(),
        new.at("squash_mode").as_str(),
    );
    let user = new.at("anon_uid").as_int();
    let squashes = !matches!(squash, "" | "SQUASH_MODE_UNSPECIFIED");
    let root_changed = !root.is_empty() && root != old.at("has_root_access").as_str();
    let squash_changed = squashes && squash != old.at("squash_mode").as_str();
    let user_cleared = user == 0 && !old.at("anon_uid").is_empty();
    let sends_squash = squash_changed || (squashes && !root_changed && !user_cleared);
    let mut rule = json!({
        "hasRootAccess": (root_changed || !sends_squash).then_some(root),
        "squashMode": sends_squash.then_some(squash),
        "anonUid": (user != 0).then_some(user),
        "accessType": new.at("access_type").as_str(),
        "allowedClients": new.at("allowed_clients").as_str(),
    });
    for switch in [
        "nfsv3",
        "nfsv4",
        "kerberos5_read_only",
        "kerberos5_read_write",
        "kerberos5i_read_only",
        "kerberos5i_read_write",
        "kerberos5p_read_only",
        "kerberos5p_read_write",
    ] {
        rule.set(&camel_case(switch), new.at(switch).as_bool());
    }
    rule
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_sends_the_restriction_that_changed() {
        let rule = |root: &str, squash: &str| {
            from_json(&json!({"has_root_access": root, "squash_mode": squash}))
        };
        let sent = |root, squash| {
            let json = export_rule(&rule("true", "NO_ROOT_SQUASH"), &rule(root, squash));
            json!([json["hasRootAccess"], json["squashMode"]])
        };
        assert_eq!(sent("false", "NO_ROOT_SQUASH"), json!(["false", null]));
        assert_eq!(sent("true", "ALL_SQUASH"), json!([null, "ALL_SQUASH"]));
        assert_eq!(
            sent("true", "NO_ROOT_SQUASH"),
            json!([null, "NO_ROOT_SQUASH"])
        );
    }
}
