//! An object that is only found in its list is searched for to the list's end.

use serde_json::{Value, json};

use super::jars::{Jars, body, object};
use super::{definition, imported, yaml};
use crate::support::Project;

/// `query` gives each parameter's schema, and `reply` the properties beside the items.
fn listed(query: &str, reply: &str) -> Jars {
    let parameter = |(name, schema)| json!({"name": name, "in": "query", "style": "deepObject", "schema": schema});
    let parameters: Vec<_> = yaml(query)
        .as_object()
        .unwrap()
        .iter()
        .map(parameter)
        .collect();
    let mut properties = yaml(reply);
    properties["items"] = json!({"type": "array", "items": object("{}")});
    let list = json!({"parameters": parameters, "responses": {"200": body(&json!({"properties": properties}))}});
    (Jars::with("{}").set("/paths/~1jars/get", list)).set("/paths/~1jars~1{id}/get", Value::Null)
}

/// The query, the reply and the paging. `TEXT` and `WHOLE` stand for those schemas.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("{}", "{total: WHOLE}", "null"),
    ("{limit: WHOLE, after: {type: string, format: date-time}}", "{}", "null"),
    ("{cursor: TEXT}", "{next: {type: string, format: uri}}", "{type: link, next: next}"),
    ("{cursor: TEXT}", "{next: {type: string, example: 'https://jars.example/jars?cursor=a'}}", "{type: link, next: next}"),
    ("{}", "{next: TEXT}", "{type: link, next: next}"),
    ("{$skip: WHOLE}", "{'@odata.nextLink': TEXT}", "{type: link, next: '@odata.nextLink'}"),
    ("{}", "{links: {properties: {prev: TEXT, next: TEXT}}}", "{type: link, next: links.next}"),
    ("{}", "{_links: {properties: {next: {properties: {href: TEXT}}}}}", "{type: link, next: _links.next.href}"),
    ("{}", "{meta: {properties: {pagination: {properties: {next_page_url: TEXT}}}}}", "{type: link, next: meta.pagination.next_page_url}"),
    ("{cursor: TEXT}", "{next: TEXT}", "{type: token, parameter: cursor, next: next}"),
    ("{cursor: TEXT}", "{cursor: TEXT, nextCursor: TEXT}", "{type: token, parameter: cursor, next: nextCursor}"),
    ("{pageToken: TEXT}", "{nextPageToken: TEXT}", "{type: token, parameter: pageToken, next: nextPageToken}"),
    ("{continuationToken: TEXT}", "{continuationToken: TEXT}", "{type: token, parameter: continuationToken, next: continuationToken}"),
    ("{continue: TEXT}", "{metadata: {properties: {continue: TEXT}}}", "{type: token, parameter: continue, next: metadata.continue}"),
    ("{after: TEXT, first: WHOLE}", "{pageInfo: {properties: {startCursor: TEXT, endCursor: TEXT}}}", "{type: token, parameter: after, next: pageInfo.endCursor}"),
    ("{after: TEXT}", "{paging: {properties: {next: {properties: {after: TEXT}}}}}", "{type: token, parameter: after, next: paging.next.after}"),
    ("{offset: TEXT}", "{offset: TEXT}", "{type: token, parameter: offset, next: offset}"),
    ("{starting_after: TEXT}", "{has_more: {type: boolean}}", "{type: token, parameter: starting_after, next: items.-1.id}"),
    ("{pageNumber: WHOLE}", "{}", "{type: page, parameter: pageNumber, first: 1}"),
    ("{page: WHOLE}", "{next_page: WHOLE}", "{type: page, parameter: page, first: 1}"),
    ("{page: {type: integer, minimum: 0}}", "{}", "{type: page, parameter: page, first: 0}"),
    ("{pageIndex: {type: integer, description: Zero-based.}}", "{}", "{type: page, parameter: pageIndex, first: 0}"),
    ("{page: {properties: {number: WHOLE, size: WHOLE}}}", "{}", "{type: page, parameter: 'page[number]', first: 1}"),
    ("{startAt: WHOLE}", "{}", "{type: offset, parameter: startAt}"),
    ("{start: WHOLE, limit: WHOLE}", "{}", "{type: offset, parameter: start}"),
    ("{start_index: WHOLE}", "{}", "{type: offset, parameter: start_index}"),
    ("{$skip: WHOLE, $top: WHOLE}", "{}", "{type: offset, parameter: $skip}"),
    ("{first: WHOLE, max: WHOLE}", "{}", "{type: offset, parameter: first}"),
    ("{'page[offset]': WHOLE}", "{}", "{type: offset, parameter: 'page[offset]'}"),
];

fn document(query: &str, reply: &str) -> String {
    let spelled = |text: &str| {
        text.replace("TEXT", "{type: string}")
            .replace("WHOLE", "{type: integer}")
    };
    listed(&spelled(query), &spelled(reply)).text()
}

#[test]
fn the_usual_ways_of_paging_are_followed() {
    for (query, reply, expected) in CASES {
        let jar = definition(&imported(&document(query, reply)), "jars/Jar");
        assert_eq!(jar["list"]["paging"], yaml(expected), "{query} {reply}");
    }
}

#[test]
fn a_list_that_cannot_be_followed_makes_no_resource() {
    for (query, reply, sign) in [
        ("{cursor: TEXT}", "{}", "it takes `cursor`"),
        ("{per_page: WHOLE}", "{}", "it takes `per_page`"),
        (
            "{limit: {type: integer, default: 20}}",
            "{}",
            "it takes `limit`",
        ),
        (
            "{batch: TEXT}",
            "{hasMore: {type: boolean}}",
            "it gives `hasMore`",
        ),
        ("{}", "{next_cursor: TEXT}", "it gives `next_cursor`"),
    ] {
        let project = Project::with(&[("api", &document(query, reply))]);
        project
            .run(&["import", "api"])
            .exits(1)
            .prints("could be missed in its list")
            .prints(sign);
    }
}

#[test]
fn such_a_resource_stays_if_it_is_in_use_or_asked_for() {
    let unknown = document("{cursor: TEXT}", "{}");
    let in_use = imported(&document("{}", "{}"));
    in_use.write("api", &unknown);
    let asked_for = Project::with(&[("api", &unknown)]);
    for run in [
        in_use.run(&["import", "api"]),
        asked_for.run(&["import", "api", "--operations", "Jar=create:POST /jars"]),
    ] {
        run.succeeds().prints("set `list.paging` in the override");
    }
}
