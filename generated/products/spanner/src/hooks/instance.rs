/* Copied by tfsmith. Edit overrides/spanner/hooks/instance.rs instead. */ //! Instances, their partitions and their configurations.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::key_of_parts;

const AUTOSCALING: &str = "autoscaling_config";
const AUTOSCALING_SETTINGS: [&str; 8] = [
    "autoscaling_limits.0.max_processing_units",
    "autoscaling_limits.0.min_processing_units",
    "autoscaling_limits.0.max_nodes",
    "autoscaling_limits.0.min_nodes",
    "autoscaling_targets.0.high_priority_cpu_utilization_percent",
    "autoscaling_targets.0.storage_utilization_percent",
    "autoscaling_targets.0.total_cpu_utilization_percent",
    "asymmetric_autoscaling_options",
];

/// The changed paths in snake case. The API takes autoscaling whole only when it comes or goes.
fn changed_paths(cx: &Context, attributes: &[&str]) -> Vec<String> {
    let mut paths: Vec<_> = attributes
        .iter()
        .filter(|name| cx.has_change(name))
        .map(ToString::to_string)
        .collect();
    match (
        cx.prior(AUTOSCALING).is_empty(),
        cx.get(AUTOSCALING).is_empty(),
    ) {
        (true, true) => {}
        (true, false) => paths.push(AUTOSCALING.to_owned()),
        (false, true) => paths.extend([AUTOSCALING, "processing_units"].map(str::to_owned)),
        (false, false) => {
            let settings = AUTOSCALING_SETTINGS
                .iter()
                .map(|setting| format!("{AUTOSCALING}.0.{setting}"));
            paths.extend(
                settings
                    .filter(|path| cx.has_change(path))
                    .map(|path| path.replace(".0.", ".")),
            );
        }
    }
    paths
}

/// Wraps the instance, which has one node unless it says otherwise or is free.
#[hook(fields("name"), json("nodeCount", "processingUnits"))]
pub fn encode_instance(cx: &mut Context, body: &mut Json) -> Result<()> {
    let has_size = ["nodeCount", "processingUnits", "autoscalingConfig"]
        .iter()
        .any(|field| !body.at(field).is_null());
    if body.text("instanceType") == "FREE_INSTANCE" {
        ensure!(
            !has_size,
            "a free instance takes no num_nodes, processing_units or autoscaling_config"
        );
    } else if !has_size {
        body.set("nodeCount", 1);
    }
    body.remove("name");
    *body = json!({"instanceId": cx.text("name"), "instance": body.take()});
    Ok(())
}

/// An update carries its mask in the body.
#[hook(fields("name", "num_nodes", "display_name", "processing_units"))]
pub fn encode_instance_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    let attributes = [
        "edition",
        "default_backup_schedule_type",
        "num_nodes",
        "display_name",
        "labels",
        "terraform_labels",
        "effective_labels",
        "processing_units",
    ];
    let in_json = |path: String| match path.as_str() {
        "num_nodes" => "nodeCount".to_owned(),
        "terraform_labels" | "effective_labels" => "labels".to_owned(),
        _ => tfsmith_rest::camel_case(&path),
    };
    let mut mask: Vec<_> = changed_paths(cx, &attributes)
        .into_iter()
        .map(in_json)
        .collect();
    mask.dedup();
    body.set("name", cx.fill("projects/{{project}}/instances/{{name}}")?);
    *body = json!({"fieldMask": mask.join(","), "instance": body.take()});
    Ok(())
}

/// A change to `force_destroy` alone is none of the API's business.
#[hook(fields("force_destroy"))]
pub fn skip_without_field_mask(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("force_destroy") && request.body.text("fieldMask").is_empty() {
        request.skip();
    }
    Ok(())
}

/// An instance that has backups cannot be deleted.
#[hook(fields("force_destroy"))]
pub fn delete_backups(cx: &mut Context, _request: &mut Request) -> Result<()> {
    if !cx.get("force_destroy").as_bool() {
        return Ok(());
    }
    let listed = cx
        .find("projects/{{project}}/instances/{{name}}/backups")?
        .unwrap_or_default();
    for backup in listed.items("backups") {
        cx.send(&Request::new(
            Method::Delete,
            cx.url("")? + backup.text("name"),
        ))?;
    }
    Ok(())
}

/// A partition's update has its mask in the query, in snake case.
#[hook(fields("display_name", "config", "node_count", "processing_units"))]
pub fn mask_partition(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.remove("instancePartitionId");
    let mask = changed_paths(
        cx,
        &["display_name", "config", "node_count", "processing_units"],
    );
    request.set_query("field_mask", mask.join(","));
    Ok(())
}

/// A replica is the same whatever the case of its location and type.
#[hook]
pub fn identify_replica(value: &Value) -> String {
    let [location, kind] = ["location", "type"].map(|name| value.at(name).as_str().to_lowercase());
    // The official provider orders every replica as one that is not the leader.
    key_of_parts([location, kind, false.to_string()])
}

fn base_replicas(cx: &Context, configuration: &Json) -> Result<Vec<Json>> {
    let name = configuration.text("baseConfig");
    if name.is_empty() {
        return Ok(Vec::new());
    }
    let base = cx.send(&Request::new(Method::Get, cx.url("")? + name))?;
    Ok(base.items("replicas").to_vec())
}

/// The user lists the replicas to add, and the API wants those of the base too.
#[hook(fields("name"), json("replicas", "baseConfig"))]
pub fn encode_configuration(cx: &mut Context, body: &mut Json) -> Result<()> {
    ensure!(
        !cx.text("name").is_empty() && !body.text("baseConfig").is_empty(),
        "an instance configuration needs a name and a base_config"
    );
    body.set(
        "replicas",
        [body.items("replicas"), &base_replicas(cx, body)?].concat(),
    );
    body.set(
        "name",
        cx.fill("projects/{{project}}/instanceConfigs/{{name}}")?,
    );
    *body = json!({"instanceConfigId": cx.text("name"), "instanceConfig": body.take()});
    Ok(())
}

/// Keeps the replicas that the user added.
#[hook(json("replicas", "baseConfig"))]
pub fn drop_base_replicas(cx: &mut Context, body: &mut Json) -> Result<()> {
    let key = |replica: &Json| {
        (
            identify_replica(&from_json(replica)),
            replica["defaultLeaderLocation"] == true,
        )
    };
    let inherited: Vec<_> = base_replicas(cx, body)?.iter().map(key).collect();
    let own: Json = body
        .items("replicas")
        .iter()
        .filter(|replica| !inherited.contains(&key(replica)))
        .cloned()
        .collect();
    body.set("replicas", own);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replica_is_ordered_by_its_location_and_type_alone() {
        let replica =
            json!({"location": "US-East1", "type": "READ_ONLY", "default_leader_location": true});
        let key = identify_replica(&from_json(&replica));
        assert_eq!(set::code(&key), set::code("us-east1-read_only-false-"));
    }
}
