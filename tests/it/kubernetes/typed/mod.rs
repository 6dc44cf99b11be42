//! A provider that is imported from CRDs and from the cluster's own OpenAPI documents.

mod built_in;
mod definitions;
mod lifecycle;
mod schema;
mod tooling;
mod waits;
mod writers;

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::cluster::Cluster;
use crate::support::{Project, Run, Terraform};

const CRDS: &str = include_str!("crds.yaml");
const SOURCE: &str = "local/kinds";
const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const OVENS: &str = "/apis/kitchen.example.com/v1/namespaces/default/ovens";
const OVEN: &str = "kinds_oven_v1.it";

static PROVIDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let (cluster, project) = (
        Cluster::shared(),
        Project::with(&[("kinds/crds.yaml", CRDS)]),
    );
    let groups = [
        "api/v1",
        "apis/apiextensions.k8s.io/v1",
        "apis/apps/v1",
        "apis/batch/v1",
        "apis/networking.k8s.io/v1",
    ];
    for group in groups {
        let document = cluster.get(&format!("/openapi/v3/{group}")).unwrap();
        project.write(&format!("kinds/{group}.json"), document.to_string());
    }
    let chosen = "oven_v1 toaster_v1 kettle_v1beta1 jar_v1 jar_v1beta1 custom_resource_definition_v1 \
                  deployment_v1 stateful_set_v1 service_v1 ingress_v1 job_v1 secret_v1";
    let mut import = vec!["import", "kinds", "--name", "kinds"];
    import.extend(chosen.split(' ').flat_map(|name| ["--resource", name]));
    project.run(&import).succeeds();
    project.lasting_provider("terraform-provider-kinds-typed")
});

/// The cluster with the CRD of ovens, and Terraform pointed at it.
fn start() -> (Arc<Cluster>, Terraform) {
    let cluster = Cluster::shared();
    install(&cluster, &crd("Oven"));
    let terraform = Terraform::new(SOURCE, &PROVIDER);
    let terraform = terraform.env("KUBE_CONFIG_PATH", cluster.path("kubeconfig"));
    (cluster, terraform)
}

fn crd(kind: &str) -> Json {
    let documents = serde_yaml::Deserializer::from_str(CRDS);
    let mut manifests = documents.map(|own| Json::deserialize(own).unwrap());
    manifests
        .find(|own| own["spec"]["names"]["kind"] == kind)
        .unwrap()
}

/// Applies a CRD, and waits until its last version is served.
fn install(cluster: &Cluster, crd: &Json) {
    let text = |json: &Json| json.as_str().unwrap().to_owned();
    let (name, spec) = (text(&crd["metadata"]["name"]), &crd["spec"]);
    cluster.apply_as("test", &format!("{DEFINITIONS}/{name}"), crd);
    let version = text(&spec["versions"].as_array().unwrap().last().unwrap()["name"]);
    let [group, plural] = [&spec["group"], &spec["names"]["plural"]].map(text);
    cluster.wait_for(&format!("/apis/{group}/{version}/{plural}"));
}

/// A configuration of one oven, with these further members of `spec` and further arguments.
fn oven(name: &str, spec: &str, arguments: &str) -> String {
    format!(
        r#"resource "kinds_oven_v1" "it" {{
             metadata = {{ name = "{name}" }}
             spec = {{
               model = "hearth"
               {spec}
             }}
             {arguments}
           }}"#
    )
}

#[track_caller]
fn live(cluster: &Cluster, name: &str) -> Json {
    cluster.get(&format!("{OVENS}/{name}")).unwrap()
}

/// Has another field manager set parts of an oven, which it makes if there is none.
#[track_caller]
fn write_as(manager: &str, cluster: &Cluster, name: &str, mut parts: Json) {
    parts["apiVersion"] = json!("kitchen.example.com/v1");
    parts["kind"] = json!("Oven");
    parts["metadata"]["name"] = json!(name);
    cluster.apply_as(manager, &format!("{OVENS}/{name}"), &parts);
}

/// The fields of `spec` that the server lists as the provider's.
fn ours(object: &Json) -> Vec<&str> {
    let entries = object["metadata"]["managedFields"].as_array().unwrap();
    let entry = entries
        .iter()
        .find(|own| own["manager"] == "tfsmith-terraform")
        .unwrap();
    assert_eq!(entry["operation"], "Apply");
    let fields = entry["fieldsV1"]["f:spec"].as_object().unwrap();
    fields
        .keys()
        .filter_map(|key| key.strip_prefix("f:"))
        .collect()
}

#[track_caller]
fn assert_fails_with(run: &Run, texts: &[&str]) {
    // Terraform breaks the lines of a message.
    let said = Vec::from_iter(run.exits(1).stderr.split_whitespace()).join(" ");
    for text in texts {
        assert!(said.contains(text), "expected {text:?}\n{run}");
    }
}
