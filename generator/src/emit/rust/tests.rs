//! Snapshots of emitted code, and text that must stay text.

use std::collections::HashSet;

use fastrand::Rng;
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
    let mut rng = Rng::with_seed(7);
    for _ in 0..100 {
        let mut piece = || pick(&mut rng, PIECES);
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

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Fields of any type and nesting, under names that Rust would not take as they are.
fn any_fields(rng: &mut Rng, depth: usize) -> Vec<String> {
    let mut names = [
        "type", "self", "match", "crate", "x509", "IPv4", "schema", "a_b",
    ];
    rng.shuffle(&mut names);
    let count = rng.usize(1..4);
    let field = |name: &&str| {
        let flags = [
            "",
            "required",
            "output",
            "immutable",
            "sensitive",
            "default_from_api",
            "ignore_read",
            "send_empty_value",
        ];
        let (flag, ty) = (pick(rng, &flags), any_type(rng, depth));
        let flag = match flag {
            "" => String::new(),
            "sensitive" if ty.contains("NestedObject") => String::new(),
            flag => format!(", {flag}: true"),
        };
        format!("{{name: {name}, {ty}{flag}}}")
    };
    names[..count].iter().map(field).collect()
}

fn any_type(rng: &mut Rng, depth: usize) -> String {
    let object = |rng: &mut Rng| {
        let fields = any_fields(rng, depth - 1).join(", ");
        format!("type: NestedObject, properties: [{fields}]")
    };
    match rng.usize(..if depth == 0 { 3 } else { 6 }) {
        0 => format!(
            "type: {}",
            pick(
                rng,
                &[
                    "String",
                    "Integer",
                    "Double",
                    "Boolean",
                    "Json",
                    "KeyValuePairs"
                ]
            )
        ),
        1 => "type: Enum, enum_values: [ON, 'a b']".to_owned(),
        2 => format!(
            "type: Array, is_set: {}, item_type: {{type: String}}",
            rng.bool()
        ),
        3 => object(rng),
        4 => format!(
            "type: Array, is_set: {}, item_type: {{{}}}",
            rng.bool(),
            object(rng)
        ),
        _ => format!("type: Map, key_name: key, value_type: {{{}}}", object(rng)),
    }
}

#[test]
fn any_valid_definition_gives_rust_that_parses_and_defines_each_name_once() {
    for seed in 0..200 {
        let fields = any_fields(&mut Rng::with_seed(seed), 3);
        let fields: Vec<&str> = fields.iter().map(String::as_str).collect();
        let file = syn::parse_file(&source(Case::with_fields(&fields), SHELF)).unwrap();
        let mut names = HashSet::new();
        for item in &file.items {
            if let syn::Item::Static(item) = item {
                assert!(names.insert(&item.ident), "seed {seed}: {}", item.ident);
            }
        }
        assert!(!names.is_empty(), "seed {seed}");
    }
}
