//! From one variant to another.

use tfsmith_plugin::Literal;
use tfsmith_rest::{Tags, to_json};

use super::*;

const SEWN: Tags = &[("kind", Literal::String("sewn"))];
const GLUED: Tags = &[("kind", Literal::String("glued"))];
const VARIANTS: [Attribute; 2] = [
    Attribute::block("sewn", &[Attribute::string("thread")]).variant(),
    Attribute::block("glued", &[Attribute::string("paste")]).variant(),
];
const NAME: Attribute = Attribute::string("name").required().force_new();

const ALBUM: RestResource = RestResource {
    schema: Schema {
        attributes: &[NAME, Attribute::block("binding", &VARIANTS)],
        ..ATLAS.schema
    },
    expander: &[
        Expand::value("name", "name"),
        Expand::object(
            "binding",
            "binding",
            &[
                Expand::variant("sewn", SEWN, &[Expand::value("thread", "thread")]),
                Expand::variant("glued", GLUED, &[Expand::value("paste", "paste")]),
            ],
        ),
    ],
    flattener: &[
        Flatten::value("name", "name"),
        Flatten::object(
            "binding",
            "binding",
            &[
                Flatten::variant("sewn", SEWN, &[Flatten::value("thread", "thread")]),
                Flatten::variant("glued", GLUED, &[Flatten::value("paste", "paste")]),
            ],
        )
        .allow_empty_object(),
    ],
    changes: sending(&[UpdateField::new("binding", &[])]),
    ..ATLAS
};

#[test]
fn a_patch_that_merges_deeply_keeps_nothing_of_the_old_variant() {
    let is_strict: Habit = |held, body| {
        let mut merged = held.clone();
        merges(&mut merged, body)?;
        if merged["binding"]["thread"].is_string() && merged["binding"]["paste"].is_string() {
            return Err("a binding is sewn or glued".to_owned());
        }
        replaces(held, merged)
    };
    for habit in [merges, is_strict] {
        let mut library = Library::of(ALBUM, Method::Patch, habit);
        library.settle(json!({"binding": {"sewn": {"thread": "silk"}}}));
        library.settle(json!({"binding": {"glued": {"paste": "rice"}}}));
        let glued = json!({"kind": "glued", "paste": "rice", "thread": null});
        assert_eq!(library.held("binding"), glued);
    }
}

#[test]
fn an_ignored_switch_fails_even_between_variants_that_hold_nothing() {
    let mut library = Library::of(ALBUM, Method::Patch, takes_only_a_create);
    library.settle(json!({"binding": {"sewn": {}}}));
    let switched = library
        .terraform
        .apply(named(&json!({"binding": {"glued": {}}})));
    assert_fails(switched, "did not change binding.sewn");
}

#[test]
fn a_switch_that_no_update_takes_replaces_an_imported_object() {
    const FIXED: [Attribute; 2] = [VARIANTS[0].force_new(), VARIANTS[1].force_new()];
    let mut album = ALBUM;
    album.schema.attributes = const { &[NAME, Attribute::block("binding", &FIXED).force_new()] };
    let mut library = Library::of(album, Method::Patch, merges);
    library.adopt(&json!({"binding": {"kind": "sewn", "thread": "silk"}}));
    let replaces = |binding: Json| {
        library
            .terraform
            .replaces(named(&json!({"binding": binding})))
    };
    assert!(!replaces(json!({"sewn": {}})));
    assert!(replaces(json!({"glued": {}})));
}

#[test]
fn a_generated_configuration_leaves_out_a_union_of_no_variant() {
    let mut library = Library::of(ALBUM, Method::Patch, merges);
    for (kind, is_left_out) in [("", true), ("sewn", false)] {
        library.adopt(&json!({"binding": {"kind": kind}}));
        let Terraform {
            plugin, instance, ..
        } = &library.terraform;
        assert!(!instance.state.field("binding").is_null());
        let config = checked(plugin.generate_config(TYPE, &instance.state)).unwrap();
        assert_eq!(to_json(&config)["binding"].is_null(), is_left_out);
    }
}
