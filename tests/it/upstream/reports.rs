//! Warnings about Magic Modules' own files must not bury the user's.

use super::*;

const UPSTREAMS: &str = "names no field";

/// With warnings of one kind in the checkout, and one about a file of the user's.
fn noisy(warnings: usize) -> Library {
    let library = Library::new();
    let names = Vec::from_iter((0..warnings).map(|number| format!("absent{number}")));
    library.append(SHELF, &format!("    conflicts: [{}]\n", names.join(", ")));
    library.append(TABLE, "resources: {Shelv: {}}\n");
    library
}

#[test]
fn more_than_a_screenful_is_counted_by_kind_unless_all_are_asked_for() {
    let library = noisy(30);
    library.append(&in_checkout(ENCODER), "sand()\n");
    for (command, flags) in [("check", &[][..]), ("generate", &["--out", "out"])] {
        let brief = library.tfsmith(command, flags);
        (brief.succeeds())
            .reports(&format!("30 warnings about the files in {SPECS}"))
            .reports("30  `…` names no field, so it is ignored (library/Shelf.yaml:14)")
            .reports("Library has no resource `Shelv`")
            .reports("`encoders/shelf` is unverified");
        assert_eq!(brief.stderr.matches(UPSTREAMS).count(), 1, "{brief}");
        let full = library.tfsmith(command, &[flags, &["--all-warnings"]].concat());
        assert_eq!(full.stderr.matches(UPSTREAMS).count(), 30, "{full}");
    }
    library
        .tfsmith("check", &[])
        .prints("0 errors, 32 warnings.");
    assert_eq!(
        library.report()["diagnostics"].as_array().unwrap().len(),
        32
    );
}

#[test]
fn a_few_warnings_every_error_and_the_users_own_definitions_are_shown_whole() {
    let few = noisy(3).tfsmith("check", &[]);
    assert_eq!(few.stderr.matches(UPSTREAMS).count(), 3, "{few}");

    let library = noisy(30);
    library.append(SHELF, "imutable: true\n");
    library.tfsmith("check", &[]).exits(1).reports("`imutable`");

    let own = noisy(30).shell(&format!("mv {SPECS} mine; tfsmith check --specs mine"));
    assert_eq!(own.stderr.matches(UPSTREAMS).count(), 30, "{own}");
}

#[test]
fn a_screenful_of_unverified_sources_is_shown_and_the_rest_counted() {
    let library = Library::new();
    for number in 0..20 {
        let template = format!("templates/terraform/custom_flatten/f{number}.go.tmpl");
        library.write_source(&template, "return v\n");
        let field = format!("  - {{name: f{number}, type: String, custom_flatten: {template}}}\n");
        library.append(SHELF, &field);
        library.append(TABLE, &format!("  custom_flatten/f{number}: []\n"));
    }
    let check = library.tfsmith("check", &[]);
    check.reports("20 sources need a review, of which 8 are shown");
    assert_eq!(check.stderr.matches("is unverified").count(), 8, "{check}");
    assert_eq!(library.unverified().len(), 20);
}
