use serde_json::json;

use super::Stage;

#[test]
fn the_client_config_holds_the_settings_and_the_token() {
    let stage = Stage::new();
    stage.converge(
        r#"provider "google" {
          region         = "south1"
          default_labels = { team = "a" }
        }
        data "google_client_config" "current" {}"#,
    );
    let expected = json!({
        "id": "projects/books/regions/south1/zones/north-east1-a",
        "project": "books",
        "region": "south1",
        "zone": "north-east1-a",
        "default_labels": {"team": "a"},
        "access_token": "test-token",
    });
    assert_eq!(
        stage.terraform.state("data.google_client_config.current"),
        expected
    );
}

/// The order, the escapes and the id are those of the official provider 7.33.0.
#[test]
fn the_policy_builder_merges_and_orders_as_the_official_one_does() {
    let stage = Stage::new();
    stage.converge(
        r#"data "google_iam_policy" "empty" {}
        data "google_iam_policy" "full" {
          binding {
            role    = "roles/b"
            members = ["user:q@example.com"]
            condition {
              title      = "t"
              expression = "a < b"
            }
          }
          binding {
            role    = "roles/b"
            members = ["user:z@example.com", "user:a@example.com"]
          }
          binding {
            role    = "roles/b"
            members = ["user:k@example.com"]
          }
          audit_config {
            service = "allServices"
            audit_log_configs { log_type = "ADMIN_READ" }
            audit_log_configs {
              log_type         = "DATA_READ"
              exempted_members = [for name in ["a", "b", "c", "d"] : "user:${name}@example.com"]
            }
            audit_log_configs { log_type = "DATA_WRITE" }
          }
        }"#,
    );
    let empty = stage.terraform.state("data.google_iam_policy.empty");
    assert_eq!([&empty["policy_data"], &empty["id"]], ["{}", "2745614147"]);
    let expected = concat!(
        r#"{"auditConfigs":[{"auditLogConfigs":[{"logType":"DATA_WRITE"},{"exemptedMembers":["#,
        r#""user:d@example.com","user:b@example.com","user:a@example.com","user:c@example.com"],"#,
        r#""logType":"DATA_READ"},{"logType":"ADMIN_READ"}],"service":"allServices"}],"bindings":["#,
        r#"{"members":["user:a@example.com","user:k@example.com","user:z@example.com"],"role":"roles/b"},"#,
        r#"{"condition":{"expression":"a \u003c b","title":"t"},"members":["user:q@example.com"],"role":"roles/b"}]}"#,
    );
    let full = stage.terraform.state("data.google_iam_policy.full");
    assert_eq!(full["policy_data"], expected);
}
