use super::*;

const SHELF: (&str, &str) = (
    "library/Shelf.yaml",
    "name: Shelf\nproperties: [{name: rows, properties: [{name: heightCm}]}]",
);

fn with_files(specs: &[&str], overrides: &[&str]) -> Inputs {
    let empty = |paths: &[&'_ str]| {
        Vec::from_iter(paths.iter().map(|path| ((*path).to_owned(), String::new())))
    };
    let sound = [PRODUCT, SHELF].map(|(path, text)| (path.to_owned(), text.to_owned()));
    Inputs {
        specs: Tree::memory("specs", sound.into_iter().chain(empty(specs))),
        overrides: Tree::memory("overrides", empty(overrides)),
        ..inputs(&[], &[])
    }
}

#[track_caller]
fn assert_warns(inputs: &Inputs, start: &str) {
    let [message] = run(inputs).1.try_into().unwrap();
    assert!(
        message.starts_with(&format!("warning: {start}")),
        "{message}"
    );
}

#[test]
fn an_override_that_applies_to_nothing_is_reported() {
    let no_product = "is not the name of any product's folder";
    let meant = "is not read | did you mean `terraform.yaml`?";
    for (file, shown, fault) in [
        (
            "Library/terraform.yaml",
            "Library",
            &*format!("{no_product} | did you mean `library`?"),
        ),
        (
            "libary/hooks.rs",
            "libary",
            &format!("{no_product} | did you mean `library`?"),
        ),
        ("acme/library/terraform.yaml", "acme", no_product),
        ("library/terraform.yaml.txt", "", meant),
        ("library/Terraform.yaml", "", meant),
        ("library/terraform.ymal", "", meant),
        ("library/terraform.json", "", meant),
        ("library/terraform", "", meant),
        (
            "library/hook.rs",
            "",
            "is not read | did you mean `hooks.rs`?",
        ),
        (
            "library/Shelf.yaml",
            "",
            "is not read | a product's overrides are",
        ),
        ("library/shelf.tf", "", "is not read"),
        (
            "library/hook/shelf.rs",
            "library/hook",
            "is not read | did you mean `hooks`?",
        ),
        (
            "library/library/terraform.yaml",
            "library/library",
            "is not read",
        ),
        ("library/hooks/terraform.yaml", "", "is not read"),
        (
            "library/hooks/shelf/mod.rs",
            "library/hooks/shelf",
            "is not read",
        ),
        ("library/examples/shelf.tf.txt", "", "is not read"),
        ("library/examples/shelf.tf", "", "is no resource's example"),
        ("terraform.yaml", "", "is not read"),
        ("library.yaml", "", "is not read"),
    ] {
        let shown = if shown.is_empty() { file } else { shown };
        assert_warns(
            &with_files(&[], &[file]),
            &format!("overrides/{shown} {fault}"),
        );
    }
}

#[test]
fn a_definition_that_is_not_read_is_reported() {
    for (file, message) in [
        (
            "library/Book.yaml.txt",
            "library/Book.yaml.txt is not read | did you mean `Book.yaml`?",
        ),
        (
            "library/hooks.rs",
            "library/hooks.rs is not read | a product's overrides",
        ),
        (
            "library/Book.json",
            "library/Book.json is not read | did you mean `Book.yaml`?",
        ),
        ("library/more/Book.yaml", "library/more is not read"),
        ("Book.yaml", "Book.yaml is not read"),
        (
            "shop/Product.yaml",
            "shop is not read, since it has no product.yaml",
        ),
        (
            "acme/shop/product.yaml",
            "acme is not read, since it has no product.yaml",
        ),
    ] {
        assert_warns(&with_files(&[file], &[]), &format!("specs/{message}"));
    }
}

#[test]
fn notes_and_leftovers_are_no_mistakes() {
    let harmless = [
        "README.md",
        "docs/guide.md",
        "library/README.md",
        "library/notes.txt",
        "library/openapi.json",
        "library/terraform.md",
        "library/terraform.yaml~",
        "library/#terraform.yaml#",
        "library/.terraform.yaml.swp",
        "library/terraform.yaml.orig",
        "library/hooks/README.md",
        "library/hooks/shelf.rs.bak",
    ];
    clean(&with_files(&harmless, &harmless));
    clean(&with_files(
        &[],
        &[
            "library/terraform.yml",
            "library/hooks.rs",
            "library/hooks/shelf.rs",
        ],
    ));
}

#[test]
fn a_choice_of_products_keeps_to_what_was_meant_for_them() {
    let choose = |overrides| Inputs {
        products: vec!["library".to_owned()],
        ..with_files(&["shop/product.yaml", "shop/Till.txt.rs"], overrides)
    };
    clean(&choose(&["shop/terraform.yaml.txt", "Shop/terraform.yaml"]));
    assert_warns(
        &choose(&["Library/terraform.yaml"]),
        "overrides/Library is not",
    );
}

#[test]
fn the_folders_that_ship_for_other_definitions_are_no_mistakes() {
    let shipped = [("shop/terraform.yaml", ""), ("shop/hooks/till.rs", "")];
    let beside_built_in = |overrides| Inputs {
        fallback_hooks: Some(tree("built in", &shipped)),
        ..inputs(&[PRODUCT, SHELF], overrides)
    };
    clean(&beside_built_in(&shipped));
    for changed in [
        &[("shop/terraform.yaml", "resources: {}")],
        &[("shop/hooks/till.rs", "fn open() {}")],
    ] {
        assert_warns(&beside_built_in(changed), "overrides/shop is not");
    }
    clean(&Inputs {
        apply_overrides: false,
        ..with_files(&[], &["shop/terraform.yaml"])
    });
}

#[test]
fn what_an_upstream_file_names_must_exist_unless_the_built_in_one_names_it_too() {
    let upstream = [(
        "library/upstream.yaml",
        "resources:
  Shelve: {untestable: no}
  Shelf:
    extra_fields: [{name: extra}]
    samples:
      extra: 1
      rows.heightCm: 1
      rows.0.height_cm:
        - 1
",
    )];
    let mut inputs = inputs(&[PRODUCT, SHELF], &upstream);
    assert_eq!(
        run(&inputs).1,
        [
            "warning: upstream.yaml:2:3 Library has no resource `Shelve` | did you mean `Shelf`?",
            "warning: upstream.yaml:8:7 Shelf has no field `rows.0.height_cm` | did you mean `rows.heightCm`?",
        ]
    );
    inputs.fallback_hooks = Some(tree("built in", &upstream));
    clean(&inputs);
}

#[test]
fn an_override_of_an_unused_shape_or_with_a_key_of_magic_modules_is_reported() {
    let product = (
        PRODUCT.0,
        "name: Library\nshapes: {Tag: {field: {type: String}}}",
    );
    for (text, message) in [
        (
            "shapes: {Tag: {sensitive: true}}",
            "1:10 the override of `Tag` applies to no field",
        ),
        (
            "resources: {Shelf: {samples: {rows: 1}}}",
            "1:21 `samples` has no effect",
        ),
    ] {
        let inputs = inputs(&[product, SHELF], &[("library/terraform.yaml", text)]);
        assert_warns(&inputs, &format!("terraform.yaml:{message}"));
    }
}
