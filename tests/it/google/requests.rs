//! Headers, retries and operations.

use tfsmith_testing::{Fault, Method};

use super::Stage;

const SHELF: &str = r#"
resource "google_library_shelf" "top" {
  name    = "top"
  project = "annex"
}
"#;

fn billed(stage: &Stage, settings: &str) -> Vec<Option<String>> {
    let earlier = stage.mock.requests().len();
    stage.converge(&format!("provider \"google\" {{\n{settings}\n}}{SHELF}"));
    let requests = stage.mock.requests().into_iter().skip(earlier);
    let mut billed: Vec<_> = requests
        .map(|sent| {
            Some(
                sent.headers
                    .get("x-goog-user-project")?
                    .to_str()
                    .ok()?
                    .to_owned(),
            )
        })
        .collect();
    billed.dedup();
    billed
}

#[test]
fn the_override_bills_the_resources_project_or_the_billing_project() {
    let stage = Stage::new();
    let (overridden, payer) = (
        "user_project_override = true\n",
        "billing_project = \"payer\"\n",
    );
    assert_eq!(billed(&stage, overridden), [Some("annex".to_owned())]);
    assert_eq!(
        billed(&stage, &[overridden, payer].concat()),
        [Some("payer".to_owned())]
    );
    assert_eq!(billed(&stage, payer), [None]);
}

#[test]
fn every_request_has_the_token_the_reason_and_the_module() {
    let stage = Stage::with_variables(&[("CLOUDSDK_CORE_REQUEST_REASON", "ticket 7")]);
    stage.mock.set_lag(2);
    let meta = "terraform {\n provider_meta \"google\" { module_name = \"shelving/v2\" }\n}";
    stage.terraform.write("meta.tf", meta);
    stage.converge(SHELF);
    let requests = stage.mock.requests();
    let create = "/projects/annex/locations/north-east1/shelves";
    assert!(requests[0].path.ends_with(create), "{}", requests[0]);
    assert!(
        requests
            .iter()
            .filter(|sent| sent.path.contains("/operations/"))
            .count()
            >= 2
    );
    for sent in requests {
        assert_eq!(sent.headers["authorization"], "Bearer test-token");
        assert_eq!(sent.headers["x-goog-request-reason"], "ticket 7");
        assert!(
            sent.headers["user-agent"]
                .to_str()
                .unwrap()
                .ends_with(" shelving/v2")
        );
        assert_eq!(sent.parameter("alt"), Some("json"));
    }
}

#[test]
fn a_quota_that_refills_is_waited_for_and_a_denial_is_not() {
    let stage = Stage::new();
    let quota = "Quota exceeded for quota metric 'Writes' and limit 'Writes per minute' of service 'library.example'";
    stage
        .mock
        .inject(Fault::status(Method::POST, "shelves", 403, quota));
    stage.converge(SHELF);

    stage.mock.inject(Fault::status(
        Method::DELETE,
        "shelves",
        403,
        "Permission denied",
    ));
    stage
        .terraform
        .destroy()
        .exits(1)
        .reports("Permission denied");
}

#[test]
fn a_failed_operation_gives_its_message_and_one_that_is_not_found_at_first_passes() {
    let stage = Stage::new();
    stage.terraform.configure(SHELF);
    stage
        .mock
        .inject(Fault::operation(Method::POST, "shelves", "termites"));
    stage.terraform.apply().exits(1).reports("termites");
    assert!(stage.terraform.state("google_library_shelf.top").is_null());

    stage.mock.set_lag(1);
    stage
        .mock
        .inject(Fault::status(Method::GET, "/operations/", 404, "not yet").times(2));
    stage.terraform.converge();
}

#[test]
fn a_setting_with_no_effect_loads_with_a_warning() {
    let stage = Stage::with_variables(&[("GOOGLE_API_USE_CLIENT_CERTIFICATE", "true")]);
    let provider = "provider \"google\" {\n batching {\n send_after = \"3s\"\n }\n}";
    stage.terraform.configure(&format!("{provider}{SHELF}"));
    stage
        .terraform
        .plan()
        .exits(2)
        .prints("GOOGLE_API_USE_CLIENT_CERTIFICATE has no effect");
}

#[test]
fn a_missing_project_is_named() {
    let stage = Stage::with_variables(&[("GOOGLE_PROJECT", "")]);
    stage
        .terraform
        .configure(r#"resource "google_library_shelf" "top" { name = "top" }"#);
    stage
        .terraform
        .apply()
        .exits(1)
        .reports("project is not set");
    assert!(stage.mock.requests().is_empty());
}
