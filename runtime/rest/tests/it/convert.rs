//! What is sent for a configuration, and what is stored for a reply.

use tfsmith_plugin::{Attribute, Block, Literal, Schema, Type};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{
    Changes, Encoding, Expand, Expander, Flatten, Flattener, Lookup, RestResource, UpdateField,
};

use crate::harness::*;
use crate::server::{Server, reply};

const PART: Block = &[
    Attribute::string("key"),
    Attribute::bool("glued"),
    Attribute::string("note"),
];
const SEND_PART: Expander = &[
    Expand::value("glued", "glued"),
    Expand::value("note", "note"),
];
const READ_PART: Flattener = &[Flatten::value("glued", "glued"), Flatten::unread("note")];

const RICH: RestResource = RestResource {
    schema: Schema {
        name: TYPE,
        attributes: &[
            Attribute::string("name"),
            Attribute::int("pages"),
            Attribute::bool("lent"),
            Attribute::float("weight"),
            Attribute::map("tags"),
            Attribute::string("extra"),
            Attribute::list("notes", &Type::String),
            Attribute::string("code_wo").write_only(),
            Attribute::bool("shred").default(Literal::Bool(true)),
            Attribute::block("cover", PART),
            Attribute::block_list("parts", PART),
            Attribute::block_set("maps", PART),
        ],
        ..Schema::EMPTY
    },
    expander: &[
        Expand::value("pages", "pages"),
        Expand::value("lent", "lent"),
        Expand::inline("size", "size", &[Expand::value("weight", "weight")]),
        Expand::value("tags", "tags"),
        Expand::json_text("extra", "extra"),
        Expand::json_text("notes", "notes"),
        Expand::value("code_wo", "code").write_only(),
        Expand::object("cover", "cover", SEND_PART),
        Expand::objects("parts", "parts", SEND_PART),
        Expand::keyed("maps", "maps", "key", SEND_PART),
    ],
    flattener: &[
        Flatten::value("pages", "pages"),
        Flatten::value("lent", "lent"),
        Flatten::inline("size", "size", &[Flatten::value("weight", "weight")]),
        Flatten::known_keys("tags", "tags"),
        Flatten::json_text("extra", "extra"),
        Flatten::json_text("notes", "notes"),
        Flatten::unread("shred").or(Literal::Bool(true)),
        Flatten::object("cover", "cover", READ_PART),
        Flatten::objects("parts", "parts", READ_PART),
        Flatten::keyed("maps", "maps", "key", READ_PART),
    ],
    id: "{{name}}",
    import_forms: &["{{name}}"],
    create: CREATE,
    read: Some(READ),
    update: Some(UPDATE),
    changes: EVERYTHING,
    ..RestResource::DEFAULT
};

const EVERYTHING: Changes = sending(&[
    UpdateField::new("pages", &[]),
    UpdateField::new("lent", &[]),
    UpdateField::new("size", &[]),
    UpdateField::new("tags", &[]),
    UpdateField::new("extra", &[]),
    UpdateField::new("cover", &[]),
]);

const EXPLICIT: Conventions = Conventions {
    takes_zeros: true,
    ..USUAL
};

fn named(mut config: Json) -> Json {
    config["name"] = "dune".into();
    config
}

/// The body of the last write, after applying each configuration in turn.
fn sent(conventions: Conventions, resource: RestResource, configs: &[Json]) -> Json {
    let server = Server::script([reply(200, "{}")]);
    let mut terraform = Terraform::with(
        conventions,
        RestResource {
            read: None,
            ..resource
        },
        &[],
        &server,
    );
    for config in configs {
        terraform.apply(named(config.clone())).unwrap();
    }
    server.take().last().unwrap().json()
}

fn stored(resource: RestResource, config: Json, answer: Json) -> Result<Terraform, String> {
    let mut terraform = Terraform::new(resource, &Server::script([reply(200, answer)]));
    terraform.apply(named(config)).map(|()| terraform)
}

