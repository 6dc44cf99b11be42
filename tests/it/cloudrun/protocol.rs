//! Provider binaries under the protocol's client, with no Terraform.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use serde_json::json;
use tempfile::TempDir;
use tfsmith_plugin::{Attribute, Block, Instance, Value};
use tfsmith_protocol::{
    Apply, Client, Configure, Nesting, Outcome, Plan, Provider, Severity, Subject, Validate,
};
use tfsmith_testing::{Api, Driver, Mock};

use crate::support::{Program, Run, Stage};

const SERVICE: &str = "google_cloud_run_service";

/// The part of a service that is sampled. All else comes from the schema that a binary publishes.
const SAMPLED: Block = &[
    Attribute::string("name").required().force_new(),
    Attribute::string("location").required().force_new(),
    Attribute::block("template", &[Attribute::block("spec", SPEC)]),
];
const SPEC: Block = &[
    Attribute::int("timeout_seconds"),
    Attribute::block_list("containers", &[Attribute::string("image").required()]),
];

/// A provider that has no credentials, and whose proxy is a closed loopback port.
struct Launched {
    client: Client,
    home: TempDir,
}

impl Launched {
    fn new(binary: &Path) -> Self {
        let home = TempDir::new().unwrap();
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", r#"echo $$ > "$HOME/id"; exec "$0""#])
            .arg(binary)
            .env_clear()
            .env("HOME", home.path())
            .env("HTTPS_PROXY", "http://127.0.0.1:1")
            .env("NO_PROXY", "127.0.0.1,localhost");
        let client = Client::launch(command, io::sink()).unwrap();
        Self { client, home }
    }

    fn official() -> Self {
        Self::new(&Program::OFFICIAL_GOOGLE_PROVIDER.path())
    }
}

fn signal(home: &TempDir, signal: &str) -> Run {
    let id = fs::read_to_string(home.path().join("id")).unwrap();
    Run::of(Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]))
}

fn live_a_whole_life(provider: &dyn Provider) {
    let [api, cases] = ["api.json", "cases.json"].map(|file| Stage::test_data("cloudrun", file));
    let driver = Driver::new(&api, &cases).unwrap();
    driver.lifecycle(provider, SERVICE, SAMPLED).unwrap();
}

#[test]
fn the_driver_takes_our_binary_through_a_whole_life() {
    live_a_whole_life(&Launched::new(Stage::our_provider()).client);
}

#[test]
fn the_driver_takes_the_official_binary_through_a_whole_life() {
    live_a_whole_life(&Launched::official().client);
}

#[test]
fn the_official_binary_publishes_validates_and_plans() {
    let launched = Launched::official();
    let provider: &dyn Provider = &launched.client;
    let block = |subject| {
        provider
            .schema(subject)
            .into_result()
            .unwrap()
            .unwrap()
            .block
    };

    let metadata = provider.metadata().into_result().unwrap();
    assert!(metadata.resources.len() > 1000);
    for name in &metadata.resources {
        assert!(!block(Subject::Resource(name)).attributes.is_empty());
    }
    let service = block(Subject::Resource(SERVICE));
    let template = service.blocks.iter().find(|own| own.name == "template");
    let template = template.unwrap();
    assert_eq!((template.nesting, template.max_items), (Nesting::List, 1));

    let traffic = json!([{"percent": 100, "latest_revision": true}]);
    let mut config = json!({"name": "web", "location": "us-east1", "traffic": traffic}).into();
    service.complete(&mut config);
    let validate = |config: &Value| {
        provider.validate_resource(Validate {
            type_name: SERVICE,
            config,
            write_only_allowed: true,
        })
    };
    assert_eq!(validate(&config), Outcome::default());
    let mut nameless = config.clone();
    nameless.put("name", Value::Null);
    let refusal = &validate(&nameless).diagnostics[0];
    assert_eq!(refusal.severity, Severity::Error);
    assert_eq!(refusal.path.to_string(), "name");

    let api = Api::from_json(&Stage::test_data("cloudrun", "api.json")).unwrap();
    let mock = Mock::start(api).unwrap();
    let mut settings = json!(mock.settings()["google"]).into();
    block(Subject::Settings).complete(&mut settings);
    let configured = provider.configure(Configure {
        fallback_settings: &Value::Null,
        config: &settings,
        terraform_version: "1.12.0",
    });
    configured.into_result().unwrap();
    let planned = provider.plan_resource(Plan {
        type_name: SERVICE,
        prior: &Instance::default(),
        config: &config,
        proposed: &|| Ok(config.clone()),
        meta: &Value::Null,
    });
    let planned = planned.into_result().unwrap();
    assert!(planned.legacy_type_system);
    let state = &planned.instance.state;
    assert_eq!(state.at("traffic.0.percent"), &Value::Int(100));
    assert_eq!(state.at("project"), settings.at("project"));
    assert_eq!(state.at("status"), &Value::Unknown);
}

#[test]
fn a_binary_ends_with_its_client() {
    for launched in [Launched::new(Stage::our_provider()), Launched::official()] {
        signal(&launched.home, "0").succeeds();
        drop(launched.client);
        signal(&launched.home, "0").exits(1);
    }
}

#[test]
fn an_apply_in_a_binary_that_died_says_so_and_keeps_the_state() {
    let launched = Launched::new(Stage::our_provider());
    signal(&launched.home, "KILL").succeeds();
    let prior = Value::map([("id", "web".into())]);
    let outcome = launched.client.apply_resource(Apply {
        type_name: SERVICE,
        prior: &prior,
        planned: &Instance::default(),
        config: &Value::Null,
        meta: &Value::Null,
    });
    assert_eq!(outcome.value.instance.state, prior);
    let error = outcome.into_result().unwrap_err().to_string();
    assert!(error.contains("died (signal: 9"), "{error}");
}
