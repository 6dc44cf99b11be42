use super::*;
use crate::ir::{Authentication, Paging};

fn authenticated(scheme: &str) -> Case {
    Case::new("self_link: shelf\ncreate_url: shelf\nproperties: [{name: project}]\n")
        .product_key(&format!("authentication: {scheme}\nplatform: plain"))
}

fn numbered() -> Case {
    Case::with_fields(&["{name: serial, type: Integer, output: true}"])
        .key("self_link: 'projects/{{project}}/shelves/{{serial}}'")
}

#[test]
fn each_scheme_of_authentication_resolves() {
    for (scheme, expected) in [
        ("{type: bearer}", Authentication::Bearer),
        ("{type: basic}", Authentication::Basic),
        (
            "{type: api_key, header: X-Key, prefix: 'key '}",
            Authentication::ApiKeyHeader {
                header: "X-Key".into(),
                prefix: "key ".into(),
            },
        ),
        (
            "{type: api_key, query: key}",
            Authentication::ApiKeyQuery {
                parameter: "key".into(),
            },
        ),
        (
            "{type: oauth2, token_url: /t, scopes: [a]}",
            Authentication::OAuth2 {
                token_url: "/t".into(),
                scopes: vec!["a".into()],
            },
        ),
    ] {
        assert_eq!(
            authenticated(scheme).product().provider.authentication,
            Some(expected)
        );
    }
}

#[test]
fn a_scheme_with_the_wrong_keys_is_refused() {
    for (scheme, message) in [
        ("{type: api_key}", "exactly one of `header` and `query`"),
        ("{type: api_key, header: 'X Key'}", "name of an HTTP header"),
        (
            "{type: api_key, query: key, prefix: x}",
            "`prefix` applies only",
        ),
        ("{type: bearer, header: X-Key}", "`header` applies only"),
        ("{type: oauth2}", "needs a `token_url`"),
    ] {
        authenticated(scheme).run().reports("error", 6, &[message]);
    }
    let google = Case::with_fields(&[]).product_key("authentication: {type: bearer}");
    google
        .run()
        .reports("error", 6, &["credentials of its own"]);
}

#[test]
fn an_object_in_a_list_is_picked_by_what_its_url_adds() {
    let list = "list: {items: data.shelves, paging: {type: page, parameter: p, first: 0}}";
    let lifecycle = numbered().key(list).resource().lifecycle;
    let (read, nested) = (lifecycle.read.unwrap(), lifecycle.nested.unwrap());
    assert_eq!(read.url.to_string(), "projects/{{project}}/shelves");
    assert_eq!(
        read.paging,
        Paging::Number {
            parameter: "p".into(),
            first: 0
        }
    );
    assert_eq!(nested.keys, ["data", "shelves"]);
    assert_eq!(nested.identity, ["serial"]);
    assert_eq!(lifecycle.from_reply, ["serial"]);
}

#[test]
fn a_list_or_a_media_type_that_cannot_work_is_refused() {
    for (key, message) in [
        (
            "list: {paging: {type: offset}}",
            "needs the query `parameter`",
        ),
        (
            "list: {paging: {type: token, parameter: t}}",
            "needs `next`",
        ),
        ("list: {url: 'all/{{serial}}'}", "nothing tells the object"),
        (
            "content_type: application/json-patch+json",
            "cannot be sent as",
        ),
        ("update_content_type: text/xml", "cannot be sent as"),
    ] {
        numbered().key(key).run().reports("error", 7, &[message]);
    }
}

#[test]
fn an_update_may_be_a_merge_patch_of_what_changed() {
    let keys = "update_sends: changed\nupdate_content_type: application/merge-patch+json";
    let lifecycle = numbered().key(keys).resource().lifecycle;
    assert!(lifecycle.changes.unwrap().changed_only);
    assert_eq!(lifecycle.update.unwrap().encoding, ir::Encoding::MergePatch);
    let usual = numbered()
        .key("update_content_type: application/json")
        .resource();
    assert_eq!(usual.lifecycle.update.unwrap().media_type, None);
}

#[test]
fn a_sensitive_block_or_item_makes_all_in_it_sensitive() {
    let resource = Case::new(
        "self_link: shelf
create_url: shelf
properties:
  - {name: project}
  - {name: pins, type: Array, item_type: {sensitive: true}}
  - {name: login, sensitive: true, flatten_object: true, properties: [{name: user}]}
",
    )
    .product_key("platform: plain")
    .resource();
    let attributes = ir::attributes(&resource.fields).into_iter();
    let sensitive = attributes
        .filter(|field| field.sensitive)
        .map(|field| &field.name);
    assert_eq!(Vec::from_iter(sensitive), ["pins", "user"]);
}
