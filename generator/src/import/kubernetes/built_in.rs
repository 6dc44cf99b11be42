//! What the API server's code does with its own kinds, and their schemas do not say.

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
    ("apps", "ControllerRevision", &["data"]),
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

const SECRET: Table = &[("", "Secret", &["data", "stringData"])];

pub(super) fn complete(resource: &mut Resource, kind: &Kind) {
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

    match (kind.group, kind.name) {
        ("", "ConfigMap") => {
            resource.custom_diff = hook(Some(r#"replace_if_immutable(["data", "binary_data"])"#));
        }
        ("", "Secret") => {
            resource.custom_diff = hook(Some(r#"replace_if_immutable(["data", "string_data"])"#));
            resource.custom_code.encoder = hook(Some("fold_string_data"));
            resource.custom_code.decoder = hook(Some("unfold_string_data"));
        }
        _ => {}
    }
}

pub(super) fn field_at<'f>(fields: &'f mut [Field], path: &str) -> Option<&'f mut Field> {
    let (name, below) = path::split_first(path);
    let field = fields.iter_mut().find(|own| own.json_name() == name)?;
    match below {
        "" => Some(field),
        _ => field_at(field.children_mut(), below),
    }
}