#[test]
fn sends_each_kind_of_field() {
    let config = json!({
        "pages": 9_007_199_254_740_993_i64, "weight": 2.0, "tags": {"a": ""}, "extra": "{\"a\": [1]}", "notes": ["1", "{}"],
        "code_wo": "hush", "cover": [{"glued": true}], "parts": [{"note": "x"}], "maps": [{"key": "a.b", "glued": true}],
    });
    let body = json!({
        "pages": 9_007_199_254_740_993_i64, "size": {"weight": 2}, "tags": {"a": ""}, "extra": {"a": [1]}, "notes": [1, {}],
        "code": "hush", "cover": {"glued": true}, "parts": [{"note": "x"}], "maps": {"a.b": {"glued": true}},
    });
    assert_eq!(sent(USUAL, RICH, &[config]), body);
}

#[test]
fn zeros_are_sent_only_to_an_api_that_tells_them_from_nothing() {
    let config = [
        json!({"pages": 0, "lent": false, "weight": 0, "tags": {}, "cover": [{"glued": false}], "parts": []}),
    ];
    assert_eq!(sent(USUAL, RICH, &config), json!({}));
    let explicit = json!({"pages": 0, "lent": false, "size": {"weight": 0}, "tags": {}, "cover": {"glued": false}});
    assert_eq!(sent(EXPLICIT, RICH, &config), explicit);
    assert_eq!(sent(EXPLICIT, RICH, &[json!({})]), json!({}));
}

#[test]
fn send_empty_sends_what_the_sdk_would() {
    const EAGER_PART: Expander = &[
        Expand::value("glued", "glued").send_empty(),
        Expand::value("note", "note"),
    ];
    const EAGER: Expander = &[
        Expand::value("lent", "lent").send_empty(),
        Expand::value("tags", "tags").send_empty(),
        Expand::object("cover", "cover", EAGER_PART).send_empty(),
        Expand::objects("parts", "parts", EAGER_PART).send_empty(),
    ];
    let resource = RestResource {
        expander: EAGER,
        ..RICH
    };
    for (config, body) in [
        (json!({}), json!({"tags": {}, "cover": null})),
        (
            json!({"lent": false, "cover": [{}]}),
            json!({"lent": false, "tags": {}, "cover": null}),
        ),
        (
            json!({"cover": [{"note": "x"}]}),
            json!({"tags": {}, "cover": {"glued": false, "note": "x"}}),
        ),
        (
            json!({"cover": [{"glued": false}]}),
            json!({"tags": {}, "cover": {"glued": false}}),
        ),
    ] {
        assert_eq!(sent(USUAL, resource, &[config]), body);
    }
    assert_eq!(
        sent(USUAL, resource, &[json!({"lent": true}), json!({})])["lent"],
        false
    );
}

#[test]
fn an_empty_block_at_the_top_is_sent_on_update_only() {
    const BARE: Expander = &[Expand::object("cover", "cover", SEND_PART).allow_empty_object()];
    let resource = RestResource {
        expander: BARE,
        ..RICH
    };
    assert_eq!(sent(USUAL, resource, &[json!({"cover": [{}]})]), json!({}));
    assert_eq!(
        sent(USUAL, resource, &[json!({}), json!({"cover": [{}]})]),
        json!({"cover": {}})
    );
}

#[test]
fn a_bare_block_is_an_object_in_a_set_or_while_its_output_is_awaited() {
    const STAMPED: Block = &[
        Attribute::string("note"),
        Attribute::string("stamp").computed(),
    ];
    const SEND_NOTE: Expander = &[Expand::value("note", "note")];
    const SECTION: Block = &[
        Attribute::string("note"),
        Attribute::block_list("pages", PART),
    ];
    const SEND_SECTION: Expander = &[Expand::objects("pages", "pages", SEND_PART)];
    const BARE: RestResource = RestResource {
        schema: Schema {
            attributes: &[
                Attribute::string("name"),
                Attribute::block_list("parts", STAMPED),
                Attribute::block_set("maps", SECTION),
            ],
            ..RICH.schema
        },
        expander: &[
            Expand::objects("parts", "parts", SEND_NOTE),
            Expand::objects("maps", "maps", SEND_SECTION),
        ],
        flattener: &[],
        changes: sending(&[UpdateField::new("parts", &[])]),
        ..RICH
    };
    let stamped = json!({"parts": [{}]});
    assert_eq!(sent(USUAL, BARE, std::slice::from_ref(&stamped)), stamped);
    assert_eq!(
        sent(USUAL, BARE, &[json!({}), stamped]),
        json!({"parts": []})
    );
    let in_set = json!({"maps": [{"pages": [{}]}]});
    assert_eq!(sent(USUAL, BARE, std::slice::from_ref(&in_set)), in_set);
}

