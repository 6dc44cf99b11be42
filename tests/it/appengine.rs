//! App Engine under real Terraform.

use serde_json::json;
use tfsmith_testing::{Fault, Method};

use crate::support::{Project, Stage};

const FLEXIBLE: &str = include_str!("../../overrides/appengine/examples/flexible_version.tf");
const STANDARD: &str = include_str!("../../overrides/appengine/examples/standard_version.tf");
const FIREWALL: &str = include_str!("../../overrides/appengine/examples/firewall_rule.tf");
const RENDERER: &str = "google_app_engine_flexible_app_version.renderer";

/// An example with one more top-level argument.
fn with_argument(example: &str, argument: &str) -> String {
    example.replacen('\n', &format!("\n  {argument}\n"), 1)
}

#[test]
fn every_example_applies_and_only_the_application_and_the_split_outlive_a_destroy() {
    let stage = Stage::ours();
    let resources = stage.configure_examples("appengine");
    stage.terraform.converge();
    assert_eq!(stage.mock.objects().len(), resources);
    stage.terraform.destroy().succeeds();
    let left: Vec<_> = stage.mock.objects().into_values().collect();
    let [application, service] = &left[..] else {
        panic!("{left:?}");
    };
    assert_eq!(application["databaseType"], "CLOUD_FIRESTORE");
    assert_eq!(service["split"]["shardBy"], "COOKIE");
}

#[test]
fn a_version_is_deployed_again_to_change_it_and_can_be_imported() {
    let stage = Stage::ours();
    let Stage { mock, terraform } = &stage;
    mock.set_lag(2);
    let busy = "Cannot operate on the app because an Operation is already in progress.";
    mock.inject(Fault::status(Method::POST, "versions", 409, busy));
    terraform.configure(FLEXIBLE);
    terraform.converge();
    terraform.configure(&with_argument(FLEXIBLE, "serving_status = \"STOPPED\""));
    terraform.converge();

    let sent: Vec<_> = (stage.sent(Method::POST).iter())
        .map(|post| json!([post.status, post.body["env"], post.body["servingStatus"]]))
        .collect();
    let expected = json!([
        [409, "flex", "SERVING"],
        [200, "flex", "SERVING"],
        [200, "flex", "STOPPED"]
    ]);
    assert_eq!(json!(sent), expected);

    stage.import_again(RENDERER, "renderer/v1");
    assert_eq!(terraform.state(RENDERER)["resources"][0]["memory_gb"], 3.5);
    terraform.destroy().succeeds();
    assert!(mock.objects().is_empty());
}

#[test]
fn a_failed_deployment_reports_its_cause_and_leaves_no_state() {
    let Stage { mock, terraform } = Stage::ours();
    mock.inject(Fault::operation(Method::POST, "versions", "BUILD_FAILED"));
    terraform.configure(FLEXIBLE);
    terraform.apply().exits(1).reports("BUILD_FAILED");
    assert!(terraform.state(RENDERER).is_null());
}

#[test]
fn a_destroy_can_leave_the_version_or_take_its_whole_service() {
    for (option, deleted) in [
        ("noop_on_destroy", &[][..]),
        ("delete_service_on_destroy", &["services/renderer"]),
    ] {
        let stage = Stage::ours();
        let argument = format!("{option} = true");
        stage
            .terraform
            .configure(&with_argument(FLEXIBLE, &argument));
        stage.terraform.apply().succeeds();
        stage.terraform.destroy().succeeds();
        let deletes = stage.sent(Method::DELETE);
        let paths: Vec<_> = (deletes.iter())
            .map(|delete| &delete.path[delete.path.find("services/").unwrap()..])
            .collect();
        assert_eq!(paths, deleted, "with {option}");
        assert!(stage.terraform.state(RENDERER).is_null());
    }
}

#[test]
fn automatic_scaling_with_no_setting_is_no_block() {
    let Stage { mock, terraform } = Stage::ours();
    let (unscaled, _) = STANDARD.split_once("instance_class").unwrap();
    terraform.configure(&format!("{unscaled}}}\n"));
    terraform.apply().succeeds();
    let scale = |settings| {
        let patch = json!({"automaticScaling": {"standardSchedulerSettings": settings}});
        mock.edit("versions/v1", &patch).unwrap();
    };

    scale(json!({}));
    terraform.plan().succeeds();
    scale(json!({"minInstances": 4}));
    terraform.plan().exits(2).prints("min_instances");
}

#[test]
fn a_firewall_update_names_only_what_changed() {
    let stage = Stage::ours();
    stage.terraform.configure(FIREWALL);
    stage.terraform.apply().succeeds();
    stage
        .terraform
        .configure(&FIREWALL.replace("203.0.113", "192.0.2"));
    stage.terraform.converge();

    let patches = stage.sent(Method::PATCH);
    assert_eq!(patches.len(), 1);
    assert!(patches[0].path.ends_with("/ingressRules/100"));
    assert_eq!(patches[0].parameter("updateMask"), Some("sourceRange"));
}

#[test]
fn a_beta_field_is_absent_from_ga() {
    let project = Project::with_shipped("appengine");
    let has_field = |version| {
        let run = project.run(&["inspect", "--api-version", version]);
        run.succeeds().stdout.contains("instance_ip_mode")
    };
    assert!(has_field("beta"));
    assert!(!has_field("ga"));
}
