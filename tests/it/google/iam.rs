use serde_json::{Value, json};
use tfsmith_testing::{Fault, Method};

use super::Stage;

const SHELF: &str = "projects/books/locations/north-east1/shelves/top";

const JANE: &str = r#"
resource "google_library_shelf_iam_member" "jane" {
  shelf  = "top"
  role   = "roles/reader"
  member = "user:Jane@example.com"
}
"#;

const CONDITIONAL: &str = r#"
resource "google_library_shelf_iam_member" "timed" {
  shelf  = "top"
  role   = "roles/reader"
  member = "user:jane@example.com"
  condition {
    title      = "until 2030"
    expression = "request.time < timestamp('2030-01-01T00:00:00Z')"
  }
}
resource "google_library_shelf_iam_binding" "weekdays" {
  shelf   = "books/north-east1/top"
  role    = "roles/reader"
  members = ["group:staff@example.com"]
  condition {
    title       = "weekdays"
    description = "Not on Sundays."
    expression  = "request.time.getDayOfWeek() > 0"
  }
}
"#;

impl Stage {
    /// The bindings of the last policy that the API accepted.
    pub(super) fn bindings(&self) -> Value {
        let mut requests = self.mock.requests().into_iter();
        let write =
            requests.rfind(|sent| sent.path.ends_with(":setIamPolicy") && sent.status == 200);
        write.unwrap().body["policy"]["bindings"].take()
    }

    pub(super) fn statuses_of_writes(&self) -> Vec<u16> {
        let requests = self.mock.requests().into_iter();
        let writes = requests.filter(|sent| sent.method == Method::POST);
        writes.map(|sent| sent.status).collect()
    }
}

#[test]
fn thirty_members_applied_at_once_lose_none() {
    let stage = Stage::new();
    stage.terraform.configure(
        r#"resource "google_library_shelf_iam_member" "all" {
          count  = 30
          shelf  = count.index % 2 == 0 ? "top" : "books/north-east1/top"
          role   = "roles/reader"
          member = "user:reader${count.index}@example.com"
        }"#,
    );
    let at_once = |command| {
        stage
            .terraform
            .run(&[command, "-auto-approve", "-parallelism=30"])
    };

    at_once("apply").succeeds();
    assert_eq!(stage.bindings()[0]["members"].as_array().unwrap().len(), 30);
    assert_eq!(stage.statuses_of_writes(), [200; 30]);

    at_once("destroy").succeeds();
    assert_eq!(stage.bindings(), Value::Null);
}

#[test]
fn conditions_keep_grants_of_one_role_apart() {
    let stage = Stage::new();
    stage.converge(&format!("{JANE}{CONDITIONAL}"));
    let bindings = stage.bindings();
    let titles = bindings.as_array().unwrap().iter();
    let mut titles: Vec<_> = titles
        .map(|binding| binding["condition"]["title"].as_str())
        .collect();
    titles.sort();
    assert_eq!(titles, [None, Some("until 2030"), Some("weekdays")]);
    for read in stage
        .mock
        .requests()
        .iter()
        .filter(|sent| sent.method == Method::GET)
    {
        assert_eq!(read.parameter("options.requestedPolicyVersion"), Some("3"));
    }

    stage.converge(JANE);
    let plain = json!([{"role": "roles/reader", "members": ["user:jane@example.com"]}]);
    assert_eq!(stage.bindings(), plain);
}

#[test]
fn an_import_finds_a_condition_by_its_title() {
    let stage = Stage::new();
    stage.converge(CONDITIONAL);
    let terraform = &stage.terraform;
    for (address, id) in [
        (
            "google_library_shelf_iam_member.timed",
            "top roles/reader user:jane@example.com until 2030",
        ),
        (
            "google_library_shelf_iam_binding.weekdays",
            "books/north-east1/top roles/reader weekdays",
        ),
    ] {
        let applied = terraform.state(address);
        terraform.run(&["state", "rm", address]).succeeds();
        terraform
            .run(&["import", address, "top"])
            .exits(1)
            .reports("the id must be");
        terraform
            .run(&["import", address, &format!("{id}?")])
            .exits(1)
            .reports("titled");
        terraform.run(&["import", address, id]).succeeds();
        assert_eq!(terraform.state(address)["id"], applied["id"]);
    }
    terraform.plan().succeeds();
}

#[test]
fn another_form_of_the_name_is_no_change_and_another_object_is() {
    let stage = Stage::new();
    stage.converge(JANE);
    for (name, status) in [
        (SHELF, 0),
        ("north-east1/top", 0),
        ("south1/top", 2),
        ("bottom", 2),
    ] {
        stage.terraform.configure(&JANE.replace("top", name));
        stage.terraform.plan().exits(status);
    }
}

#[test]
fn a_concurrent_change_starts_the_edit_again_from_a_read() {
    let stage = Stage::new();
    let conflict = Fault::status(
        Method::POST,
        ":setIamPolicy",
        409,
        "concurrent policy changes",
    );
    stage.mock.inject(conflict.times(2));
    stage.converge(JANE);
    let requests = stage.mock.requests();
    let methods: Vec<_> = requests.iter().map(|sent| sent.method.as_str()).collect();
    assert_eq!(methods[..6], ["GET", "POST"].repeat(3));
    assert_eq!(stage.statuses_of_writes(), [409, 409, 200]);
}

#[test]
fn a_grant_on_an_object_that_is_gone_leaves_the_state() {
    let stage = Stage::new();
    stage.converge(JANE);
    stage.mock.inject(Fault::status(
        Method::GET,
        ":getIamPolicy",
        404,
        "no such shelf",
    ));
    stage.terraform.plan().exits(2).prints("will be created");
}

#[test]
fn a_whole_policy_is_written_read_back_and_emptied() {
    let stage = Stage::new();
    let configuration = |members: &str| {
        format!(
            r#"resource "google_library_shelf_iam_policy" "all" {{
              shelf       = "top"
              policy_data = jsonencode({{ bindings = [{{ role = "roles/reader", members = {members} }}] }})
            }}
            data "google_library_shelf_iam_policy" "read" {{
              shelf      = "top"
              depends_on = [google_library_shelf_iam_policy.all]
            }}"#
        )
    };
    stage.converge(&configuration(r#"["allUsers", "user:a@example.com"]"#));
    let read = stage
        .terraform
        .state("data.google_library_shelf_iam_policy.read");
    let policy_data =
        r#"{"bindings":[{"members":["allUsers","user:a@example.com"],"role":"roles/reader"}]}"#;
    assert_eq!([&read["id"], &read["policy_data"]], [SHELF, policy_data]);

    stage
        .terraform
        .configure(&configuration(r#"["user:A@example.com", "allUsers"]"#));
    stage.terraform.plan().succeeds();
    stage
        .terraform
        .configure(&configuration(r#"["a@example.com"]"#));
    stage
        .terraform
        .plan()
        .exits(1)
        .reports("is not an IAM principal");

    stage.converge("");
    assert_eq!(stage.bindings(), Value::Null);
}
