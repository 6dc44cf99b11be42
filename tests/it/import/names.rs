//! From one import to the next, a name stays with what it named.

use serde_json::json;

use super::jars::Jars;
use super::{ORCHARD, POTTERY, definition, field, imported, imported_as_sdk};
use crate::support::{Project, Run};

/// Imports a newer document, which must break nothing.
#[track_caller]
fn import_again(project: &Project, document: &str) -> Run {
    for (path, text) in project.files("api-specs") {
        project.write(&format!("before/{path}"), text);
    }
    project.write("api", document);
    let run = project.run(&["import", "api"]);
    run.succeeds();
    project.run(&["check", "--deny-warnings"]).succeeds();
    project.run(&["diff", "before", "api-specs"]).succeeds();
    run
}

#[test]
fn an_attribute_keeps_its_field_at_any_depth() {
    let document = |properties: &str| {
        let block = format!("{{properties: {{{properties}}}}}");
        Jars::with(&format!(
            "{{{properties}, lid: {block}, bins: {{additionalProperties: {block}}}}}"
        ))
        .text()
    };
    let project = imported_as_sdk(&document("maker_id: {type: string}"));
    // These come first in the document, and so would have the better claim.
    let newer = "makerId: {type: string}, maker_id: {type: string}, jarId: {type: string}, key: {type: string}";
    import_again(&project, &document(newer))
        .prints("`makerId` is named `jar_maker_id`")
        .prints("`lid.makerId` is named `lid_maker_id`")
        .prints("`bins.key` is named `bins_key`")
        .prints("`jarId` is named `jar_jar_id`");
    let jar = definition(&project, "jars/Jar");
    for path in ["maker_id", "lid.maker_id", "bins.maker_id"] {
        assert_eq!(field(&jar, path), json!({"type": "String"}), "{path}");
    }
    assert_eq!(field(&jar, "jar_id")["api_name"], "id");
    assert_eq!(field(&jar, "bins")["key_name"], "key");
    project.run(&["import", "api", "--check"]).succeeds();

    project.write("api", document("makerId: {type: string}"));
    project.run(&["import", "api"]).succeeds();
    assert_eq!(
        field(&definition(&project, "jars/Jar"), "jar_maker_id")["api_name"],
        "makerId"
    );
}

#[test]
fn an_attribute_of_a_discovery_document_keeps_its_field() {
    let project = imported(POTTERY);
    import_again(
        &project,
        &POTTERY.replacen(
            r#""chimney":"#,
            r#""kilnCount": {"type": "string"}, "chimney":"#,
            1,
        ),
    )
    .prints("`kilnCount` is named `kiln_kiln_count`");
    assert_eq!(
        field(&definition(&project, "potteryworks/Kiln"), "kiln_count")["api_name"],
        "count"
    );
}

#[test]
fn a_respelled_field_takes_over_its_attribute_and_that_is_reported() {
    let project = imported(&Jars::with("makerId: {type: string}").text());
    import_again(&project, &Jars::with("maker_id: {type: string}").text())
        .prints("`maker_id` takes over the name `maker_id` from `makerId`");
}

#[test]
fn a_renamed_placeholder_renames_nothing() {
    let project = imported(ORCHARD);
    import_again(&project, &ORCHARD.replace("{shed}", "{shedName}"))
        .prints("the parameter `shedName` is named `shed`");
}

#[test]
fn every_invented_name_is_reported() {
    let project = Project::with(&[("api", ORCHARD), ("pottery", POTTERY)]);
    (project.run(&["import", "api"]).succeeds())
        .prints("`id` is named `tree_id`")
        .prints("`@planted-at` is named `planted_at`")
        .prints("the parameter `id` is named `tree_id`");
    (project.run(&["import", "pottery"]).succeeds())
        .prints("the keys of `shelves` are named `shelves_key`")
        .prints("it is named LocationGlaze, and not Glaze");
}

#[test]
fn a_changed_title_continues_the_product() {
    for title in ["Fruit Cloud", "果樹園"] {
        let project = imported(ORCHARD);
        import_again(&project, &ORCHARD.replace("Orchard API", title))
            .reports("the name `orchard`");
        assert!(
            project
                .files("api-specs")
                .keys()
                .all(|path| path.starts_with("orchard/") || path == "definitions.schema.json")
        );
    }
}

#[test]
fn another_api_is_never_taken_for_a_newer_version() {
    let project = imported(ORCHARD);
    let before = project.files("api-specs");
    project.write(
        "api",
        ORCHARD
            .replace("Orchard API", "Grove")
            .replace("orchard.example", "grove.example"),
    );
    project
        .run(&["import", "api"])
        .exits(1)
        .reports("`orchard`")
        .reports("--name");
    assert_eq!(project.files("api-specs"), before);
    project
        .run(&["import", "api", "--name", "grove"])
        .succeeds();
    project.run(&["import", "api", "--check"]).succeeds();

    project.write(
        "api",
        Jars::with("{}")
            .text()
            .replace("jars.example", "north.orchard.example"),
    );
    project
        .run(&["import", "api"])
        .succeeds()
        .reports("jars: 1 resource");
}
