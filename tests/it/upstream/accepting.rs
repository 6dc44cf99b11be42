//! What `accept` writes, and where.

use super::*;

#[test]
fn it_records_the_named_hooks_or_files_and_keeps_earlier_records() {
    let library = Library::new();
    library.append(&in_checkout(ENCODER), "sand()\n");
    library.append(&in_checkout(CONSTANTS), "// A remark.\n");
    let before = library.files("overrides");
    (library.tfsmith("accept", &["--dry-run"]).exits(1)).prints(&format!(
        "library sameWood: differs from one\n    {CONSTANTS}\n"
    ));
    (library
        .tfsmith("accept", &["sameWood", "encoders/shelv"])
        .exits(2))
    .reports("did you mean `encoders/shelf`?");
    assert_eq!(library.files("overrides"), before);

    library.accept(&["encoders/shelf"]);
    assert_eq!(library.unverified(), ["sameWood"]);
    library.accept(&[&in_checkout(CONSTANTS)]);
    library.accept(&["--dry-run"]);
    library.edit_source(ENCODER, "sand()\n", "");
    assert_eq!(library.report()["warnings"], 0);

    let after = library.files("overrides");
    library.accept(&["--release", "one"]);
    assert_eq!(library.files("overrides"), after);
}

#[test]
fn a_hook_that_is_missing_is_not_accepted() {
    let library = Library::unaccepted();
    library.edit(TABLE, "  sameWood: compare_resource_names\n", "");
    library.accept(&[]);
    library.write(TABLE, BINDINGS);
    assert_eq!(library.unverified(), ["sameWood"]);
}

#[test]
fn a_hook_of_the_platform_is_recorded_once_for_all_products() {
    let library = Library::unaccepted();
    library.edit(SHELF, "sameWood", "tpgresource.CaseDiffSuppress");
    library.append(&in_checkout(HELPERS), "func CaseDiffSuppress() {}\n");
    library.accept(&[]);
    assert!(
        library
            .read("overrides/upstream.lock")
            .contains("CaseDiffSuppress")
    );
    assert!(!library.read(LOCK).contains("CaseDiffSuppress"));
    let check = library.tfsmith("check", &["--overrides", "overrides", "--deny-warnings"]);
    check.succeeds();
}

#[test]
fn a_lock_with_a_conflict_is_an_error_and_is_left_as_it_is() {
    let library = Library::new();
    library.append(LOCK, "<<<<<<< HEAD\n");
    let broken = library.read(LOCK);
    for command in ["check", "accept"] {
        library.tfsmith(command, &[]).exits(1).reports(LOCK);
    }
    assert_eq!(library.read(LOCK), broken);
}
