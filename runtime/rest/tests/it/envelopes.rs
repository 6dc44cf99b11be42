//! How objects are laid out in requests and replies.

use serde_json::json;
use tfsmith_rest::{Encoding, Json, NestedQuery, Operation, RestResource};

use crate::harness::*;
use crate::server::{Server, reply};

fn in_a_list_of_one() -> RestResource {
    let envelope = Some(r#"{"books": ["$fields"]}"#);
    let mut resource = NUMBERED_BOOK;
    resource.create.reply = envelope;
    resource.read = resource.read.map(|read| Operation {
        reply: envelope,
        ..read
    });
    resource
}

#[test]
fn each_write_has_its_own_envelope() {
    let mut resource = NUMBERED_BOOK;
    resource.create.body = Some(r#"{"books": ["$fields"], "kind": "novel"}"#);
    resource.update = Some(Operation {
        body: Some(r#"{"$fields": true, "id": "{{serial}}"}"#),
        ..UPDATE
    });
    resource.delete = Some(Operation {
        body: Some(r#"{"ids": ["{{serial}}"]}"#),
        ..DELETE
    });
    let (outcome, mut terraform, server) = create_dune(resource, [ok(dune_7())]);
    outcome.unwrap();
    terraform
        .apply(json!({"name": "dune", "title": "New"}))
        .unwrap();
    terraform.apply(Json::Null).unwrap();
    let bodies = server.take().into_iter().map(|request| request.json());
    assert_eq!(
        Vec::from_iter(bodies.filter(|body| !body.is_null())),
        [
            json!({"books": [dune()], "kind": "novel"}),
            json!({"id": 7, "title": "New"}),
            json!({"ids": [7]})
        ]
    );
}

#[test]
fn only_an_empty_list_without_errors_says_that_its_object_is_gone() {
    for (later, is_gone) in [
        (json!({"books": []}), true),
        (json!({"books": [], "errors": ["the index is down"]}), false),
        (json!({"books": [dune_7(), dune_7()]}), false),
        (json!({"books": "none"}), false),
        (json!([]), false),
    ] {
        let book = || ok(json!({"books": [dune_7()]}));
        let (outcome, mut terraform, _) =
            create_dune(in_a_list_of_one(), [book(), book(), ok(later.clone())]);
        outcome.unwrap();
        assert_eq!(terraform.refresh().is_ok(), is_gone, "{later}");
        assert_eq!(terraform.state("id").is_null(), is_gone, "{later}");
    }
}

#[test]
fn an_imported_api_may_wrap_its_replies_without_saying_so() {
    let resource = RestResource {
        service: &IMPORTED,
        ..NUMBERED_BOOK
    };
    let mut with_data = dune_7();
    with_data["data"] = json!({"serial": 8});
    for body in [
        json!({"data": dune_7()}),
        json!({"book": dune_7()}),
        with_data,
    ] {
        let (outcome, terraform, _) = create_dune(resource, [ok(body)]);
        outcome.unwrap();
        assert_eq!(terraform.state("id"), "7");
    }
}

#[test]
fn a_form_clears_a_field_with_an_empty_value() {
    let mut resource = NUMBERED_BOOK;
    resource.create.encoding = Encoding::Form;
    resource.update = Some(Operation {
        encoding: Encoding::Form,
        ..UPDATE
    });
    let (outcome, mut terraform, server) = create_dune(resource, [ok(dune_7())]);
    outcome.unwrap();
    let create = &server.take()[0];
    assert_eq!(
        create.headers["content-type"],
        "application/x-www-form-urlencoded"
    );
    assert_eq!(create.text, "name=dune&title=Dune");
    terraform.apply(json!({"name": "dune"})).unwrap();
    assert_eq!(server.take()[0].text, "title=");
}

#[test]
fn a_form_has_brackets_for_objects_and_may_have_them_for_lists() {
    for (encoding, expected) in [
        (Encoding::Form, "by%5Bname%5D=a%26b&tags=x&tags=y"),
        (Encoding::JoinedForm, "by%5Bname%5D=a%26b&tags=x%2Cy"),
        (
            Encoding::IndexedForm,
            "by%5Bname%5D=a%26b&tags%5B0%5D=x&tags%5B1%5D=y",
        ),
    ] {
        let mut resource = NUMBERED_BOOK;
        resource.create.encoding = encoding;
        resource.create.body = Some(r#"{"by": {"name": "a&b"}, "tags": ["x", "y"]}"#);
        let (_, _, server) = create_dune(resource, [ok(dune_7())]);
        assert_eq!(server.take()[0].text, expected);
    }
}

#[test]
fn a_link_is_found_by_what_its_item_holds() {
    for (envelope, [other, own]) in [
        (r#""{{name}}""#, [json!("emma"), json!("dune")]),
        (
            r#"{"book": {"key": "{{name}}"}}"#,
            ["emma", "dune"].map(|key| json!({"book": {"key": key}})),
        ),
    ] {
        let resource = RestResource {
            read: Some(Operation {
                url: "links",
                ..READ
            }),
            nested: Some(NestedQuery {
                item: Some(envelope),
                ..NestedQuery::DEFAULT
            }),
            ..BOOK
        };
        let server = Server::script([
            reply(204, ""),
            ok(json!([other, null, own])),
            ok(json!([other])),
        ]);
        let mut terraform = Terraform::loose(resource, &server);
        terraform.apply(json!({"name": "dune"})).unwrap();
        terraform.refresh().unwrap();
        assert!(terraform.instance.state.is_null());
    }
}

#[test]
fn a_json_patch_has_a_step_for_each_change() {
    let mut resource = NUMBERED_BOOK;
    resource.update = Some(Operation {
        encoding: Encoding::JsonPatch,
        ..UPDATE
    });
    let (outcome, mut terraform, server) = create_dune(resource, [ok(dune_7())]);
    outcome.unwrap();
    server.take();
    terraform
        .apply(json!({"name": "dune", "title": "Messiah", "pages": 9}))
        .unwrap();
    let steps = json!([
        {"op": "replace", "path": "/pageCount", "value": 9},
        {"op": "replace", "path": "/title", "value": "Messiah"},
    ]);
    let mut sent: Vec<Json> = serde_json::from_str(&server.take()[0].text).unwrap();
    sent.sort_by_key(|step| step["path"].to_string());
    assert_eq!(Json::from(sent), steps);
}

#[test]
fn a_patch_whose_media_type_is_refused_goes_again_as_a_merge_patch() {
    let resource = RestResource {
        service: &IMPORTED,
        ..NUMBERED_BOOK
    };
    let answers = [ok(dune_7()), ok(dune_7()), reply(415, ""), ok(dune_7())];
    let (outcome, mut terraform, server) = create_dune(resource, answers);
    outcome.unwrap();
    server.take();
    terraform
        .apply(json!({"name": "dune", "title": "Messiah"}))
        .unwrap();
    assert_eq!(
        server.take()[1].headers["content-type"],
        "application/merge-patch+json"
    );
}

#[test]
fn a_reply_with_the_whole_collection_gives_the_one_object_that_is_like_what_was_sent() {
    let emma = json!({"serial": 3, "name": "emma", "title": "Emma"});
    let twin = json!({"serial": 4, "name": "dune", "title": "Dune"});
    for (other, is_found) in [(emma, true), (twin, false)] {
        let answers = [
            ok(json!({"books": [other, dune_7()]})),
            ok(json!({"books": [dune_7()]})),
        ];
        let (outcome, terraform, _) = create_dune(in_a_list_of_one(), answers);
        assert_eq!(outcome.is_ok(), is_found);
        assert_eq!(terraform.state("id") == "7", is_found);
    }
}
