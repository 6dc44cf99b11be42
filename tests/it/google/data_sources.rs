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
    assert_eq!(stage.terraform.state("data.google_client_config.current"), expected);
}
