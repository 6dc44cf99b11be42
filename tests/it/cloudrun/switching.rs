//! What must not change for a user who comes from the official provider. Each test runs both.

use serde_json::json;
use tfsmith_testing::Method;

use super::{mapping, service};
use crate::support::Stage;

#[test]
fn variables_are_sent_in_the_official_order() {
    let variables = r#"
        image = "web:1"
        dynamic "env" {
          for_each = { USER = "shop", PORT_NAME = "http", URL = "$(USER)@db", DEBUG = "", TIER = "gold" }
          content {
            name  = env.key
            value = env.value
          }
        }
    "#;
    let configuration = service("web:1", "").replace(r#"image = "web:1""#, variables);
    let [official, ours] = [Stage::official(), Stage::ours()].map(|stage| {
        for image in ["web:1", "web:2"] {
            stage
                .terraform
                .configure(&configuration.replace("web:1", image));
            stage.terraform.apply().succeeds();
        }
        [Method::POST, Method::PUT].map(|method| {
            let body = &stage.sent(method)[0].body;
            let variables = body["spec"]["template"]["spec"]["containers"][0]["env"].as_array();
            let names = variables
                .unwrap()
                .iter()
                .map(|variable| variable["name"].as_str().unwrap());
            names.collect::<Vec<_>>().join(" ")
        })
    });
    assert_eq!(official, ["USER URL PORT_NAME TIER DEBUG"; 2]);
    assert_eq!(ours, official);
}

#[test]
fn a_mapping_that_lost_the_attribution_label_is_kept() {
    for stage in [Stage::official(), Stage::ours()] {
        stage.terraform.configure(&mapping("\"web\""));
        stage.terraform.apply().succeeds();
        let lost =
            json!({"metadata": {"labels": {"goog-terraform-provisioned": null, "other": "1"}}});
        stage
            .mock
            .edit("domainmappings/www.example.com", &lost)
            .unwrap();

        stage
            .terraform
            .plan()
            .exits(2)
            .prints("0 to add, 1 to change, 0 to destroy");
        stage.terraform.converge();
        assert!(stage.sent(Method::DELETE).is_empty());
    }
}
