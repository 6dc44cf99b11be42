//! The shipped examples, the data sources, and the guide to adding a kind.

use std::collections::BTreeMap;
use std::fs;

use regex::Regex;
use serde_json::{Value as Json, json};

use super::{start, start_with};
use crate::support::{Project, Terraform, checkout};

/// Each managed resource's attributes and identity, by address.
fn managed(terraform: &Terraform) -> BTreeMap<String, Json> {
    let state = terraform.run(&["show", "-json"]).succeeds().json();
    let all = state["values"]["root_module"]["resources"].as_array();
    (all.into_iter().flatten())
        .filter(|resource| resource["mode"] == "managed")
        .map(|resource| {
            (
                resource["address"].as_str().unwrap().into(),
                resource.clone(),
            )
        })
        .collect()
}

fn url(resource: &Json) -> String {
    let text = |member: &str| resource["identity"][member].as_str().unwrap_or_default();
    let root = if text("api_version") == "v1" {
        "api"
    } else {
        "apis"
    };
    let scope = match text("namespace") {
        "" => String::new(),
        namespace => format!("/namespaces/{namespace}"),
    };
    let plural = text("kind").to_lowercase() + "s";
    format!(
        "/{root}/{}{scope}/{plural}/{}",
        text("api_version"),
        text("name")
    )
}

/// Forgets every object, and imports each again by its `id` or its `identity`.
fn import_all(terraform: &Terraform, by: &str) {
    let before = managed(terraform);
    let blocks = before.iter().map(|(address, resource)| {
        let value = resource.get(by).unwrap_or(&resource["values"]["id"]);
        format!("import {{\n  to = {address}\n  {by} = {value}\n}}\n")
    });
    terraform.write("imports.tf", &blocks.collect::<String>());
    fs::remove_file(terraform.folder().join("terraform.tfstate")).unwrap();
    // No import can know a secret's revisions, nor whether it waits, so those are the only changes.
    let is_secret = |resource: &&Json| resource["type"] == "kubernetes_secret_v1";
    let (count, changed) = (before.len(), before.values().filter(is_secret).count());
    let summary = format!("{count} imported, 0 added, {changed} changed, 0 destroyed");
    terraform.apply().succeeds().prints(&summary);
    terraform.write("imports.tf", "");
    terraform.plan().succeeds();
}

#[test]
fn every_example_is_applied_updated_imported_and_destroyed() {
    let (cluster, terraform) = start();
    let terraform = terraform.env("TF_VAR_supplier_key", "flour");
    let examples = Project::with_shipped("kubernetes").files("overrides/kubernetes/examples");
    let mut config = examples.values().cloned().collect::<String>();
    terraform.configure(&config);
    terraform.converge();

    for (old, new) in [
        (
            "  metadata {\n",
            "  metadata {\n    annotations = { edition = 2 }\n",
        ),
        ("\"trial\"", "\"open\""),
        ("\"celsius\"", "\"kelvin\""),
        ("\"AAECAw==\"", "\"/w==\""),
        ("\"replace-me\"", "\"replaced\""),
        ("\"update\"", "\"patch\""),
        ("\"Group\"", "\"ServiceAccount\""),
        ("\"/metrics\"", "\"/livez\""),
        ("\"retired\"", "\"closed\""),
        ("owner@", "heir@"),
    ] {
        assert!(config.contains(old), "no example holds {old}");
        config = config.replace(old, new);
    }
    terraform.configure(&config);
    let summary = format!("0 added, {} changed, 0 destroyed", examples.len());
    terraform.apply().succeeds().prints(&summary);
    let urls: Vec<_> = managed(&terraform).values().map(url).collect();
    for url in &urls {
        assert_eq!(
            cluster.get(url).unwrap()["metadata"]["annotations"]["edition"],
            "2"
        );
    }
    let secret = cluster
        .get("/api/v1/namespaces/default/secrets/till")
        .unwrap();
    assert_eq!(secret["data"]["password"], "cmVwbGFjZWQ=");

    import_all(&terraform, "id");
    import_all(&terraform, "identity");

    terraform.configure(&config.replace("special = \"rye\"", "special = \"spelt\""));
    terraform
        .apply()
        .succeeds()
        .prints("1 added, 0 changed, 1 destroyed");
    // When a role goes, the controller rewrites those that aggregate it, even one deleted meanwhile.
    let aggregate = "-target=kubernetes_cluster_role_v1.auditor";
    terraform
        .run(&["destroy", "-auto-approve", aggregate])
        .succeeds()
        .prints("1 destroyed");
    terraform.destroy().succeeds();
    for url in &urls {
        assert_eq!(cluster.get(url), None, "{url}");
    }
}

