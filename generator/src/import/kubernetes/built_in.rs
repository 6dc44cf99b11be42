//! What the API server's code does with its own kinds, and their schemas do not say.

use std::iter;

use serde_json::json;

use super::immutable;
use super::sources::Kind;
use crate::definition::{Field, Flag, Resource};
use crate::import::records::{given, hook};
use crate::model::path;

/// Dotted JSON paths, by group and kind.
type Table = &'static [(&'static str, &'static str, &'static [&'static str])];
type Mark = fn(&mut Field);

/// No update changes these. A claim's and a CRD's are not here: to replace those would lose data,
/// so the server's refusal is the better outcome.
#[rustfmt::skip]
const IMMUTABLE: Table = &[
    ("", "Secret", &["type"]),
    ("apps", "DaemonSet", &["spec.selector"]),
    ("apps", "Deployment", &["spec.selector"]),
    ("apps", "ReplicaSet", &["spec.selector"]),
    ("apps", "StatefulSet", &["spec.podManagementPolicy", "spec.selector", "spec.serviceName", "spec.volumeClaimTemplates"]),
    ("batch", "Job", &[
        "spec.backoffLimitPerIndex", "spec.completionMode", "spec.managedBy", "spec.podFailurePolicy", "spec.selector",
        "spec.successPolicy", "spec.template",
    ]),
    ("networking.k8s.io", "IngressClass", &["spec.controller"]),
    ("rbac.authorization.k8s.io", "ClusterRoleBinding", &["roleRef"]),
    ("rbac.authorization.k8s.io", "RoleBinding", &["roleRef"]),
    ("scheduling.k8s.io", "PriorityClass", &["preemptionPolicy", "value"]),
    ("storage.k8s.io", "StorageClass", &["parameters", "provisioner", "reclaimPolicy", "volumeBindingMode"]),
];

/// What those are when they are not set, so that to write the same out replaces nothing.
#[rustfmt::skip]
const DEFAULTS: &[(&str, &str, &str)] = &[
    ("Job", "spec.completionMode", "NonIndexed"),
    ("PriorityClass", "preemptionPolicy", "PreemptLowerPriority"),
    ("Secret", "type", "Opaque"),
    ("StatefulSet", "spec.podManagementPolicy", "OrderedReady"),
    ("StorageClass", "reclaimPolicy", "Delete"),
    ("StorageClass", "volumeBindingMode", "Immediate"),
];

const IMMUTABLE_ONCE_SET: Table = &[("", "Service", &["spec.clusterIP"])];

/// The server chooses these, and configurations refer to them.
const ASSIGNED: Table = &[
    ("", "PersistentVolumeClaim", &["spec.volumeName"]),
    (
        "",
        "Service",
        &[
            "spec.clusterIP",
            "spec.healthCheckNodePort",
            "spec.ports.nodePort",
        ],
    ),
];

/// Where a kind has its pod's template.
#[rustfmt::skip]
const TEMPLATES: &[(&str, &str)] = &[
    ("CronJob", "spec.jobTemplate.spec.template"), ("DaemonSet", "spec.template"), ("Deployment", "spec.template"),
    ("Job", "spec.template"), ("Pod", ""), ("PodTemplate", "template"), ("ReplicaSet", "spec.template"),
    ("ReplicationController", "spec.template"), ("StatefulSet", "spec.template"),
];

const SECRET: Table = &[("", "Secret", &["data", "stringData"])];

pub(super) fn complete(resource: &mut Resource, kind: &Kind) {
    if !kind.is_built_in {
        return;
    }
    let marks: [(Table, Mark); 4] = [
        (IMMUTABLE, immutable::fix),
        (IMMUTABLE_ONCE_SET, immutable::fix_once_set),
        (ASSIGNED, |field| field.default_from_api = Flag::when(true)),
        (SECRET, Field::hide),
    ];
    for (table, mark) in marks {
        let rows = table
            .iter()
            .filter(|(group, name, _)| (*group, *name) == (kind.group, kind.name));
        for path in rows.flat_map(|(.., paths)| *paths) {
            field_at(&mut resource.properties, path).map(mark);
        }
    }
    for (_, path, value) in DEFAULTS.iter().filter(|(name, ..)| *name == kind.name) {
        if let Some(field) = field_at(&mut resource.properties, path) {
            field.server_default = given(*value);
        }
    }
    if let Some((_, template)) = TEMPLATES.iter().find(|(name, _)| *name == kind.name) {
        outline_workload(resource, kind, template);
    }
    match (kind.group, kind.name) {
        ("", "ConfigMap") => {
            resource.custom_diff = hook(Some(r#"replace_if_immutable(["data", "binary_data"])"#));
        }
        ("", "Secret") => {
            resource.custom_diff = hook(Some(r#"replace_if_immutable(["data", "string_data"])"#));
            resource.custom_code.encoder = hook(Some("fold_string_data"));
            resource.custom_code.decoder = hook(Some("unfold_string_data"));
            // No key may be in both maps.
            if let Some(field) = field_at(&mut resource.properties, "stringData") {
                field.sample = given(json!([{ "text": "first" }, { "text": "second" }]));
            }
        }
        _ => {}
    }
}

/// Has pages and tests set what a create needs. It is not required, as it may be another writer's.
fn outline_workload(resource: &mut Resource, kind: &Kind, template: &str) {
    let mut need = |path: &str, example: Option<&str>| {
        let above = iter::successors(Some(path), |own| Some(path::parent(own)));
        for step in above.take_while(|own| !own.is_empty()) {
            if let Some(field) = field_at(&mut resource.properties, step) {
                field.sample = given(json!({}));
                field.example = example.filter(|_| step == path).and_then(given);
            }
        }
    };
    let inside = |path| path::join(template, path);
    need(&inside("spec.containers.image"), Some("nginx"));
    if kind.group == "batch" {
        need(&inside("spec.restartPolicy"), Some("Never"));
    } else if template == "spec.template" {
        need(&inside("metadata.labels"), None);
        need("spec.selector.matchLabels", None);
    }
}

fn field_at<'f>(fields: &'f mut [Field], path: &str) -> Option<&'f mut Field> {
    let (name, below) = path::split_first(path);
    let field = fields.iter_mut().find(|own| own.json_name() == name)?;
    match below {
        "" => Some(field),
        _ => field_at(field.children_mut(), below),
    }
}