#[test]
fn a_block_with_only_suppressed_text_is_no_object() {
    fn is_plain(change: &Change) -> bool {
        change.new.as_str() == "plain"
    }
    const NOTED: Block = &[Attribute::string("note").suppress(is_plain)];
    const SEND_NOTE: Expander = &[Expand::value("note", "note")];
    const QUIET: RestResource = RestResource {
        schema: Schema {
            attributes: &[
                Attribute::string("name"),
                Attribute::block_list("parts", NOTED),
            ],
            ..RICH.schema
        },
        expander: &[Expand::objects("parts", "parts", SEND_NOTE)],
        flattener: &[],
        ..RICH
    };
    let config = json!({"parts": [{"note": "plain"}, {"note": "gilt"}]});
    assert_eq!(
        sent(USUAL, QUIET, &[config]),
        json!({"parts": [{"note": "gilt"}]})
    );
}

#[test]
fn an_empty_set_at_the_top_is_sent_on_update_only() {
    const FIELDS: &[UpdateField] = &[
        UpdateField::new("maps", &[]),
        UpdateField::new("parts", &[]),
    ];
    let resource = RestResource {
        changes: sending(FIELDS),
        ..RICH
    };
    assert_eq!(sent(USUAL, resource, &[json!({})]), json!({}));
    let emptied = [
        json!({"maps": [{"key": "a"}], "parts": [{"note": "x"}]}),
        json!({}),
    ];
    assert_eq!(sent(USUAL, resource, &emptied), json!({"maps": {}}));
}

#[test]
fn a_removed_field_is_cleared_as_the_kind_of_update_needs() {
    let configs = [
        json!({"pages": 9, "lent": true, "tags": {"a": "1", "b": "2"}, "extra": "{\"x\": {\"y\": 1}}", "cover": [{"glued": true, "note": "x"}]}),
        json!({"lent": true, "tags": {"a": "1"}, "extra": "{\"x\": {}}", "cover": [{"glued": true}]}),
    ];
    let body = |update, changed_only| {
        sent(
            EXPLICIT,
            RestResource {
                update: Some(update),
                changes: Changes {
                    changed_only,
                    ..EVERYTHING
                },
                ..RICH
            },
            &configs,
        )
    };
    assert_eq!(
        body(
            Operation {
                method: Method::Put,
                ..UPDATE
            },
            false
        ),
        json!({"lent": true, "tags": {"a": "1"}, "extra": {"x": {}}, "cover": {"glued": true}})
    );
    assert_eq!(
        body(UPDATE, true),
        json!({"pages": 0, "tags": {"a": "1"}, "extra": {"x": {}}, "cover": {"glued": true, "note": ""}})
    );
    assert_eq!(
        body(
            Operation {
                encoding: Encoding::MergePatch,
                ..UPDATE
            },
            true
        ),
        json!({"pages": null, "tags": {"a": "1", "b": null}, "extra": {"x": {"y": null}}, "cover": {"glued": true, "note": null}})
    );
}

#[test]
fn reads_each_kind_of_field() {
    let config = json!({"tags": {"ours": "1"}, "extra": "{ \"a\": 1 }", "cover": [{"note": "kept"}], "maps": [{"key": "m", "note": "kept"}]});
    let answer = json!({
        "pages": "9007199254740993", "size": {"weight": 1.5}, "tags": {"ours": "2", "theirs": "3"}, "extra": {"a": 1},
        "notes": [{"b": 2}], "cover": {"glued": true}, "parts": [{}, {"glued": true}], "maps": {"m": {"glued": true}},
    });
    let mut terraform = stored(RICH, config, answer).unwrap();
    terraform.refresh().unwrap();
    for (path, expected) in [
        ("pages", json!(9_007_199_254_740_993_i64)),
        ("weight", json!(1.5)),
        ("tags", json!({"ours": "2"})),
        ("extra", json!("{ \"a\": 1 }")),
        ("notes", json!(["{\"b\":2}"])),
        ("cover", json!([{"key": "", "glued": true, "note": "kept"}])),
        ("parts", json!([{"key": "", "glued": true, "note": ""}])),
        ("maps", json!([{"key": "m", "glued": true, "note": "kept"}])),
    ] {
        assert_eq!(terraform.state(path), expected, "{path}");
    }
    terraform.import("dune").unwrap();
    assert_eq!(terraform.state("shred"), true);
    assert_eq!(
        stored(RICH, json!({}), json!({"cover": {}}))
            .unwrap()
            .state("cover"),
        json!([])
    );
}

