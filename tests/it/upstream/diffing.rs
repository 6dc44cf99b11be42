//! `diff` between two states of a checkout.

use super::{ENCODER, Library, SPECS};
use crate::support::FIRST_COMMIT;

#[test]
fn a_changed_source_is_told_although_no_definition_differs() {
    let library = Library::new();
    library.shell(FIRST_COMMIT).succeeds();
    let committed = format!("main:{SPECS}");
    let diff = |old, new| library.run(&["diff", old, new]);
    diff(&committed, SPECS).succeeds().prints("No changes.");

    library.edit_source(ENCODER, "draft", "sketch");
    (diff(&committed, SPECS).succeeds())
        .prints("behaviour[now-unverified]: google_library_shelf: the source of `")
        .prints("encoders/shelf");
    (diff(SPECS, &committed).succeeds()).prints("feature[now-verified]: google_library_shelf");
}
