//! The commands that every product has, on imported kinds.

use std::fs;

use serde_json::json;

use super::{CRDS, DEFINITIONS, OVENS, SOURCE, crd, install};
use crate::kubernetes::cluster::Cluster;
use crate::support::{Project, Run, Terraform, checkout};

#[test]
fn the_generated_tests_pass_on_the_mock_and_on_the_cluster() {
    let project = Project::with(&[("crds.yaml", CRDS)]);
    project
        .run(&["import", "crds.yaml", "--name", "kinds"])
        .succeeds();
    project
        .run(&["test"])
        .succeeds()
        .prints("oven_v1::lifecycle ... ok");

    let cluster = Cluster::shared();
    install(&cluster, &crd("Oven"));
    let mut live = project.command(&["test", "--live", "--yes", "--resource", "kinds_oven_v1"]);
    let run = Run::of(
        live.env_remove("KUBE_HOST")
            .env("KUBE_CONFIG_PATH", cluster.path("kubeconfig")),
    );

    run.succeeds()
        .prints(" passed, 0 failed, 0 skipped; 0 objects left");
    assert!(
        !cluster
            .get(OVENS)
            .unwrap()
            .to_string()
            .contains("\"name\":\"tfsmith-")
    );

    let page = project.read("generated/providers/kinds/docs/resources/oven_v1.md");

    let provider = project.run(&["build"]).succeeds().path();
    let terraform =
        Terraform::new(SOURCE, &provider).env("KUBE_CONFIG_PATH", cluster.path("kubeconfig"));
    terraform.configure(first_configuration(&page));
    terraform.converge();
}

/// As much of a certificate as the guide uses.
const CERTIFICATES: &str = "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: certificates.gate.example.com}
spec:
  group: gate.example.com
  scope: Namespaced
  names: {kind: Certificate, plural: certificates}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                secretName: {type: string}
                dnsNames: {type: array, items: {type: string}}
                issuerRef: {type: object, properties: {name: {type: string}}}";

#[test]
fn the_guide_leads_from_a_clusters_crds_to_an_object() {
    let cluster = Cluster::shared();
    install(&cluster, &serde_yaml::from_str(CERTIFICATES).unwrap());
    let project = Project::with(&[("crds.yaml", &cluster.get(DEFINITIONS).unwrap().to_string())]);
    let init = ["init", ".", "--name", "kinds", "--from", "crds.yaml"];
    project.run(&init).succeeds();
    let provider = project.run(&["build"]).succeeds().path();

    let page = fs::read_to_string(checkout().join("docs/kinds.md")).unwrap();
    let terraform = Terraform::new("example.com/local/kinds", &provider)
        .env("KUBE_CONFIG_PATH", cluster.path("kubeconfig"));
    // The guide names the provider's source itself.
    terraform.write("source.tf.json", "{}");
    terraform.configure(first_configuration(&page));
    terraform.converge();

    let shop = cluster.get("/apis/gate.example.com/v1/namespaces/default/certificates/shop");
    assert_eq!(
        shop.unwrap()["spec"],
        json!({ "secretName": "shop", "dnsNames": ["shop.example.com"], "issuerRef": { "name": "ca" } })
    );
}

fn first_configuration(page: &str) -> &str {
    let (_, rest) = page.split_once("```terraform\n").unwrap();
    rest.split_once("```").unwrap().0
}
