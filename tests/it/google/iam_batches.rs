//! A parent that is described as a project is: verbatim, batched and audited.

use serde_json::{Value, json};
use tfsmith_testing::{Fault, Method};

use super::Stage;

pub(super) const ROOM: &str = "\
name: Room
exclude_resource: true
iam_policy:
  base_url: rooms/{{room}}
  method_name_separator: ':'
  verbatim: true
  name_format: ['rooms/{{room}}', '{{room}}']
  audit_configs: true
  batched: true
";

const MEMBERS: &str = r#"
resource "google_library_room_iam_member" "all" {
  count  = 20
  room   = count.index % 2 == 0 ? "east" : "rooms/east"
  role   = "roles/reader"
  member = "user:reader${count.index}@example.com"
}
"#;

const AUDIT: &str = r#"
resource "google_library_room_iam_audit_config" "all" {
  room    = "east"
  service = "allServices"
  audit_log_config { log_type = "DATA_READ" }
}
"#;

const APPLY: [&str; 3] = ["apply", "-auto-approve", "-parallelism=30"];
const UNBATCHED: &str = "provider \"google\" {\n batching { enable_batching = false }\n}";

fn member_count(stage: &Stage) -> usize {
    stage.bindings()[0]["members"].as_array().unwrap().len()
}

fn audit_configs(stage: &Stage) -> Value {
    let mut requests = stage.mock.requests().into_iter();
    let write = requests.rfind(|sent| sent.method == Method::POST);
    write.unwrap().body["policy"]["auditConfigs"].take()
}

#[test]
fn members_and_an_audit_config_share_writes_and_lose_nothing() {
    let stage = Stage::new();
    stage.terraform.configure(&format!("{MEMBERS}{AUDIT}"));
    stage.terraform.run(&APPLY).succeeds();
    assert!(stage.statuses_of_writes().len() <= 3);
    assert_eq!(member_count(&stage), 20);
    let logs = json!([{"service": "allServices", "auditLogConfigs": [{"logType": "DATA_READ"}]}]);
    assert_eq!(audit_configs(&stage), logs);
    stage.terraform.plan().succeeds();

    stage.terraform.configure(AUDIT);
    stage.terraform.run(&APPLY).succeeds();
    assert_eq!(
        (stage.bindings(), audit_configs(&stage)),
        (Value::Null, logs)
    );
}

#[test]
fn without_batching_each_member_has_its_write() {
    let stage = Stage::new();
    stage.terraform.configure(&format!("{UNBATCHED}{MEMBERS}"));
    stage.terraform.run(&APPLY).succeeds();
    assert_eq!(stage.statuses_of_writes(), [200; 20]);
    assert_eq!(member_count(&stage), 20);
}

#[test]
fn a_member_that_is_refused_fails_no_other() {
    let stage = Stage::new();
    // The batch, and then the first member that tries alone.
    let refusal = Fault::status(Method::POST, ":setIamPolicy", 400, "no such user");
    stage.mock.inject(refusal.times(2));
    stage.terraform.configure(MEMBERS);
    stage.terraform.run(&APPLY).exits(1).reports("no such user");
    assert_eq!(member_count(&stage), 19);
    stage.terraform.plan().exits(2).prints("1 to add");
}

#[test]
fn a_write_waits_until_a_new_service_account_is_known() {
    let stage = Stage::new();
    let message = "Service account ci@books.iam.gserviceaccount.com does not exist.";
    let unknown = Fault::status(Method::POST, ":setIamPolicy", 400, message);
    stage.mock.inject(unknown.times(2));
    stage.converge(&format!("{UNBATCHED}{}", MEMBERS.replace("20", "1")));
    assert_eq!(stage.statuses_of_writes(), [400, 400, 200]);
}
