//! Which release's tables hold for a checkout.

use super::*;

const VARIANTS: &str = r#"releases:
  two:
    hooks:
      encoders/shelf: remove_json(["draft", "notes"])
      sameWood: case_diff_suppress
    resources:
      Shelf: {untestable: The second release has no mock.}
"#;

/// At the release `two`, in which the encoder differs and the suppressor does not.
fn second_release() -> Library {
    let library = Library::new();
    library.append(TABLE, VARIANTS);
    library.edit_source(ENCODER, "return", "delete(obj, \"notes\")\nreturn");
    library.accept(&["--release", "two"]);
    library
}

/// Whether the encoder, the suppressor and the facts are those of `two`.
fn variants(library: &Library) -> [bool; 3] {
    let ir = library.inspect();
    ["notes", "case_diff_suppress", "has no mock"].map(|mark| ir.contains(mark))
}

#[test]
fn each_release_gets_its_own_and_definitions_alone_the_plain_ones() {
    let library = second_release();
    assert_eq!(variants(&library), [true; 3]);
    library.edit_source(ENCODER, "delete(obj, \"notes\")\n", "");
    assert_eq!(variants(&library), [false; 3]);
    assert_eq!(library.report()["warnings"], 0);

    let library = second_release();
    std::fs::remove_dir_all(library.path(&in_checkout("templates"))).unwrap();
    assert_eq!(variants(&library), [false; 3]);
}

#[test]
fn a_later_source_gets_the_variant_that_the_rest_of_the_checkout_points_to() {
    for label in [&[][..], &["--release", "three"]] {
        let library = second_release();
        library.append(&in_checkout(CONSTANTS), "// A remark.\n");
        assert_eq!(library.unverified(), ["sameWood"]);
        assert_eq!(variants(&library), [true; 3]);
        library.accept(label);
        assert_eq!(library.report()["warnings"], 0);
        assert_eq!(variants(&library), [true; 3], "{label:?}");
    }
}

#[test]
fn a_checkout_in_which_every_template_changed_again_follows_the_latest_release() {
    let library = second_release();
    for template in [ENCODER, CONSTANTS] {
        library.append(&in_checkout(template), "// A remark.\n");
    }
    assert_eq!(variants(&library), [true; 3]);
}

#[test]
fn a_source_of_another_release_gets_that_ones_variant() {
    let library = second_release();
    library.append(&in_checkout(CONSTANTS), "// A remark.\n");
    library.accept(&["--release", "two"]);
    library.edit_source(ENCODER, "delete(obj, \"notes\")\n", "");
    let [encoder, suppressor, _] = variants(&library);
    assert_eq!((encoder, suppressor), (false, true));
    assert_eq!(library.report()["warnings"], 0);
}

#[test]
fn added_attributes_follow_their_template() {
    let template = "templates/terraform/extra_schema_entry/shelf.go.tmpl";
    let library = Library::unaccepted();
    let key = format!("custom_code:\n  extra_schema_entry: {template}\n");
    library.edit(SHELF, "custom_code:\n", &key);
    library.append(
        TABLE,
        "resources: {Shelf: {extra_fields: [{name: dusted, type: Boolean}]}}
releases: {two: {resources: {Shelf: {extra_fields: [{name: waxed, type: Boolean}]}}}}\n",
    );
    let releases = [("one", "dusted"), ("two", "waxed")];
    for (release, field) in releases {
        library.write_source(template, field);
        library.accept(&["--release", release]);
    }
    for (_, field) in releases {
        library.write_source(template, field);
        let ir = library.inspect();
        assert_eq!(
            releases.map(|own| ir.contains(own.1)),
            releases.map(|own| own.1 == field)
        );
    }
}
