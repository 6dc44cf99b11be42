//! CRDs, as users have them and as they change.

use serde_json::{Value as Json, json};

use super::{assert_fields, definition, yaml};
use crate::support::{Project, Run};

const IMPORT: &[&str] = &["import", "crds", "--name", "kinds"];

/// A namespaced kind in `v1` whose `spec` has these properties.
fn crd(group: &str, kind: &str, properties: &str) -> Json {
    let plural = format!("{}s", kind.to_lowercase());
    let spec = json!({ "type": "object", "properties": yaml(properties) });
    let schema = json!({ "type": "object", "properties": { "spec": spec } });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": format!("{plural}.{group}") },
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": { "kind": kind, "plural": plural },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": { "openAPIV3Schema": schema } }],
        },
    })
}

fn loom(properties: &str) -> Json {
    crd("mill.example.com", "Loom", properties)
}

fn as_yaml(manifest: &Json) -> String {
    // JSON is YAML, and its numbers need no conversion.
    format!("{manifest:#}\n")
}

fn import(project: &Project, manifests: &[Json]) -> Run {
    project.write(
        "crds",
        Vec::from_iter(manifests.iter().map(as_yaml)).join("---\n"),
    );
    project.run(IMPORT)
}

fn resources(project: &Project) -> Vec<String> {
    let files = project.files("api-specs/kinds").into_keys();
    let names = files.map(|file| file.trim_end_matches(".yaml").to_owned());
    names.filter(|name| name != "product").collect()
}

#[test]
fn every_way_to_keep_crds_gives_the_same_definitions() {
    let crds = [
        loom("width: {type: integer}"),
        crd("mill.example.com", "HTTPSpool", "{}"),
    ];
    let [first, second] = crds.each_ref().map(as_yaml);
    let role = "apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: weaver}\n";
    let patch = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec: {conversion: {}}\n";
    let stream = format!("# Installs the mill.\n---\n{role}---\n{second}---\n---\n{first}");
    let list = json!({ "apiVersion": "v1", "kind": "List", "items": crds }).to_string();
    let windows = format!("\u{feff}{}", stream.replace('\n', "\r\n"));
    let layouts: [&[(&str, &str)]; 4] = [
        &[("crds", &stream)],
        &[("crds", &list)],
        &[("crds", &windows)],
        &[
            ("crds/bases/loom.yaml", &first),
            ("crds/bundle.yml", &stream),
            ("crds/patches/webhook.yaml", patch),
            ("crds/templates/role.yaml", "{{- if .Values.role }}\n: ["),
            (
                "crds/README.md",
                "Each file is a CustomResourceDefinition: [",
            ),
        ],
    ];
    let outputs = layouts.map(|files| {
        let project = Project::with(files);
        project.run(IMPORT).succeeds();
        assert_eq!(resources(&project), ["HttpSpoolV1", "LoomV1"]);
        project.files("api-specs")
    });
    assert!(outputs.iter().all(|own| *own == outputs[0]));
}

#[test]
fn what_cannot_be_imported_is_named_and_nothing_is_written() {
    let changed = |pointer: &str, value: Json| {
        let mut crd = loom("{}");
        *crd.pointer_mut(pointer).unwrap() = value;
        vec![crd]
    };
    for (manifests, message) in [
        (
            changed("/apiVersion", json!("apiextensions.k8s.io/v1beta1")),
            "no cluster has served since 1.22",
        ),
        (
            changed("/spec/scope", json!("Global")),
            "not Namespaced or Cluster",
        ),
        (changed("/spec/versions", json!([])), "has no `versions`"),
        (changed("/spec/group", Json::Null), "has no `group`"),
        (
            changed("/spec/names/plural", json!("../secrets")),
            "cannot name a group, a version or a kind",
        ),
        (
            changed("/kind", json!("ConfigMap")),
            "no manifest there is a CustomResourceDefinition",
        ),
        (
            vec![loom("{}"), loom("width: {type: integer}")],
            "mill.example.com/v1 Loom is defined otherwise",
        ),
    ] {
        let project = Project::empty();
        import(&project, &manifests).exits(1).reports(message);
        assert!(!project.path("api-specs").exists());
    }
}

