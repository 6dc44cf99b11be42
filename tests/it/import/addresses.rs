//! Each request says which object is meant, by the object's own id.

use serde_json::{Value, json};

use super::jars::{Jars, body, object};
use super::{CELLAR, assert_fields, definition, imported, imported_as_sdk, yaml};
use crate::support::Project;

#[test]
fn an_id_in_the_query_comes_from_the_reply_and_goes_into_the_update() {
    let cask = definition(&imported_as_sdk(CELLAR), "cellar/Cask");
    assert_fields(
        &cask,
        "cask_id: {api_name: id, type: Integer, output: true, sent_in_update: true}",
    );
    assert_eq!(
        ["self_link", "update_url", "delete_url", "id_format"].map(|key| &cask[key]),
        [
            "casks?cask_id={{cask_id}}",
            "casks",
            "casks?id={{cask_id}}",
            "casks/{{cask_id}}"
        ]
    );
    assert_eq!(cask["parameters"], Value::Null);
}

#[test]
fn an_update_of_the_collection_carries_the_id() {
    let project = imported_as_sdk(CELLAR);
    let rack = definition(&project, "cellar/Rack");
    assert_fields(
        &rack,
        "name: {type: String, required: true, immutable: true, sent_in_update: true}",
    );
    assert_eq!(
        [&rack["self_link"], &rack["delete_url"]],
        [&json!("racks?name={{name}}"), &Value::Null]
    );
    assert_fields(
        &definition(&project, "cellar/Bottle"),
        "bottle_id: {api_name: id, type: String, output: true, sent_in_update: true}",
    );
}

#[test]
fn a_listed_object_is_deleted_by_its_id_and_searched_for_from_the_first_page() {
    let cork = definition(&imported_as_sdk(CELLAR), "cellar/Cork");
    assert_eq!(cork["self_link"], "corks?id={{cork_id}}");
    assert_eq!(
        cork["list"],
        yaml("{url: 'corks?page=1', paging: {type: page, parameter: page, first: 1}}")
    );
}

#[test]
fn an_update_gets_the_id_under_its_own_name_for_it() {
    let project = imported_as_sdk(&CELLAR.replace(
        "required: [id], properties: {id: ",
        "required: [caskId], properties: {caskId: ",
    ));
    let cask = definition(&project, "cellar/Cask");
    assert_eq!(cask["update_verb"], "PATCH");
    assert_eq!(
        cask["update_body"],
        json!({"$fields": true, "caskId": "{{cask_id}}"})
    );
    project.run(&["check", "--deny-warnings"]).succeeds();
    project.run(&["test"]).succeeds().prints("cask");
}

#[test]
fn an_update_that_cannot_name_its_object_is_not_used() {
    let cellar = CELLAR.replace(
        "required: [id], properties: {id: {type: integer}, ",
        "properties: {",
    );
    let project = imported(&cellar);
    (project.run(&["import", "api"])).prints("each change replaces it");
    let cask = definition(&project, "cellar/Cask");
    assert_eq!(
        [&cask["immutable"], &cask["update_verb"]],
        [&json!(true), &Value::Null]
    );
}

#[test]
fn an_id_that_is_not_learned_or_not_sent_makes_no_resource() {
    for (old, new, reason) in [
        (
            "responses: {201: {$ref: '#/components/responses/Cask'}}",
            "responses: {}",
            "the reply to a create does not hold it",
        ),
        (
            "[{name: id, in: query, schema: {type: integer}}]",
            "[]",
            "do not both take `id`",
        ),
    ] {
        let project = Project::with(&[("api", &CELLAR.replace(old, new))]);
        project.run(&["import", "api"]).succeeds().prints(reason);
        assert!(!project.path("api-specs/cellar/Cask.yaml").exists());
    }
}

#[test]
fn an_override_cannot_keep_the_id_out_of_the_update() {
    let project = imported(CELLAR);
    project.write(
        "overrides/cellar/terraform.yaml",
        "resources: {Cask: {update_sends: changed}}",
    );
    project
        .run(&["check"])
        .exits(1)
        .reports("which is `sent_in_update`");
}

#[test]
fn a_delete_of_a_whole_collection_is_no_resource() {
    let page = json!({"properties": {"results": {"type": "array", "items": object("{}")}}});
    let jars = (Jars::with("label: {type: string}").set("/paths/~1jars~1{id}", json!({})))
        .set(
            "/paths/~1jars/get",
            json!({"responses": {"200": body(&page)}}),
        )
        .set("/paths/~1jars/delete", json!({}));
    let project = Project::with(&[("api", &jars.text())]);
    project
        .run(&["import", "api"])
        .succeeds()
        .prints("could empty the collection")
        .reports("0 resources");
}
