use super::*;
use crate::definition::{DataSource, FieldType};

fn shelf(text: &str) -> Inputs {
    inputs(&[PRODUCT, ("library/Shelf.yaml", text)], &[])
}

#[test]
fn values_are_read_by_what_their_key_holds() {
    let product = clean(&shelf(
        "
name: Shelf
docs:
sweeper: {anything: [at, all]}
data_source: true
async: {actions: ['']}
custom_code: {encoder: one, decoder: [first, 'second(2)']}
properties:
  - {name: y, type: Enum, enum_values: [NO, 1.10], required: yes, output: False, max_size: '3'}
",
    ));
    let shelf = &product.merged.resources[0];
    assert!(matches!(shelf.data_source, Some(DataSource::On(_))));
    assert_eq!(shelf.r#async.as_ref().unwrap().actions, Some(Vec::new()));
    assert_eq!(words(&*shelf.custom_code.encoder), ["one"]);
    assert_eq!(words(&*shelf.custom_code.decoder), ["first", "second(2)"]);
    let y = field(shelf, "y");
    assert_eq!(words(&y.enum_values), ["NO", "1.10"]);
    assert_eq!(
        [y.required, y.output, y.immutable].map(|flag| flag.get()),
        [Some(true), Some(false), None]
    );
    assert_eq!(y.max_size.as_deref(), Some(&3));
}

#[test]
fn one_run_reports_every_mistake() {
    let shelf = "name: Shelf
update_verb: patch
imutable: true
async: {colour: red}
properties:
  - {name: a, required: 'true', min_size: -1, conflicts: b}
  - type: String
  - just text
";
    let (_, messages) = run(&inputs(
        &[
            PRODUCT,
            ("library/Shelf.yaml", shelf),
            ("library/Twin.yml", "name: Shelf"),
            ("library/Book.yaml", "base_url: books"),
            ("library/Empty.yaml", ""),
        ],
        &[],
    ));
    assert_eq!(
        messages,
        [
            "warning: Shelf.yaml:4:9 unknown async key `colour`",
            "error: Book.yaml:1:1 this resource has no `name`",
            "error: Empty.yaml:1:1 expected a mapping, found nothing",
            "error: Shelf.yaml:2:14 unknown verb `patch` | did you mean `PATCH`? | it must be one of GET, POST, PUT, PATCH, DELETE, NOOP",
            "error: Shelf.yaml:3:1 unknown resource key `imutable` | did you mean `immutable`?",
            "error: Shelf.yaml:6:25 expected `true` or `false`, found quoted text",
            "error: Shelf.yaml:6:43 expected a whole number from 0 to 4294967295, found `-1`",
            "error: Shelf.yaml:6:58 expected a list, found `b`",
            "error: Shelf.yaml:7:5 this field has no `name`",
            "error: Shelf.yaml:8:5 expected a mapping, found `just text`",
            "error: Twin.yml:1:7 the resource `Shelf` is defined twice | Shelf.yaml:1:7 it is first defined here",
        ]
    );
}

#[test]
fn a_broken_product_file_does_not_hide_its_resources_mistakes() {
    let files = [
        ("library/product.yaml", "name: ["),
        ("library/Shelf.yaml", "{name: Shelf, colour: red}"),
    ];
    let (loaded, messages) = run(&inputs(&files, &[]));
    assert!(loaded.products.is_empty());
    assert_eq!(messages.len(), 2);
    assert!(messages[0].contains("unknown resource key `colour`"));
}

#[test]
fn a_misspelt_type_goes_on_as_the_likely_one() {
    let (loaded, messages) = run(&shelf(
        "{name: Shelf, properties: [{name: a, type: Interger}]}",
    ));
    assert!(
        messages[0].starts_with(
            "error: Shelf.yaml:1:44 unknown type `Interger` | did you mean `Integer`?"
        )
    );
    let found = field(&loaded.products[0].merged.resources[0], "a");
    assert_eq!(found.r#type.as_deref(), Some(&FieldType::Integer));
}

#[test]
fn the_deepest_definition_that_can_be_read_also_loads() {
    let depth = crate::read::MAX_DEPTH - 3;
    let items = format!(
        "{}{{}}{}",
        "{item_type: ".repeat(depth - 1),
        "}".repeat(depth - 1)
    );
    let shelf = format!("{{name: Shelf, properties: [{{name: a, item_type: {items}}}]}}");
    let rename = ("library/terraform.yaml", "resources: {Shelf: {name: Rack}}");
    let product = clean(&inputs(
        &[PRODUCT, ("library/Shelf.yaml", &shelf)],
        &[rename],
    ));
    let levels = std::iter::successors(Some(field(&product.merged.resources[0], "a")), |f| {
        f.item_type.as_deref()
    });
    assert_eq!(levels.count(), depth + 1);
}

#[test]
fn only_the_chosen_products_are_read() {
    let mut inputs = inputs(
        &[
            PRODUCT,
            ("museum/product.yaml", "["),
            ("notes/todo.txt", ""),
        ],
        &[],
    );
    inputs.products = words(["library"]);
    assert_eq!(clean(&inputs).folder, "library");
    inputs.products = words(["libary"]);
    assert_eq!(
        run(&inputs).1,
        [
            "error: unknown product `libary` | did you mean `library`? | the products are library, museum"
        ]
    );
}

#[test]
fn a_folder_with_no_products_is_an_error() {
    let (_, messages) = run(&inputs(&[("product.yaml", "name: Library")], &[]));
    assert!(messages[0].starts_with("error: there are no products in specs"));
}

const BESIDE: [(&str, &str); 6] = [
    ("library/terraform.yaml", "product: {legacy_name: lib}"),
    (
        "library/upstream.yaml",
        "{hooks: {a.go.tmpl: [], b: c}, resources: {Shelf: {extra_fields: [{name: x}]}}}",
    ),
    ("library/hooks.rs", "mod shelf;\r\n"),
    ("library/hooks/shelf.rs", ""),
    ("library/hooks/notes.txt", ""),
    ("library/examples/basic.tf", "\u{feff}a\r\n"),
];

#[test]
fn hooks_and_upstream_facts_apply_even_where_the_override_does_not() {
    let mut inputs = inputs(&[PRODUCT, ("library/Shelf.yaml", "name: Shelf")], &BESIDE);
    inputs.apply_overrides = false;
    let product = clean(&inputs);
    assert_eq!(product.merged.legacy_name, None);
    assert_eq!(
        words(product.hooks.own.keys()),
        ["hooks.rs", "hooks/shelf.rs"]
    );
    assert_eq!(product.hooks.own["hooks.rs"].text, "mod shelf;\n");
    assert_eq!(product.examples["basic"], "a\n");
    assert!(product.hooks.own_upstream.hooks["a.go.tmpl"].is_empty());
    assert_eq!(
        *product.hooks.own_upstream.resources["Shelf"].extra_fields[0].name,
        "x"
    );
}

#[test]
fn built_in_hooks_and_examples_serve_a_product_of_their_platform_beside_its_own() {
    let loaded = |product| {
        let mut inputs = inputs(&[(PRODUCT.0, product)], &[("library/hooks.rs", "")]);
        inputs.fallback_hooks = Some(tree("built-in", &BESIDE));
        let product = clean(&inputs);
        assert_eq!(product.merged.legacy_name, None);
        let hooks = &product.hooks;
        let (tables, examples) = (product.upstream.hooks.len(), product.examples.len());
        [hooks.own.len(), hooks.built_in.len(), tables, examples]
    };
    assert_eq!(loaded("name: Library"), [1, 2, 2, 1]);
    assert_eq!(
        loaded("{name: Library, provider: {name: acme}}"),
        [1, 0, 0, 0]
    );
    assert_eq!(
        loaded("{name: Library, platform: kubernetes}"),
        [1, 0, 0, 0]
    );
}

#[test]
fn the_facts_of_an_upstream_file_are_laid_over_the_built_in_ones() {
    let file = |text| [("library/upstream.yaml", text)];
    let own = file("resources: {Shelf: {samples: {a: 3}}}");
    let shelf = "{name: Shelf, properties: [{name: a}, {name: b}]}";
    let mut inputs = inputs(&[PRODUCT, ("library/Shelf.yaml", shelf)], &own);
    let built_in = "{operation_waiter: wait, resources: {Shelf: {samples: {a: 1, b: 2}}}}";
    inputs.fallback_hooks = Some(tree("built-in", &file(built_in)));
    let upstream = clean(&inputs).upstream;
    assert_eq!(
        words(upstream.resources["Shelf"].samples.values()),
        ["3", "2"]
    );
    assert_eq!(words(&*upstream.operation_waiter), ["wait"]);
}

#[test]
fn a_file_that_would_be_overlooked_is_reported() {
    let twice = [
        ("library/terraform.yaml", ""),
        ("library/terraform.yml", ""),
    ];
    assert_eq!(
        run(&inputs(&[PRODUCT], &twice)).1,
        [
            "error: overrides/library/terraform.yaml stands beside terraform.yml | keep one of the two"
        ]
    );
    assert_eq!(
        run(&inputs(&[PRODUCT], &[("library/terrafrom.yaml", "")])).1,
        ["warning: overrides/library/terrafrom.yaml is not read | did you mean `terraform.yaml`?"]
    );
}

#[test]
fn files_as_windows_saves_them_load_like_clean_ones() {
    let folder = tempfile::tempdir().unwrap();
    let specs = folder.path().join("my specs");
    std::fs::create_dir_all(specs.join("library")).unwrap();
    for (name, text) in [
        ("product.yml", "\u{feff}---\r\nname: Library # the API\r\n"),
        (
            "Shelf.YAML",
            "name: Shelf\r\nproperties:\r\n- &a {name: a, required: True}\r\n- {<<: *a, name: b}",
        ),
        ("._Shelf.yaml", "\0"),
    ] {
        std::fs::write(specs.join("library").join(name), text).unwrap();
    }
    let plain =
        shelf("{name: Shelf, properties: [{name: a, required: true}, {name: b, required: true}]}");
    let saved = Inputs {
        specs: Tree::Disk(specs),
        overrides: Tree::Disk(folder.path().join("absent")),
        ..plain.clone()
    };
    assert_eq!(
        content(&clean(&saved).merged),
        content(&clean(&plain).merged)
    );
}

#[test]
fn the_examples_in_the_documentation_load() {
    let page = include_str!("../../../../docs/definitions.md").replace("\r\n", "\n");
    let mut files = BTreeMap::<&str, String>::new();
    for block in page.split("```yaml\n# ").skip(1) {
        let (heading, text) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
        *files
            .entry(heading.trim_end_matches(", continued"))
            .or_default() += text;
    }
    let under = |root| -> Vec<_> {
        files
            .iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(root)?, text.as_str())))
            .collect()
    };
    let product = clean(&inputs(&under("api-specs/"), &under("overrides/")));
    let shelf = &product.merged.resources[0];
    assert!(field(shelf, "metadata.owner").default_from_api.is_true());
    assert!(field(shelf, "rows.height").default_from_api.is_true());
}
