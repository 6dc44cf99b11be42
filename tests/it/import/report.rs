//! What an import says of its guesses.

use serde_json::Value;

use super::{MARINA, imported};
use crate::support::Project;

fn report(project: &Project) -> Value {
    let run = project.run(&["import", "api", "--format=json"]);
    run.succeeds().json()
}

#[test]
fn actions_are_no_resources() {
    let report = report(&Project::with(&[("api", MARINA)]));
    for (operation, reason) in [
        (
            "POST /boats/{id}/inspections",
            "it starts a job, and so is an action",
        ),
        ("POST /boats/{id}/launch", "looks like an action"),
        ("POST /harbour/lookup", "looks like an action"),
        ("PUT /harbour/rotate-key", "it is an action"),
    ] {
        let mut left_out = report["left_out"].as_array().unwrap().iter();
        let found = left_out.find(|own| own["operation"] == operation);
        assert!(
            found.is_some_and(|own| own["reason"].to_string().contains(reason)),
            "{operation}: {found:?}"
        );
    }
}

#[test]
fn it_names_what_replaces_and_warns_of_a_missing_update() {
    (Project::with(&[("api", MARINA)]).run(&["import", "api"]).succeeds())
        .prints("a change replaces it, as the update does not take it: `hull`, `owner`")
        .prints("guess: `POST /boats/{id}/resize` updates `length`, with `gently: false`")
        .prints("Anchor has no update, and these writes on its paths are unused: `POST /anchors/{id}/engrave`");
}

#[test]
fn each_override_that_it_prints_can_be_pasted() {
    let project = imported(MARINA);
    let report = report(&project);
    // Words in capitals stand for what only the user knows.
    let is_whole = |text: &&str| {
        !["TYPE", "URL", "FIELD", "KEY"]
            .iter()
            .any(|word| text.contains(word))
    };
    let mut tried = 0;
    for resource in report["resources"].as_array().unwrap() {
        let remarks = ["guesses", "replaces"]
            .into_iter()
            .flat_map(|key| resource[key].as_array().unwrap());
        for keys in remarks
            .filter_map(|own| own["override"].as_str())
            .filter(is_whole)
        {
            let text = format!("resources: {{{}: {{{keys}}}}}", resource["name"]);
            project.write("overrides/marina/terraform.yaml", &text);
            let check = project.run(&["check"]);
            assert!(!check.stderr.contains("error"), "{text}: {check}");
            tried += 1;
        }
    }
    assert!(tried > 15, "{tried}");
}

#[test]
fn names_say_what_a_type_belongs_to() {
    let paths = [
        ("/sys/auth", "Auth"),
        ("/add-ons/saas", "AddOnSaas"),
        ("/nfs", "Nfs"),
        ("/incidents/types", "IncidentType"),
        ("/agentPools/{pool}/updates", "AgentPoolUpdate"),
        ("/v3/nfs", "NfsV3"),
    ];
    let jars = super::jars::Jars::with("label: {type: string}");
    let mut document = jars.0.clone();
    for (path, _) in paths {
        document["paths"][path] = jars.0["paths"]["/jars"].clone();
        document["paths"][format!("{path}/{{id}}")] = jars.0["paths"]["/jars/{id}"].clone();
    }
    let project = imported(&document.to_string());
    let files = project.files("api-specs/jars");
    for (path, name) in paths {
        assert!(
            files.contains_key(&format!("{name}.yaml")),
            "{path}: {:?}",
            files.keys()
        );
    }
}
