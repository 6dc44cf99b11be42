//! A document that cannot be imported gets a message with its place, and nothing is written.

use super::{LIBRARY, ORCHARD, POTTERY, imported};
use crate::support::{Project, Run};

#[track_caller]
fn refused(document: &str) -> Run {
    let project = Project::with(&[("api", document)]);
    let run = project.run(&["import", "api"]);
    run.exits(1).reports("nothing was written");
    assert!(!project.path("api-specs").exists());
    run
}

/// `api:12:`, for the line on which a text first stands.
fn place(document: &str, text: &str) -> String {
    format!(
        "api:{}:",
        document
            .lines()
            .position(|line| line.contains(text))
            .unwrap()
            + 1
    )
}

#[test]
fn a_document_that_is_cut_short() {
    for document in [POTTERY, LIBRARY] {
        refused(&document[..document.len() / 2]).reports("--> api:");
    }
    // YAML has no end mark, so it is the references that show what is missing.
    refused(&ORCHARD[..ORCHARD.find("components:").unwrap()]).reports("there is no `components`");
    refused("openapi: 3.0.0\ninfo: {title: Pots}\n").reports("has no `paths`");
}

#[test]
fn a_document_of_another_kind() {
    for document in [
        "",
        "[1, 2]",
        "{\"name\": \"a package\"}",
        "<html></html>",
        "asyncapi: 3.0.0",
    ] {
        refused(document).reports("api is not an API document");
    }
    refused("info: {}\nopenapi: 4.0.0\npaths: {}")
        .reports("`4.0.0` is not supported")
        .reports("api:2:");
    refused("swagger: '2.0'\npaths: [a]")
        .reports("`paths` must be a mapping")
        .reports("api:2:");
}

#[test]
fn a_dangling_reference() {
    let pottery = POTTERY.replace(r#""$ref": "Door""#, r#""$ref": "Doors""#);
    refused(&pottery)
        .reports("`Doors` refers to nothing")
        .reports(&place(&pottery, "Doors"))
        .reports("did you mean `Door`?");
    let orchard = ORCHARD.replace("schemas/NewTree", "schemas/Sapling");
    refused(&orchard)
        .reports("there is no `Sapling`")
        .reports(&place(&orchard, "Sapling"));
    let orchard = ORCHARD.replace("#/components/schemas/NewTree", "sapling.yaml");
    refused(&orchard)
        .reports("there is no file sapling.yaml")
        .reports(&place(&orchard, "sapling"));
}

#[test]
fn a_name_that_is_a_path() {
    refused(&POTTERY.replace("potteryworks", "../pottery")).reports("--name");
}

#[test]
fn a_document_with_no_resources_leaves_an_earlier_import_alone() {
    let project = imported(ORCHARD);
    let before = project.files("api-specs");
    project.write(
        "api",
        "openapi: 3.0.0\ninfo: {title: Orchard}\npaths: {/ping: {get: {}}}",
    );
    project
        .run(&["import", "api"])
        .exits(1)
        .prints("GET /ping")
        .reports("nothing was written");
    assert_eq!(project.files("api-specs"), before);
}

#[test]
fn a_missing_file_is_a_wrong_call() {
    Project::empty()
        .run(&["import", "api"])
        .exits(2)
        .reports("there is no file api");
}

#[test]
fn the_limits_hold_for_all_of_a_documents_files_together() {
    let document = "openapi: 3.0.0\npaths: {/a: {$ref: a}, /b: {$ref: b}, /c: {$ref: missing}}";
    let refusal = |a: &str, b: &str| {
        let run = Project::with(&[("api", document), ("a", a), ("b", b)]).run(&["import", "api"]);
        run.exits(1).reports("nothing was written");
        assert!(!run.stderr.contains("no file missing"), "reading went on");
        run
    };
    // The second file is refused before it is parsed.
    refusal("{}", &"[".repeat((64 << 20) - 1))
        .reports("with b, the document is larger than the limit of 64 MiB");
    let aliases = format!("- &x {}\n{}", "x".repeat(10_000), "- *x\n".repeat(4_000));
    refusal(&aliases, &aliases)
        .reports("with b, the document has aliases that expand to more than the limit of 64 MiB");
}

#[test]
fn dangling_references_are_reported_up_to_a_hundred() {
    let references = "- $ref: '#/gone'\n".repeat(1_000);
    let run = refused(&format!("openapi: 3.0.0\npaths: {{}}\ntags:\n{references}"));
    assert_eq!(run.stderr.matches("refers to nothing").count(), 100);
}

#[test]
fn a_schema_with_too_many_properties() {
    let properties =
        String::from_iter((0..=50_000).map(|number| format!("      p{number}: {{}}\n")));
    refused(&format!(
        "swagger: '2.0'\npaths: {{}}\ndefinitions:\n  Wide:\n    properties:\n{properties}"
    ))
    .reports("more than the limit of 50000 properties")
    .reports("api:6:");
}
