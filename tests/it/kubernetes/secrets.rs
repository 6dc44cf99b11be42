//! Write-only values.

use std::fs;

use serde_json::json;

use super::start;
use crate::support::Run;

/// The write-only values, as text and in base64.
const HIDDEN: [&str; 5] = [
    "hush-one",
    "aHVzaC1vbmU",
    "hush-two",
    "aHVzaC10d28",
    "//79/Pv6",
];

#[test]
fn a_write_only_value_is_sent_with_its_revision_and_is_in_no_plan_state_or_log() {
    let (cluster, terraform) = start();
    let log = terraform.folder().join("log");
    let terraform = terraform.env("TF_LOG", "trace").env("TF_LOG_PATH", &log);
    let apply = |word: &str, arguments: &str| {
        terraform.configure(&format!(
            r#"
            variable "word" {{ ephemeral = true }}
            variable "blob" {{ ephemeral = true }}
            resource "kubernetes_secret_v1" "it" {{
              metadata {{ name = "write-only" }}
              {arguments}
            }}"#
        ));
        let steps: [&[_]; 4] = [
            &["plan", "-out=plan"],
            &["show", "-json", "plan"],
            &["apply", "plan"],
            &["plan", "-detailed-exitcode"],
        ];
        let mut seen = String::new();
        for step in steps {
            let mut command = terraform.command(step);
            command
                .env("TF_VAR_word", word)
                .env("TF_VAR_blob", HIDDEN[4]);
            seen += &Run::of(&mut command).succeeds().to_string();
        }
        seen += &fs::read_to_string(terraform.folder().join("terraform.tfstate")).unwrap();
        seen += &String::from_utf8_lossy(&fs::read(&log).unwrap());
        assert!(
            seen.contains("/secrets got HTTP 201"),
            "the provider's log is missing"
        );
        for value in HIDDEN {
            assert!(!seen.contains(value), "{value} shows after: {arguments}");
        }
        let secret = cluster.get("/api/v1/namespaces/default/secrets/write-only");
        secret.unwrap()["data"].take()
    };
    let text = |key: &str, revision: u32| {
        format!("data_wo = {{ {key} = var.word }}\ndata_wo_revision = {revision}\n")
    };
    let binary = "binary_data_wo = { blob = var.blob }\nbinary_data_wo_revision = 1\n";
    let blob = HIDDEN[4];

    let stored = apply("unused", "data = { a = \"open\", b = \"open\" }");
    assert_eq!(stored, json!({"a": "b3Blbg==", "b": "b3Blbg=="}));
    let first = json!({"a": "aHVzaC1vbmU=", "blob": blob});
    assert_eq!(apply("hush-one", &(text("a", 1) + binary)), first);
    // An update for another reason sends no write-only value.
    let other = text("a", 1) + binary + "wait_for_service_account_token = false";
    assert_eq!(apply("hush-two", &other), first);
    let second = json!({"c": "aHVzaC10d28=", "blob": blob});
    assert_eq!(apply("hush-two", &(text("c", 2) + binary)), second);
    let mixed = apply("unused", &format!("{binary}data = {{ d = \"open\" }}"));
    assert_eq!(mixed, json!({"d": "b3Blbg==", "blob": blob}));
    let open = apply("unused", "data = {}\nbinary_data = { e = \"/w==\" }");
    assert_eq!(open, json!({"e": "/w=="}));
}

#[test]
fn a_write_only_map_is_never_applied_without_a_revision() {
    let (cluster, terraform) = start();
    for map in ["data_wo", "binary_data_wo"] {
        let configure = |revision: &str| {
            terraform.configure(&format!(
                r#"
                resource "terraform_data" "later" {{ triggers_replace = "{map}" }}
                resource "kubernetes_secret_v1" "it" {{
                  metadata {{ name = "no-revision" }}
                  {map} = {{ a = "AAEC" }}
                  {map}_revision = {revision}
                }}"#
            ));
        };
        let missing = format!("all of `{map},{map}_revision`");
        for (revision, cause) in [("null", missing.as_str()), ("0", "at least 1")] {
            configure(revision);
            terraform.plan().exits(1).reports(cause);
        }
        configure("terraform_data.later.id == \"\" ? 1 : null");
        terraform.plan().exits(2);
        terraform.apply().exits(1).reports(&missing);
        assert_eq!(
            cluster.get("/api/v1/namespaces/default/secrets/no-revision"),
            None
        );
    }
}