#[test]
fn a_data_source_reads_a_whole_map() {
    const SCHEMA: Schema = Schema {
        name: TYPE,
        attributes: &[
            Attribute::string("name").required(),
            Attribute::map("tags").computed(),
        ],
        ..Schema::EMPTY
    };
    static LOOKUP: Lookup = Lookup::new(&RICH, SCHEMA, RICH.flattener);
    let server = Server::script([reply(200, json!({"tags": {"theirs": "3"}}))]);
    let plugin = Terraform::with(USUAL, RICH, &[&LOOKUP], &server).plugin;
    let state = checked(plugin.read_data_source(TYPE, &from_json(&named(json!({}))))).unwrap();
    assert_eq!(state.at("tags.theirs").as_str(), "3");
}

#[test]
fn a_value_of_the_wrong_kind_is_named() {
    for (answer, error) in [
        (
            json!({"pages": "many"}),
            "pages: the API sent text where a whole number belongs",
        ),
        (
            json!({"pages": true}),
            "pages: the API sent a boolean where a whole number belongs",
        ),
        (
            json!({"parts": [{"glued": [1]}]}),
            "parts.0.glued: the API sent a list where a boolean belongs",
        ),
        (
            json!({"parts": ["x"]}),
            "parts: the API sent text where an object belongs",
        ),
        (
            json!({"cover": 3}),
            "cover: the API sent a number where an object belongs",
        ),
    ] {
        assert_fails(stored(RICH, json!({}), answer), error);
    }
    assert_fails(
        stored(RICH, json!({"extra": "{"}), json!({})),
        "extra is not JSON",
    );
    let twins = json!({"maps": [{"key": "m", "note": "a"}, {"key": "m", "note": "b"}]});
    assert_fails(
        stored(RICH, twins, json!({})),
        "two maps blocks have the same key",
    );
}

#[test]
fn hooks_see_their_place_and_the_usual_conversion() {
    const NOTE: Expand = Expand::value("note", "note").with(|site, value| {
        Ok(json!([
            site.path(),
            site.expand(value)?,
            site.sibling("glued").as_bool()
        ]))
    });
    const SEND: Expander = &[Expand::objects("parts", "parts", &[NOTE])];
    const READ: Flattener = &[Flatten::value("pages", "pages")
        .with(|site, json| Ok((site.flatten(json)?.as_int() + site.current().as_int()).into()))];
    let resource = RestResource {
        expander: SEND,
        flattener: READ,
        ..RICH
    };
    let body = sent(
        USUAL,
        resource,
        &[json!({"parts": [{"note": "x"}, {"glued": true}]})],
    );
    assert_eq!(
        body["parts"],
        json!([{"note": ["parts.0.note", "x", false]}, {"note": ["parts.1.note", "", true]}])
    );
    assert_eq!(
        stored(resource, json!({"pages": 2}), json!({"pages": "5"}))
            .unwrap()
            .state("pages"),
        7
    );
}

#[test]
fn an_empty_object_that_stands_for_true_is_sent() {
    const GLUED: Expand = Expand::value("glued", "glued").with(tfsmith_rest::hooks::send_presence);
    const SEND: Expander = &[Expand::objects("parts", "parts", &[GLUED])];
    let resource = RestResource {
        expander: SEND,
        ..RICH
    };
    let body = sent(USUAL, resource, &[json!({"parts": [{"glued": true}]})]);
    assert_eq!(body["parts"], json!([{"glued": {}}]));
}
