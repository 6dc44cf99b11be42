//! Shipped definitions beside those of Magic Modules.

use super::*;

const UPSTREAM: &str =
    "{name: Library, versions: [{name: ga, base_url: 'https://library.example/v1/'}]}";
const SHIPPED: &str = "{name: Library, completes_upstream: true, versions: [{name: ga, base_url: 'https://library.example/v1/'}]}";
const SHELF: &str = "{name: Shelf, base_url: shelves, data_source: true, properties: [{name: name, required: true}, {name: wood}]}";
const BOOK: &str = "{name: Book, base_url: books, properties: [{name: name, required: true}]}";

fn joined(upstream: &[(&str, &str)], terraform: &str, era: Era) -> ir::Product {
    let tree = |label, files: &[(&str, &str)]| {
        let files = files
            .iter()
            .map(|(name, text)| (format!("library/{name}.yaml"), (*text).to_owned()));
        Tree::memory(label, files)
    };
    let inputs = Inputs {
        specs: tree(
            "specs",
            &[&[("product", UPSTREAM), ("Book", BOOK)], upstream].concat(),
        ),
        overrides: tree("overrides", &[("terraform", terraform)]),
        apply_overrides: true,
        completions: vec![tree("shipped", &[("product", SHIPPED), ("Shelf", SHELF)])],
        fallback_hooks: None,
        products: Vec::new(),
        era: Some(era),
    };
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let options = Options {
        api_version: Version::Ga,
        missing_hooks: MissingHooks::Fail,
        runtime: embedded::RUNTIME,
    };
    let mut products = resolve(&inputs, options, &sources, &mut diagnostics);
    assert_eq!(diagnostics.render(&sources, false), "");
    products.remove(0)
}

fn types(product: &ir::Product) -> Vec<&str> {
    let names = product.resource_types().map(|(name, ..)| name);
    names
        .map(|name| name.trim_start_matches("google_library_"))
        .collect()
}

#[test]
fn they_join_a_product_of_their_name_from_their_own_release_on() {
    for era in [Era::V7, Era::V7_43] {
        let product = joined(&[], "", era);
        assert_eq!(types(&product), ["book", "shelf"]);
        assert!(product.cases.contains_key("google_library_shelf"));
        assert!(product.api.resources.contains_key("Shelf"));
    }
    assert_eq!(types(&joined(&[], "", Era::V6)), ["book"]);
}

#[test]
fn they_join_neither_another_product_in_that_folder_nor_a_copy_of_their_own() {
    for product in [
        &UPSTREAM.replace("name: Library", "name: Archive, legacy_name: library"),
        SHIPPED,
    ] {
        assert_eq!(
            types(&joined(&[("product", product)], "", Era::V7)),
            ["book"]
        );
    }
}

#[test]
fn they_give_way_type_by_type() {
    let own = "{name: Rack, legacy_name: google_library_shelf, base_url: racks, properties: [{name: name, required: true}]}";
    let product = joined(&[("Rack", own)], "", Era::V7);
    assert_eq!(types(&product), ["book", "shelf"]);
    assert_eq!(product.resources[1].name, "Rack");
    assert_eq!(
        Vec::from_iter(product.data_source_names()),
        ["google_library_shelf"]
    );

    let own = own.replace("base_url", "data_source: true, base_url");
    let product = joined(&[("Rack", &own)], "", Era::V7);
    assert_eq!(product.data_source_names().count(), 1);
    assert!(product.read_only.is_empty());
}

#[test]
fn a_namesake_of_another_type_keeps_its_mock_and_its_module() {
    let own = SHELF.replace("data_source: true", "legacy_name: google_library_rack");
    let product = joined(&[("Shelf", &own)], "", Era::V7);
    assert_eq!(types(&product), ["book", "rack", "shelf"]);
    assert_eq!(product.api.resources.len(), 3);
    assert_ne!(product.resources[1].module, product.resources[2].module);
}

#[test]
fn an_override_reaches_them_and_leaves_upstream_the_policy_of_its_namesake() {
    let own = SHELF.replace(
        "data_source: true",
        "exclude_resource: true, iam_policy: {}",
    );
    let terraform = "resources:
  Book: {description: Bound.}
  Shelf: {fields: {depth: {add: true}}, iam_policy: {method_name_separator: ':'}}";
    let product = joined(&[("Shelf", &own)], terraform, Era::V7);
    assert_eq!(product.resources[0].description, "Bound.");
    assert!(names(&product.resources[1]).contains(&"depth"));
    assert_eq!(
        texts(&Vec::from_iter(
            product.iam.iter().map(|own| &own.get.suffix)
        )),
        [":getIamPolicy"]
    );
}
