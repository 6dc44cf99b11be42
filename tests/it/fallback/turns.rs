//! Types of the two sides that lock the same thing.

use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use serde_json::json;

use super::{PATIENCE, SOURCE, api};
use crate::support::{Program, Project, Terraform};

/// A product, an invented resource of it, and its lock, which is named as the official provider's.
const LOCKS: [(&str, &str, &str); 4] = [
    ("Compute", "Tap", "router/{{region}}/{{parent}}"),
    (
        "Compute",
        "Lane",
        "projects/{{project}}/global/networks/{{parent}}/peerings",
    ),
    (
        "Sql",
        "View",
        "google-sql-database-instance-{{project}}-{{parent}}",
    ),
    ("BigQuery", "Grant", "{{parent}}"),
];

/// A resource of ours and one of the fallback's, which both write to what is called `one`.
/// In the last pair that is the name of two objects: it shows that generated IAM takes part.
const PAIRS: [(&str, &str); 5] = [
    (
        r#""google_compute_tap" "it" { parent = "one" }"#,
        r#""google_compute_router_interface" "it" {
  name     = "west"
  router   = "one"
  ip_range = "169.254.1.1/30"
}"#,
    ),
    (
        r#""google_compute_lane" "it" { parent = "one" }"#,
        r#""google_compute_network_peering" "it" {
  name         = "west"
  network      = "projects/shop/global/networks/west"
  peer_network = "projects/shop/global/networks/one"
}"#,
    ),
    (
        r#""google_sql_view" "it" { parent = "one" }"#,
        r#""google_sql_user" "it" {
  name     = "clerk"
  instance = "one"
}"#,
    ),
    (
        r#""google_bigquery_grant" "it" { parent = "one" }"#,
        r#""google_bigquery_dataset_iam_member" "it" {
  dataset_id = "one"
  role       = "roles/viewer"
  member     = "allUsers"
}"#,
    ),
    (
        r#""google_compute_tap_iam_member" "it" {
  parent = "one"
  role   = "roles/viewer"
  member = "allUsers"
}"#,
        r#""google_compute_disk_iam_member" "it" {
  name   = "one"
  role   = "roles/viewer"
  member = "allUsers"
}"#,
    ),
];

fn project() -> Project {
    let project = Project::empty();
    for (product, name, lock) in LOCKS {
        let folder = product.to_lowercase();
        let versions =
            format!("versions: [{{name: ga, base_url: 'https://{folder}.example/v1/'}}]");
        let about = format!("name: {product}\nlegacy_name: {folder}\n{versions}\n");
        project.write(&format!("api-specs/{folder}/product.yaml"), about);
        let definition = format!(
            "name: {name}
description: A part of its parent.
base_url: projects/{{{{project}}}}/regions/{{{{region}}}}/parts
self_link: projects/{{{{project}}}}/regions/{{{{region}}}}/parts/{{{{parent}}}}
immutable: true
mutex: '{lock}'
iam_policy: {{parent_resource_attribute: parent}}
parameters: [{{name: region, type: String, description: Where., default_from_api: true, url_param_only: true}}]
properties: [{{name: parent, type: String, description: Its parent., required: true}}]
"
        );
        project.write(&format!("api-specs/{folder}/{name}.yaml"), definition);
    }
    project
}

/// Whether the two resources have requests open at once, if each is held this long for the other.
fn overlap(terraform: &Terraform, ours: &str, theirs: &str, hold: Duration) -> bool {
    #[derive(Default)]
    struct Requests {
        all: usize,
        open: usize,
        have_met: bool,
    }
    let shared = Arc::new((Mutex::new(Requests::default()), Condvar::new()));
    let seen = Arc::clone(&shared);
    let provider = api::serve(&["compute", "sql", "big_query"], move |_, _| {
        let mut requests = seen.0.lock().unwrap();
        requests.all += 1;
        requests.open += 1;
        requests.have_met |= requests.open > 1;
        seen.1.notify_all();
        let waited = seen
            .1
            .wait_timeout_while(requests, hold, |own| !own.have_met);
        waited.unwrap().0.open -= 1;
        (400, json!({"error": {"code": 400, "message": "Enough"}}))
    });
    terraform.configure(&format!("{provider}resource {ours}\nresource {theirs}\n"));
    let apply = terraform.apply();
    assert_eq!(
        apply.exits(1).stderr.matches("Error: ").count(),
        2,
        "{apply}"
    );
    let requests = shared.0.lock().unwrap();
    assert!(requests.all >= 2, "{apply}");
    requests.have_met
}

#[test]
fn writes_to_a_router_a_network_an_instance_or_a_policy_take_turns_and_others_do_not() {
    let (project, official) = (project(), Program::OFFICIAL_GOOGLE_PROVIDER.path());
    let build = project.run(&["build", "--fallback", official.to_str().unwrap()]);
    let terraform = Terraform::new(SOURCE, &build.succeeds().path());
    for (ours, theirs) in PAIRS {
        assert!(
            !overlap(&terraform, ours, theirs, Duration::from_secs(2)),
            "{ours}"
        );
        assert!(
            overlap(&terraform, &ours.replace("one", "two"), theirs, PATIENCE),
            "{ours}"
        );
    }
}
