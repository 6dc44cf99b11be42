//! Sharing an object with other writers.

use serde_json::json;

use super::{PROVIDER, SOURCE, start};
use crate::support::Terraform;

fn config_map(metadata: &str, rest: &str) -> String {
    format!(
        "resource \"kubernetes_config_map_v1\" \"it\" {{\nmetadata {{\n{metadata}\n}}\n{rest}\n}}"
    )
}

#[test]
fn what_a_second_writer_adds_between_plan_and_apply_survives() {
    let (cluster, terraform) = start();
    let url = "/api/v1/namespaces/default/configmaps/shared";
    terraform.write(
        "provider.tf",
        r#"provider "kubernetes" {
          ignore_labels      = ["^mesh/"]
          ignore_annotations = ["^backup\\."]
        }"#,
    );
    let first = "name = \"shared\"\nlabels = { old = 1 }";
    terraform.configure(&config_map(first, "data = { old = 1 }"));
    terraform.converge();

    // One map is emptied at each depth, and one gets its first key.
    let second = "name = \"shared\"\nannotations = { \"kubernetes.io/description\" = \"ours\" }";
    terraform.configure(&config_map(second, ""));
    terraform.run(&["plan", "-out=plan"]).succeeds();
    let mut theirs = json!({
        "labels": {"mesh/id": "7", "kubernetes.io/os": "linux"},
        "annotations": {"backup.example.com/at": "noon"},
        "finalizers": ["example.com/hold"],
    });
    cluster.patch(url, json!({"metadata": theirs, "data": {"theirs": "1"}}));
    terraform.run(&["apply", "plan"]).succeeds();

    let object = cluster.get(url).unwrap();
    theirs["annotations"]["kubernetes.io/description"] = "ours".into();
    for (key, value) in theirs.as_object().unwrap() {
        assert_eq!(&object["metadata"][key], value);
    }
    assert_eq!(object["data"], json!({"theirs": "1"}));

    // The next plan shows the new key of `data`, and none of the ignored ones.
    terraform.plan().exits(2).prints("- \"theirs\"");
    cluster.patch(url, json!({"data": null}));
    terraform.plan().succeeds();
    cluster.patch(
        url,
        json!({"metadata": {"labels": {"app.kubernetes.io/name": "x"}}}),
    );
    terraform.plan().exits(2).prints("app.kubernetes.io/name");
}

#[test]
fn a_plan_refuses_what_the_server_would() {
    let terraform = Terraform::new(SOURCE, &PROVIDER);
    for (metadata, message) in [
        ("name = \"a\"\ngenerate_name = \"b-\"", "generate_name"),
        ("name = \"Upper\"", "lowercase"),
        ("generate_name = \"-\"", "cannot start with"),
        ("labels = { a = \"b c\" }", "the value of \"a\""),
        ("annotations = { \"a/b/c\" = 1 }", "the key \"a/b/c\""),
    ] {
        terraform.configure(&config_map(metadata, ""));
        terraform.plan().exits(1).reports(message);
    }
    terraform.configure(&config_map("name = \"fine\"", ""));
    terraform.plan().exits(2);
    terraform
        .apply()
        .exits(1)
        .reports("no cluster is configured");
}
