//! Snapshots of emitted code, and text that must stay text.

use proc_macro2::{TokenStream, TokenTree};

use super::product;
use crate::resolve::tests::Case;

fn source(case: Case, path: &str) -> String {
    product(&case.product())
        .into_iter()
        .find(|(own, _)| own == path)
        .unwrap()
        .1
}

const SHELF: &str = "src/resources/shelf.rs";

#[test]
fn a_resource_with_every_kind_of_field() {
    let case = Case::with_fields(&[
        "{name: wood, type: Enum, enum_values: [PINE, OAK], default_value: OAK, description: What it is made of.}",
        "{name: width, type: Integer, validation: {min: 1, max: 9}, send_empty_value: true}",
        "{name: tags, type: Array, is_set: true, max_size: 3, item_type: {type: String}}",
        "{name: layout, type: Json}",
        "{name: sign, type: NestedObject, allow_empty_object: true, properties: [{name: text, ignore_read: true}]}",
        "{name: size, type: NestedObject, flatten_object: true, properties: [{name: depth, type: Double}]}",
        "{name: rows, type: Array, item_type: {type: NestedObject, properties: [{name: full, type: Boolean}]}}",
        "{name: books, type: Map, key_name: title, value_type: {type: NestedObject, properties: [{name: author}]}}",
        "{name: lockCode, write_only: true, update_url: 'shelves/{{name}}:lock', update_verb: POST}",
        "{name: labels, type: KeyValueLabels}",
    ]);
    let case = case
        .key("update_verb: PATCH\nupdate_mask: true\nasync: {type: OpAsync}\ndata_source: true");
    insta::assert_snapshot!(source(case, SHELF));
}

#[test]
fn a_crate_root() {
    insta::assert_snapshot!(source(
        Case::with_fields(&[]).file("hooks/own.rs", "pub fn own() {}"),
        "src/lib.rs"
    ));
}

#[test]
fn one_more_field_is_a_few_more_lines() {
    let lines = |fields: &[&str]| source(Case::with_fields(fields), SHELF).lines().count();
    let added = lines(&["{name: wood}", "{name: metal}", "{name: glass}"])
        - lines(&["{name: wood}", "{name: metal}"]);
    assert_eq!(
        added, 4,
        "its attribute, expander, flattener and update entry"
    );
}

#[test]
fn a_shape_is_emitted_once_for_all_of_its_users() {
    let shape = "shapes: {Sign: {parameters: {side: ~}, field: {type: NestedObject, \
                 properties: [{name: text, description: 'On the $(side).'}]}}}";
    let case = || {
        Case::with_fields(&[
            "{name: front, shape: Sign, arguments: {side: front}}",
            "{name: back, shape: Sign, arguments: {side: back}}",
        ])
        .product_key(shape)
    };
    assert_eq!(
        source(case(), "src/shapes.rs").matches("\"text\",").count(),
        2,
        "one expander and one flattener"
    );
    let shelf = source(case(), SHELF);
    assert!(
        !shelf.contains("\"text\"")
            && shelf.contains("On the front.")
            && shelf.contains("On the back."),
        "{shelf}"
    );
}

fn strings(tokens: TokenStream) -> Vec<String> {
    let inside = |token| match token {
        TokenTree::Group(group) => strings(group.stream()),
        other => syn::parse2::<syn::LitStr>(other.into())
            .iter()
            .map(syn::LitStr::value)
            .collect(),
    };
    tokens.into_iter().flat_map(inside).collect()
}

/// A seeded walk over awkward characters, put wherever a definition holds free text.
#[test]
fn any_text_stays_inside_its_string() {
    const PIECES: &[&str] = &[
        "\"", "\\", "\n", "\r", "*/", "//", "\"#", "{", "}", "'", "\u{202e}", "\u{0}", "é", ");",
        "x",
    ];
    let mut seed = 7_usize;
    for _ in 0..100 {
        let mut piece = || {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
            PIECES[(seed >> 8) % PIECES.len()]
        };
        let text = format!("<{}>", [(); 6].map(|()| piece()).concat());
        let quoted = serde_json::to_string(&text).unwrap();
        let field = format!(
            "{{name: wood, api_name: {quoted}, description: {quoted}, deprecation_message: {quoted}, \
             type: Enum, enum_values: [{quoted}], default_value: {quoted}}}"
        );
        let case = Case::with_fields(&[&field, "{name: project}"]).product_key("platform: plain");
        let source = source(case.key(&format!("description: {quoted}")), SHELF);
        let copies = strings(source.parse().unwrap())
            .into_iter()
            .filter(|own| *own == text);
        assert_eq!(copies.count(), 7, "{text:?}");
    }
}
