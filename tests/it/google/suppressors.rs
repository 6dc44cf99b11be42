//! Hooks of Compute Engine and Artifact Registry, on an invented resource with their fields.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::json;
use tfsmith_testing::{Api, Method, Mock};

use super::Stage;
use crate::support::{Project, Terraform, checkout};

const PRODUCT: &str = "\
name: Depot
versions: [{name: ga, base_url: 'https://depot.example/v1/'}]
";

const DOCK: &str = "\
name: Dock
description: A place for goods.
base_url: projects/{{project}}/docks
immutable: true
properties:
  - {name: name, type: String, required: true}
  - {name: address, type: String, diff_suppress_func: same_forwarded_address}
  - {name: note, type: String, diff_suppress_func: keep_when_unset}
  - {name: ranges, type: Array, is_set: true, set_hash_func: identified_by_range, item_type: {type: String}}
  - name: neighbors
    type: Array
    is_set: true
    item_type: {type: ResourceRef, resource: Dock, imports: name}
  - name: mavenConfig
    type: NestedObject
    diff_suppress_func: default_maven_config
    properties:
      - {name: allowSnapshotOverwrites, type: Boolean}
      - {name: versionPolicy, type: String, default_value: VERSION_POLICY_UNSPECIFIED}
";

/// The provider's binary, and the description of its API.
static BUILT: LazyLock<(PathBuf, String)> = LazyLock::new(|| {
    let project = Project::with(&[
        ("api-specs/depot/product.yaml", PRODUCT),
        ("api-specs/depot/Dock.yaml", DOCK),
    ]);
    for (name, source) in [
        ("address", "compute/hooks/address.rs"),
        ("maven", "artifactregistry/hooks.rs"),
    ] {
        let hooks = fs::read(checkout().join("overrides").join(source)).unwrap();
        project.write(&format!("overrides/depot/hooks/{name}.rs"), hooks);
    }
    let binary = project.lasting_provider("depot");
    (
        binary,
        project.read("generated/products/depot/tests/api.json"),
    )
});

/// A stage on which a dock with these arguments exists.
fn docked(arguments: &str) -> Stage {
    let (binary, api) = &*BUILT;
    let mock = Mock::start(Api::from_json(api).unwrap()).unwrap();
    let terraform = Terraform::new("hashicorp/google", binary);
    terraform.write("provider.tf", &mock.provider_block());
    let stage = Stage { mock, terraform };
    stage.converge(&dock(arguments));
    stage
}

fn dock(arguments: &str) -> String {
    format!("resource \"google_depot_dock\" \"it\" {{\n  name = \"north\"\n  {arguments}\n}}\n")
}

#[test]
fn only_a_suppressor_that_sees_unknowns_keeps_the_object() {
    let lookup = r#"resource "terraform_data" "lookup" { input = "10.0.0.9" }"#;
    for (name, summary) in [
        ("address", "1 to add, 0 to change, 0 to destroy"),
        ("note", "2 to add, 0 to change, 1 to destroy"),
    ] {
        let terraform = docked(&format!("{name} = \"10.0.0.9\"")).terraform;
        terraform.configure(&(dock(&format!("{name} = terraform_data.lookup.output")) + lookup));
        terraform
            .run(&["plan", "-refresh=false"])
            .succeeds()
            .prints(summary);
    }
}

#[test]
fn a_maven_block_that_is_left_out_replaces_nothing() {
    let stage = docked("maven_config { allow_snapshot_overwrites = true }");
    stage.terraform.configure(&dock(""));
    stage.terraform.plan().succeeds();
    stage
        .terraform
        .configure(&dock("maven_config { allow_snapshot_overwrites = false }"));
    stage.terraform.plan().exits(2).prints("must be replaced");
}

/// The orders are those that the official provider sends for a firewall's ranges and a
/// NAT's drained addresses.
#[test]
fn sets_are_sent_in_the_order_of_their_keys() {
    let stage = docked(
        r#"ranges = ["10.1.2.3/8", "192.168.0.0/16", "2001:DB8::/32", "172.16.0.1", "8.8.8.0/24"]
        neighbors = [
          for name in ["a", "b", "c", "d"] :
          "https://www.googleapis.com/compute/v1/projects/demo-project/regions/us-central1/addresses/${name}"
        ]"#,
    );
    let requests = stage.mock.requests();
    let body = &requests
        .iter()
        .find(|request| request.method == Method::POST)
        .unwrap()
        .body;
    assert_eq!(
        body["ranges"],
        json!([
            "8.8.8.0/24",
            "172.16.0.1",
            "2001:DB8::/32",
            "10.1.2.3/8",
            "192.168.0.0/16"
        ])
    );
    let neighbors = body["neighbors"].as_array().unwrap().iter();
    let names: String = neighbors
        .filter_map(|link| link.as_str()?.chars().last())
        .collect();
    assert_eq!(names, "dcba");
}
