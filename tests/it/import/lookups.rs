//! The data sources that an import gives.

use super::layouts::assert_keys;
use super::{MARINA, imported};
use crate::support::Project;

#[test]
fn a_list_has_its_pages_and_filters_and_finds_one_object_by_its_name() {
    let expected = "
        data_source: {by: [name]}
        list_data_source:
          plural: boats
          items: boats
          paging: {type: page, parameter: page, first: 1}
          filters:
            - {name: name, type: String}
            - {name: boat_id, api_name: id, type: Array, item_type: {type: String}}
          joined: [boat_id]";
    assert_keys(&imported(MARINA), "Boat", expected);
}

#[test]
fn a_list_may_lie_behind_a_post_or_hold_names_alone() {
    let project = imported(MARINA);
    let ropes = "
        list_data_source:
          {plural: ropes, url: ropes/search, verb: POST, paging: {type: offset, parameter: offset}, pages_in_body: true,
           filters: [{name: name, type: String}]}";
    assert_keys(&project, "Rope", ropes);
    let charters = "list_data_source: {plural: charters, url: 'charters/?list=true', items: keys, item: '{{name}}', omit: [days]}";
    assert_keys(&project, "Charter", charters);
}

#[test]
fn what_nothing_creates_has_data_sources_alone() {
    let project = imported(MARINA);
    assert_keys(
        &project,
        "Tide",
        "{data_source_only: true, identity: [id], data_source: {by: [name]}}",
    );
    assert_keys(
        &project,
        "Weather",
        "{data_source_only: true, self_link: weather, list_data_source: null}",
    );
    project.run(&["generate"]).succeeds();
    let pages = project.files("generated/providers/marina/docs");
    let has = |page: &str| pages.contains_key(page);
    assert!(
        has("data-sources/tides.md") && has("data-sources/weather.md") && !has("resources/tide.md")
    );
}

#[test]
fn a_list_whose_pages_are_not_understood_gives_no_data_source() {
    let document = MARINA.replace(
        "{name: page, in: query, schema: *whole}",
        "{name: colour, in: query, schema: *text}",
    );
    let project = Project::with(&[("api", &document)]);
    (project.run(&["import", "api"]).succeeds())
        .prints("pages in an unknown way (it takes `per_page`)");
    assert_keys(
        &project,
        "Boat",
        "{data_source: {}, list_data_source: null}",
    );
}

#[test]
fn a_key_that_cannot_find_an_object_is_refused() {
    let project = imported(MARINA);
    for (keys, message) in [
        (
            "Crane: {data_source: {by: [name]}}",
            "it needs a `list_data_source` to search",
        ),
        (
            "Boat: {data_source: {by: [owner]}}",
            "it is no top-level value that is read",
        ),
        (
            "Boat: {list_data_source: {plural: tides}}",
            "two data sources have the type `marina_tides`",
        ),
        (
            "Rope: {delete_body: {ids: ['{{ident}}']}}",
            "`{{ident}}` names no top-level field of `Rope`",
        ),
        ("Rope: {server: toll}", "did you mean `tolls`?"),
    ] {
        project.write(
            "overrides/marina/terraform.yaml",
            format!("resources: {{{keys}}}"),
        );
        project.run(&["check"]).exits(1).reports(message);
    }
}
