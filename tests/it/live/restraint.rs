//! A run asks first, and changes only what it made.

use std::fs::File;

use serde_json::json;
use tfsmith_testing::{Fault, Method};

use super::{BAKERY, Bakery, each};
use crate::support::Run;

const SHARED: &str = "
Hours:
  base_url: hours
  self_link: hours
  singleton: true
  exclude_delete: true
  update_verb: PATCH
  mock: {exists: true}
  properties: [{name: greeting}]
Receipt:
  base_url: receipts
  exclude_delete: true
  immutable: true
  properties: [{name: name, required: true}]
Copy:
  base_url: receipts/{{receipt}}/copies
  immutable: true
  parameters: [{name: receipt, url_param_only: true, required: true}]
  properties: [{name: name, required: true}]
Loaf:
  base_url: mills/{{mill_id}}/loaves
  immutable: true
  parameters: [{name: millId, type: Integer, url_param_only: true, required: true}]
  properties: [{name: name, required: true}]
Shift:
  base_url: shifts
  create_verb: PUT
  properties: [{name: name, type: Enum, enum_values: [early], required: true, immutable: true}, {name: notes}]
";

#[test]
fn nothing_is_sent_without_an_endpoint_and_a_yes() {
    let bakery = Bakery::new(BAKERY);
    Run::of(bakery.command(&["--yes"]).env_remove("BAKERY_ENDPOINT"))
        .exits(2)
        .reports("set BAKERY_ENDPOINT");
    bakery
        .run(&["--resource=bakery_trey"])
        .exits(2)
        .reports("the nearest is `bakery_tray`");
    for answer in ["", "no\n"] {
        bakery.project.write("answer", answer);
        let input = File::open(bakery.project.path("answer")).unwrap();
        Run::of(bakery.command(&["--resource=Tray"]).stdin(input))
            .exits(1)
            .reports(&format!(
                "At {}",
                bakery.mock.endpoint("bakery").trim_end_matches('/')
            ))
            .reports("  bakery_tray\n  bakery_oven (as others need it)\n")
            .reports("nothing was sent");
    }
    assert_eq!(bakery.mock.requests().len(), 0);
}

#[test]
fn other_objects_stay_as_they_are() {
    let bakery = Bakery::new(&format!("{BAKERY}{SHARED}"));
    bakery.post("ovens", json!({"name": "the old one"}));
    bakery.write(
        "PUT",
        "shifts/early",
        json!({"name": "early", "notes": "theirs"}),
    );
    bakery.write("PATCH", "hours", json!({"greeting": "Good morning"}));
    let (before, earlier) = (bakery.mock.objects(), bakery.mock.requests().len());

    let run = bakery.run(&[]);
    let results = json!({
        "bakery_copy": "skipped",
        "bakery_hours": "skipped",
        "bakery_loaf": "skipped",
        "bakery_order": "passed",
        "bakery_oven": "passed",
        "bakery_receipt": "skipped",
        "bakery_shift": "failed",
        "bakery_tray": "passed",
    });
    assert_eq!(each(run.exits(1), "result"), results, "{run}");
    let reasons = each(&run, "reason");
    assert_eq!(
        reasons["bakery_copy"],
        "`receipt` needs an object of bakery_receipt, which is skipped"
    );
    assert!(
        reasons["bakery_shift"].as_str().unwrap().contains("exists"),
        "{run}"
    );
    assert_eq!(
        each(&run, "untested")["bakery_order"],
        json!(["customer_id"])
    );
    assert_eq!(bakery.mock.objects(), before);
    for request in bakery.mock.requests()[earlier..]
        .iter()
        .filter(|own| own.method != Method::GET)
    {
        assert!(
            !before.keys().any(|path| request.path.contains(path)),
            "{request}"
        );
        let is_named = request.body["name"]
            .as_str()
            .is_some_and(|own| own.starts_with("tfsmith"));
        assert!(request.method != Method::POST || is_named, "{request}");
    }

    let earlier = bakery.mock.requests().len();
    let run = bakery.run(&["--resource=Hours"]);
    assert_eq!(
        each(run.succeeds(), "result"),
        json!({"bakery_hours": "passed"})
    );
    assert!(
        bakery.mock.requests()[earlier..]
            .iter()
            .any(|own| own.body.to_string().contains("tfsmith-"))
    );
    assert_eq!(bakery.mock.objects(), before);

    let run = bakery.run(&["--resource=Receipt"]);
    assert_eq!(
        run.succeeds().json()["left"][0]["reason"],
        "the API cannot delete it"
    );
    assert_eq!(bakery.mock.objects().len(), before.len() + 1);
    assert!(!bakery.has_journal());
}

#[test]
fn a_run_ends_once_the_api_refuses_its_credentials() {
    let many = (0..20).map(|number| format!("Bin{number}: {{base_url: bins{number}, properties: [{{name: name, required: true}}]}}\n"));
    let bakery = Bakery::new(&String::from_iter(many));
    for method in [Method::GET, Method::POST] {
        (bakery.mock).inject(Fault::status(method, "bins", 401, "who are you?").times(u32::MAX));
    }
    let run = Run::of(&mut bakery.command(&["--yes"]));
    run.exits(1)
        .prints("product:\n              authentication:")
        .prints("the run ended before its test did")
        .prints("; 0 objects left");
}

#[test]
fn a_wrong_url_that_leads_to_anothers_object_changes_nothing_of_it() {
    let bakery = Bakery::new(BAKERY);
    bakery.post("ovens", json!({"name": "the old one"}));
    let before = bakery.mock.objects();
    let id = before.values().next().unwrap()["id"].as_str().unwrap();
    let wrong = json!({"resources": {"Oven": {"self_link": format!("ovens/{id}?for={{{{id}}}}"), "id_format": "{{id}}", "import_format": ["{{id}}"]}}});
    (bakery.project).write("overrides/bakery/terraform.yaml", wrong.to_string());

    let run = bakery.run(&["--resource=Oven"]);
    let reason = &each(run.exits(1), "reason")["bakery_oven"];
    assert!(
        reason
            .as_str()
            .unwrap()
            .contains("which the run did not make"),
        "{run}"
    );
    assert_eq!(run.json()["left"][0]["name"], "bakery_oven", "{run}");
    let is_harmless = |method: &Method| [Method::GET, Method::POST].contains(method);
    assert!(
        bakery
            .mock
            .requests()
            .iter()
            .all(|own| is_harmless(&own.method))
    );

    bakery.project.write("overrides/bakery/terraform.yaml", "");
    (bakery.run(&["--resource=Oven"]).succeeds()).reports("Destroyed bakery_oven");
    assert_eq!(bakery.mock.objects(), before);
}
