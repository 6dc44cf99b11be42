//! The commands that every product has, on imported kinds.

use super::{CRDS, OVENS, SOURCE, crd, install};
use crate::kubernetes::cluster::Cluster;
use crate::support::{Project, Run, Terraform};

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
    let (_, example) = page.split_once("```terraform\n").unwrap();
    let provider = project.run(&["build"]).succeeds().path();
    let terraform =
        Terraform::new(SOURCE, &provider).env("KUBE_CONFIG_PATH", cluster.path("kubeconfig"));
    terraform.configure(example.split_once("```").unwrap().0);
    terraform.converge();
}