#[test]
fn fields_follow_the_structural_schema() {
    let project = Project::empty();
    let properties = r"
        width: {type: integer, minimum: 0, exclusiveMinimum: true, default: 90}
        port: {x-kubernetes-int-or-string: true}
        serial: {type: string, x-kubernetes-validations: [{rule: oldSelf == self}]}
        wear: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}
        shade: {type: string, pattern: '^(?!red)'}
        yarns: {type: array, x-kubernetes-list-type: set, items: {type: string}}
        pattern: {x-kubernetes-preserve-unknown-fields: true}
        frame:
          type: object
          properties: {wood: {type: string}}
          x-kubernetes-validations: [{rule: has(self.wood) == has(oldSelf.wood) && self.wood == oldSelf.wood}]
        password: {type: string}
        codes: {type: array, items: {type: string, format: password}}
        tlsSecret: {type: string}";
    import(&project, &[loom(properties)])
        .succeeds()
        .prints("`spec.shade` is not checked against `^(?!red)`");
    assert_fields(
        &definition(&project, "kinds/LoomV1"),
        "spec.width: {type: Integer, server_default: 90, validation: {min: 1}}
spec.port: {type: String, format: int_or_string}
spec.serial: {type: String, immutable_once_set: true}
spec.frame.wood: {type: String, immutable_once_set: true}
spec.wear: {type: Integer}
spec.shade: {type: String}
spec.yarns: {type: Array, is_set: true, item_type: {type: String}}
spec.pattern: {type: Json}
spec.password: {type: String, sensitive: true}
spec.codes: {type: Array, sensitive: true, item_type: {type: String}}
spec.tlsSecret: {type: String}",
    );
    project.run(&["check", "--deny-warnings"]).succeeds();
}

#[test]
fn a_kind_keeps_its_name_when_another_group_gains_one_like_it() {
    let namesake = crd("carpets.example.com", "Loom", "{}");
    let project = Project::empty();
    import(&project, &[loom("{}")]).succeeds();
    import(&project, &[namesake.clone(), loom("{}")]).succeeds();
    assert_eq!(resources(&project), ["CarpetsLoomV1", "LoomV1"]);
    let url = definition(&project, "kinds/LoomV1")["base_url"].take();
    assert!(url.as_str().unwrap().starts_with("apis/mill."), "{url}");

    let together = Project::empty();
    import(&together, &[namesake, loom("{}")]).succeeds();
    assert_eq!(resources(&together), ["CarpetsLoomV1", "MillLoomV1"]);
}

#[test]
fn diff_tells_what_newer_crds_break() {
    let project = Project::empty();
    let old = "{width: {type: integer, default: 90}, weave: {type: string, enum: [plain, twill]}, bell: {type: boolean}}";
    import(&project, &[loom(old)]).succeeds();
    for (path, text) in project.files("api-specs") {
        project.write(&format!("old/api-specs/{path}"), text);
    }
    let mut newer = loom(
        "{width: {type: integer, default: 120}, weave: {type: string, enum: [plain]}, speed: {type: number}}",
    );
    let versions = newer["spec"]["versions"].as_array_mut().unwrap();
    versions.push(versions[0].clone());
    versions[1]["name"] = json!("v2");
    project.write("crds", as_yaml(&newer));

    project.run(&["import", "crds", "--check"]).exits(1);
    project.run(&["import", "crds"]).succeeds();

    let diff = project.run(&["diff", "old", "."]);
    for change in [
        "breaking[default-changed]: kinds_loom_v1.spec.width",
        "breaking[enum-value-removed]: kinds_loom_v1.spec.weave",
        "breaking[field-removed]: kinds_loom_v1.spec.bell",
        "[field-added]: kinds_loom_v1.spec.speed",
        "[type-added]: kinds_loom_v2",
    ] {
        diff.exits(1).prints(change);
    }
}

#[test]
fn a_kind_that_ends_in_a_capital_stays_apart_from_its_version() {
    let project = Project::empty();
    for _ in 0..2 {
        import(&project, &[crd("dns.example.com", "RecordA", "{}")]).succeeds();
        project
            .run(&["inspect"])
            .succeeds()
            .prints("type_name: kinds_record_a_v1");
    }
}