#[test]
fn data_sources_read_every_key_and_allow_a_missing_object() {
    let (cluster, terraform) = start();
    let metadata = json!({"name": "found"});
    let secret = json!({"metadata": metadata, "data": {"word": "aGk=", "blob": "/w=="}});
    cluster.create("/api/v1/namespaces/default/secrets", secret);
    let config_map = json!({"metadata": metadata, "data": {"a": "b"}});
    cluster.create("/api/v1/namespaces/default/configmaps", config_map);
    terraform.configure(
        r#"
        data "kubernetes_namespace_v1" "it" {
          metadata { name = "default" }
        }
        data "kubernetes_config_map_v1" "it" {
          metadata { name = "found" }
        }
        data "kubernetes_config_map_v1" "absent" {
          metadata { name = "absent" }
        }
        data "kubernetes_secret_v1" "it" {
          metadata { name = "found" }
          binary_data = { blob = "" }
        }
        "#,
    );
    terraform.apply().succeeds();
    let namespace = terraform.state("data.kubernetes_namespace_v1.it");
    assert_eq!(namespace["spec"], json!([{"finalizers": ["kubernetes"]}]));
    assert_eq!(
        namespace["metadata"][0]["labels"],
        json!({"kubernetes.io/metadata.name": "default"})
    );
    assert_eq!(
        terraform.state("data.kubernetes_config_map_v1.it")["data"],
        json!({"a": "b"})
    );
    let absent = terraform.state("data.kubernetes_config_map_v1.absent");
    assert_eq!(
        (&absent["id"], &absent["data"]),
        (&json!("default/absent"), &Json::Null)
    );
    let secret = terraform.state("data.kubernetes_secret_v1.it");
    assert_eq!(secret["data"], json!({"word": "hi"}));
    assert_eq!(secret["binary_data"], json!({"blob": "/w=="}));
}

#[test]
fn the_guide_adds_a_kind_in_yaml_alone() {
    let page = fs::read_to_string(checkout().join("docs/kubernetes.md")).unwrap();
    let guide = page
        .split("\n## ")
        .find(|section| section.starts_with("Adding a kind"));
    let block = |language: &str| {
        let fence = Regex::new(&format!("(?s)```{language}\n(.*?)```")).unwrap();
        fence.captures(guide.unwrap()).unwrap()[1].to_owned()
    };
    let (definition, config) = (block("yaml"), block("terraform"));
    let project = Project::with_shipped("kubernetes");
    project.write(
        &definition.lines().next().unwrap()["# ".len()..],
        &definition,
    );
    let (cluster, terraform) = start_with(&project.run(&["build"]).succeeds().path());

    let url = "/apis/coordination.k8s.io/v1/namespaces/default/leases/nightly";
    terraform.configure(&config);
    terraform.converge();
    terraform.configure(&config.replace("= 60", "= 90"));
    terraform.run(&["plan", "-out=plan"]).succeeds();
    cluster.patch(
        url,
        json!({"spec": {"holderIdentity": "worker-2", "leaseTransitions": 1}}),
    );
    terraform.run(&["apply", "plan"]).succeeds();
    assert_eq!(
        cluster.get(url).unwrap()["spec"],
        json!({"holderIdentity": "worker-2", "leaseTransitions": 1, "leaseDurationSeconds": 90})
    );
    import_all(&terraform, "identity");
    terraform.destroy().succeeds();
    assert_eq!(cluster.get(url), None);
}
