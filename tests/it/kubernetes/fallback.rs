//! The official provider behind ours. It speaks protocol 6, and has values of dynamic types.

use super::start_with;
use crate::support::{Program, Project};

const CONFIGURATION: &str = r#"
resource "kubernetes_namespace_v1" "both" {
  metadata { name = "both-sides" }
}
resource "kubernetes_limit_range_v1" "theirs" {
  metadata {
    name      = "limits"
    namespace = kubernetes_namespace_v1.both.id
  }
}
resource "kubernetes_manifest" "untyped" {
  manifest = provider::kubernetes::manifest_decode(yamlencode({
    apiVersion = "v1"
    kind       = "ConfigMap"
    metadata   = { name = "both-sides", namespace = "default" }
    data       = { colour = "teal" }
  }))
}
data "kubernetes_config_map_v1" "ours" {
  metadata { name = "both-sides" }
  depends_on = [kubernetes_manifest.untyped]
}
"#;

#[test]
fn both_sides_serve_one_configuration() {
    let project = Project::with_shipped("kubernetes");
    let official = Program::OFFICIAL_KUBERNETES_PROVIDER.path();
    let build = project.run(&["build", "--fallback", official.to_str().unwrap()]);
    assert!(!build.succeeds().stderr.contains("warning"), "{build}");

    let (_cluster, terraform) = start_with(&build.path());
    terraform.configure(CONFIGURATION);
    terraform.converge();
    assert_eq!(
        terraform.state("data.kubernetes_config_map_v1.ours")["data"]["colour"],
        "teal"
    );
    assert_eq!(
        terraform.state("kubernetes_limit_range_v1.theirs")["id"],
        "both-sides/limits"
    );
    terraform.destroy().succeeds();
}
