//! Which changes to a checkout make a hook unverified, and which do not.

use super::*;

#[test]
fn one_more_line_in_a_template_is_one_more_warning_at_the_definition() {
    let library = Library::new();
    let stand = library.read(SHELF).replace("Shelf", "Stand");
    library.write(&SHELF.replace("Shelf", "Stand"), stand);
    assert_eq!(library.report()["warnings"], 0);

    for (number, template) in [(1, ENCODER), (2, CONSTANTS)] {
        library.append(&in_checkout(template), "// A remark.\n");
        assert_eq!(library.report()["warnings"], number);
    }
    let report = library.report();
    let warning = &report["diagnostics"][0];
    assert_eq!(
        (&warning["file"], &warning["line"]),
        (&SHELF.into(), &6.into())
    );
    assert_eq!(
        warning["message"],
        format!(
            "the hook `encoders/shelf` is unverified: {} differs from the release one",
            in_checkout(ENCODER)
        )
    );
    (library.tfsmith("check", &[]).succeeds())
        .reports("this concerns google_library_shelf, google_library_stand")
        .reports("run `tfsmith accept`")
        .prints("0 of 2 resources complete, 2 unverified.");
    library.tfsmith("check", &["--deny-warnings"]).exits(1);
}

#[test]
fn a_function_stands_for_all_that_it_reaches_except_the_http_client() {
    let client = "third_party/terraform/transport/transport.go";
    for (file, old, new, counts) in [
        (CONSTANTS, "\"oak\"", "\"oak\", \"ash\"", true),
        (HELPERS, "wood + grain", "grain + wood", true),
        (HELPERS, "\"fine\"", "\"coarse\"", true),
        (HELPERS, "return 1", "return 2", false),
        (HELPERS, "func Plane", "// Planes.\nfunc Plane", false),
        (client, "attempts := 1", "attempts := 2", false),
    ] {
        let library = Library::new();
        library.edit_source(file, old, new);
        let expected = Vec::from_iter(counts.then_some("sameWood"));
        assert_eq!(library.unverified(), expected, "{new}");
        let check = library.tfsmith("check", &[]);
        assert_eq!(check.stderr.contains(file), counts, "{check}");
    }
}

#[test]
fn a_function_is_found_wherever_its_package_has_it() {
    let stand = "name: Stand\nexclude: true\ncustom_code: {constants: templates/terraform/constants/stand.go.tmpl}\n";
    for (file, declared) in [
        ("templates/terraform/constants/stand.go.tmpl", "sameWood"),
        (
            "templates/terraform/constants/stand.go.tmpl",
            "{{$.Prefix}}Wood",
        ),
        (
            "third_party/terraform/services/library/wood.go.tmpl",
            "sameWood",
        ),
    ] {
        let library = Library::unaccepted();
        library.write_source("products/library/Stand.yaml", stand);
        library.write_source(CONSTANTS, "");
        library.write_source(
            file,
            &format!("func {declared}() bool {{\n\treturn true\n}}\n"),
        );
        library.accept(&[]);
        library.edit_source(file, "true", "false");
        assert_eq!(library.unverified(), ["sameWood"], "{file}");
    }
}

#[test]
fn a_template_stands_for_those_that_it_includes() {
    let (named, by_path) = (
        "templates/terraform/encoders/parts.go.tmpl",
        "templates/terraform/common/end.go.tmpl",
    );
    for changed in [named, by_path] {
        let library = Library::unaccepted();
        library.write_source(named, "{{ define \"parts\" }}sand(){{ end }}\n");
        library.write_source(by_path, "return obj, nil\n");
        let text = format!("{{{{ template \"parts\" }}}}\n{{{{ include \"{by_path}\" }}}}\n");
        library.write_source(ENCODER, &text);
        library.accept(&[]);
        library.append(&in_checkout(changed), "polish()\n");
        assert_eq!(library.unverified(), ["encoders/shelf"], "{changed}");
    }
}

