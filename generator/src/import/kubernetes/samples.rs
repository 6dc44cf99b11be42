//! What pages and tests must set for the API server to take one of its own kinds.
//!
//! None of it is `required`, as it may be another writer's to set.

use serde_json::{Value as Json, json};

use super::built_in::field_at;
use super::sources::Kind;
use crate::definition::Field;
use crate::import::records::given;
use crate::model::path;

pub(super) fn add(fields: &mut [Field], kind: &Kind) {
    match kind.name {
        "DaemonSet" | "Deployment" | "ReplicaSet" | "ReplicationController" | "StatefulSet" => {
            need(fields, "spec.selector.matchLabels", None);
            need(fields, "spec.template.metadata.labels", None);
            need_image(fields, "spec.template.spec");
        }
        "CronJob" => {
            give(fields, "spec.schedule", json!(["0 3 * * *", "0 4 * * *"]));
            need_run(fields, "spec.jobTemplate.spec.template.spec");
        }
        "Job" => {
            need_run(fields, "spec.template.spec");
            // Only a create takes the template, and a test would send a volume of every type at once.
            give(fields, "spec.template.spec.volumes", json!([]));
        }
        "Pod" => need_image(fields, "spec"),
        "PodTemplate" => need_image(fields, "template.spec"),
        "Ingress" => need(
            fields,
            "spec.defaultBackend.service.port.number",
            Some(json!(80)),
        ),
        "Service" => need(fields, "spec.ports.port", Some(json!(80))),
        // An import gives those values as `data`.
        "Secret" => give(fields, "stringData", json!([])),
        _ => {}
    }
}

fn need_image(fields: &mut [Field], pod: &str) {
    need(
        fields,
        &path::join(pod, "containers.image"),
        Some(json!("nginx")),
    );
}

/// The pod of a job must come to an end.
fn need_run(fields: &mut [Field], pod: &str) {
    need_image(fields, pod);
    let policy = path::join(pod, "restartPolicy");
    need(fields, &policy, Some(json!("Never")));
    if let Some(field) = field_at(fields, &policy) {
        field.enum_values.retain(|own| **own != "Always");
    }
}

/// Has a field in every configuration, and so all those around it.
fn need(fields: &mut [Field], path: &str, example: Option<Json>) {
    for step in path::lineage(path) {
        give(fields, step, json!({}));
    }
    if let Some(field) = field_at(fields, path) {
        field.example = example.and_then(given);
    }
}

fn give(fields: &mut [Field], path: &str, sample: Json) {
    if let Some(field) = field_at(fields, path) {
        field.sample = given(sample);
    }
}
