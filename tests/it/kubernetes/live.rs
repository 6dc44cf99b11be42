//! `tfsmith test --live` on the cluster.

use super::cluster::Cluster;
use crate::support::{Project, Run};

#[test]
fn each_kind_passes_and_leaves_nothing() {
    let (cluster, project) = (Cluster::shared(), Project::with_shipped("kubernetes"));
    let mut live = project.command(&["test", "--live", "--yes"]);
    live.env_remove("KUBE_HOST");
    let run = Run::of(live.env("KUBE_CONFIG_PATH", cluster.path("kubeconfig")));

    run.succeeds()
        .prints(" passed, 0 failed, 0 skipped; 0 objects left");
    for list in [
        "/api/v1/namespaces",
        "/api/v1/configmaps",
        "/api/v1/secrets",
        "/apis/rbac.authorization.k8s.io/v1/roles",
        "/apis/rbac.authorization.k8s.io/v1/rolebindings",
    ] {
        let items = cluster.get(list).unwrap()["items"].take();
        for item in items.as_array().unwrap() {
            assert!(
                !item["metadata"]["name"]
                    .as_str()
                    .unwrap()
                    .starts_with("tfsmith-"),
                "{item}"
            );
        }
    }
}