#[test]
fn added_attributes_state_migrations_and_waiters_have_sources_too() {
    let sources = [
        (
            "templates/terraform/extra_schema_entry/shelf.go.tmpl",
            "extra_schema_entry/shelf",
        ),
        (
            "third_party/terraform/services/library/waiter.go",
            "operation_waiter",
        ),
        (
            "templates/terraform/state_migrations/library_shelf.go.tmpl",
            "state_migrations/library_shelf",
        ),
    ];
    let library = Library::unaccepted();
    let keys = format!(
        "schema_version: 1\nstate_upgraders: true\nasync: {{type: OpAsync}}\ncustom_code:\n  extra_schema_entry: {}\n",
        sources[0].0
    );
    library.edit(SHELF, "custom_code:\n", &keys);
    library.append(
        TABLE,
        "  upgrade_shelf_v0: []\nresources: {Shelf: {extra_fields: [{name: dusted, type: Boolean}]}}\n",
    );
    library.write_source(sources[0].0, "sleep(1)\n");
    library.write_source(
        sources[1].0,
        "func LibraryOperationWaitTime() {\n\tsleep(1)\n}\n",
    );
    library.write_source(sources[2].0, "func upgrade() {\n\tsleep(1)\n}\n");
    library.accept(&[]);
    for (number, (file, _)) in sources.iter().enumerate() {
        library.edit_source(file, "sleep(1)", "sleep(2)");
        let changed = Vec::from_iter(sources[..=number].iter().map(|(_, key)| *key));
        assert_eq!(library.unverified(), changed);
    }
}

#[test]
fn line_endings_a_byte_order_mark_and_a_move_change_nothing() {
    let library = Library::new();
    let moved = in_checkout(&HELPERS.replace("wood", "timber"));
    std::fs::rename(library.path(&in_checkout(HELPERS)), library.path(&moved)).unwrap();
    for path in [
        moved,
        in_checkout(ENCODER),
        in_checkout(CONSTANTS),
        LOCK.to_owned(),
    ] {
        let saved = format!("\u{feff}{}", library.read(&path).replace('\n', "\r\n"));
        library.write(&path, saved);
    }
    assert_eq!(library.report()["warnings"], 0);
}

#[test]
fn a_source_that_was_never_accepted_is_unverified_and_the_sdk_has_none() {
    let library = Library::unaccepted();
    assert_eq!(library.unverified(), ["encoders/shelf", "sameWood"]);
    (library.tfsmith("check", &[])).reports("shelf.go.tmpl was never accepted");
}

#[test]
fn a_function_that_left_can_be_accepted_and_a_missing_template_cannot() {
    let library = Library::new();
    library.write_source(CONSTANTS, "");
    std::fs::remove_file(library.path(&in_checkout(ENCODER))).unwrap();
    (library.tfsmith("check", &[]))
        .reports("constants/shelf.go.tmpl no longer has the code")
        .reports("encoders/shelf.go.tmpl is missing");
    (library.tfsmith("accept", &[]).exits(1)).reports("`encoders/shelf` cannot be accepted");
    assert_eq!(library.unverified(), ["encoders/shelf"]);
}

#[test]
fn the_templates_of_ruby_releases_count_alike() {
    let library = Library::unaccepted();
    let encoder = "templates/terraform/encoders/shelf.go.erb";
    library.edit(SHELF, ENCODER, encoder);
    library.write_source(
        encoder,
        "<% unless version == 'ga' -%>\nsand(obj)\n<% end -%>\n",
    );
    let helper = "third_party/terraform/utils/sand.go.erb";
    library.write_source(helper, "func sand(obj any) {\n\tgrit := 80\n}\n");
    library.accept(&[]);
    library.edit_source(helper, "80", "120");
    assert_eq!(library.unverified(), ["encoders/shelf"]);
}

#[test]
fn definitions_with_only_their_examples_beside_them_are_no_checkout() {
    let library = Library::unaccepted();
    std::fs::remove_dir_all(library.path(&in_checkout("templates"))).unwrap();
    library.write_source("templates/terraform/examples/shelf.tf.tmpl", "");
    assert_eq!(library.report()["warnings"], 0);
    (library.tfsmith("accept", &[]).exits(2)).reports("lie in no checkout");
}

#[test]
fn the_checkout_is_found_from_inside_it_and_through_a_link() {
    let library = Library::unaccepted();
    std::os::unix::fs::symlink(SPECS, library.path("linked")).unwrap();
    for script in [
        "tfsmith check --specs linked".to_owned(),
        format!("cd {SPECS}; tfsmith check --specs . --overrides ../../../overrides"),
        format!("cd {SPECS}/..; tfsmith check --specs products/ --overrides ../../overrides"),
    ] {
        library.shell(&script).succeeds().prints("1 unverified");
    }
}
