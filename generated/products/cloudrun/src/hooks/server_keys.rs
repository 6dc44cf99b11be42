/* Copied by tfsmith. Edit overrides/cloudrun/hooks/server_keys.rs instead. */ //! The labels and annotations that Cloud Run adds by itself, which no configuration has to list.

use tfsmith_rest::hook::prelude::*;

const LABELS: &[&str] = &[
    "cloud.googleapis.com/location",
    "run.googleapis.com/overrideAt",
];
const ANNOTATIONS: &[&str] = &[
    "cloud.googleapis.com/location",
    "run.googleapis.com/ingress-status",
    "run.googleapis.com/operation-id",
    "serving.knative.dev/creator",
    "serving.knative.dev/lastModifier",
];
const GPU_REDUNDANCY: &str = "run.googleapis.com/gpu-zonal-redundancy-disabled";

/// Keeps the server's labels on a service or a domain mapping.
#[hook]
pub fn keep_server_labels(change: &Change) -> bool {
    keeps(change, |key, _| LABELS.contains(&key))
}

/// Keeps the server's annotations on a service or a domain mapping.
#[hook]
pub fn keep_server_annotations(change: &Change) -> bool {
    keeps(change, |key, _| ANNOTATIONS.contains(&key))
}

/// Keeps the server's labels on a revision.
#[hook]
pub fn keep_server_revision_labels(change: &Change) -> bool {
    keeps(change, |key, _| {
        key == "run.googleapis.com/startupProbeType"
    })
}

/// Keeps the server's annotations on a revision.
#[hook]
pub fn keep_server_revision_annotations(change: &Change) -> bool {
    keeps(change, |key, value| {
        matches!(
            (key, value),
            ("autoscaling.knative.dev/maxScale", _) | ("run.googleapis.com/sandbox", "gvisor")
        )
    })
}

/// Keeps those, and the choice of zonal redundancy that the server makes for a revision with a GPU.
#[hook(fields("template.spec.containers.resources.limits"))]
pub fn keep_server_gpu_annotations(change: &Change) -> bool {
    let limits = change.proposed_or_prior("template.0.spec.0.containers.0.resources.0.limits");
    let has_gpu = limits.entries().contains_key("nvidia.com/gpu");
    keep_server_revision_annotations(change)
        || keeps(change, |key, _| has_gpu && key == GPU_REDUNDANCY)
}

/// Version 1 kept the user's keys and the server's in one map.
#[hook(fields("metadata.labels", "metadata.annotations"))]
pub fn upgrade_service_v1(state: &mut Json) -> Result<()> {
    if let Some(metadata) = state.pointer_mut("/metadata/0") {
        separate_server_keys(metadata);
    }
    Ok(())
}

/// Version 0 kept the user's keys and the server's in one map.
#[hook(fields("metadata.labels", "metadata.annotations"))]
pub fn upgrade_domain_mapping_v0(state: &mut Json) -> Result<()> {
    if let Some(metadata) = state.pointer_mut("/metadata/0") {
        separate_server_keys(metadata);
        // Without this the labels would look new, and the mapping would be replaced.
        if metadata["labels"].is_object() && metadata["terraform_labels"].is_null() {
            metadata["terraform_labels"] = metadata["labels"].clone();
        }
    }
    Ok(())
}

/// Whether the change only drops an entry that the server added. Entries decide, so a length never counts.
fn keeps(change: &Change, is_servers: impl Fn(&str, &str) -> bool) -> bool {
    match change.kind {
        ChangeKind::Entry(key) => change.new.is_empty() && is_servers(key, change.old.as_str()),
        ChangeKind::Length => true,
        ChangeKind::Leaf => false,
    }
}

fn separate_server_keys(metadata: &mut Json) {
    separate(metadata, "labels", |key, _| LABELS.contains(&key));
    separate(metadata, "annotations", |key, value| {
        ANNOTATIONS.contains(&key) || (key == "run.googleapis.com/ingress" && value == "all")
    });
}

/// Copies a map to its `effective_` twin, and leaves only the user's entries in it.
fn separate(metadata: &mut Json, name: &str, is_servers: impl Fn(&str, &Json) -> bool) {
    let Some(entries) = metadata.get_mut(name).and_then(Json::as_object_mut) else {
        return;
    };
    let all = entries.clone();
    entries.retain(|key, value| !is_servers(key, value));
    metadata[format!("effective_{name}")] = all.into();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gpu_annotation_is_kept_only_while_there_is_a_gpu() {
        let hides = |hook: fn(&Change) -> bool, resource: &str, new: Value| {
            let container = json!({"resources": [{"limits": {resource: "1"}}]});
            let service =
                Value::from(json!({"template": [{"spec": [{"containers": [container]}]}]}));
            let old = "true".into();
            let mut change = Change::at("", &service, &service);
            (change.kind, change.old, change.new) = (ChangeKind::Entry(GPU_REDUNDANCY), &old, &new);
            hook(&change)
        };
        assert!(hides(
            keep_server_gpu_annotations,
            "nvidia.com/gpu",
            Value::Null
        ));
        assert!(!hides(
            keep_server_gpu_annotations,
            "nvidia.com/gpu",
            "false".into()
        ));
        assert!(!hides(keep_server_gpu_annotations, "cpu", Value::Null));
        assert!(!hides(
            keep_server_revision_annotations,
            "nvidia.com/gpu",
            Value::Null
        ));
    }
}
