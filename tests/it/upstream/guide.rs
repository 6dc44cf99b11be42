//! `docs/upgrading.md`, block by block.

use super::*;
use crate::support::code_blocks;

const GUIDE: &str = include_str!("../../../docs/upgrading.md");

#[test]
fn the_guide_leads_from_one_commit_to_the_next() {
    let library = Library::unaccepted();
    library.edit(SHELF, ", diff_suppress_func: sameWood", "");
    library.edit(TABLE, "  sameWood: compare_resource_names\n", "");
    let commit = |tag: &str| {
        let script = "cd magic-modules; git init -q; git add --all; git commit -qm Change; git tag";
        library.shell(&format!("{script} {tag}")).succeeds();
    };
    commit("earlier");
    library.edit_source(ENCODER, "return", "delete(obj, \"notes\")\nreturn");
    commit("later");
    (library.shell("git -C magic-modules checkout -q earlier")).succeeds();

    let mut output = String::new();
    for (language, text) in code_blocks(GUIDE) {
        match language {
            "diff" => library.patch(text),
            "sh" => {
                let run = library.shell(&format!("old=earlier new=later specs={SPECS}\n{text}"));
                output = run.succeeds().to_string();
            }
            _ => assert!(output.contains(text.trim()), "no {text} in {output}"),
        }
    }
    assert!(library.inspect().contains("notes"));
    let previous = library.run(&["inspect", "--specs", "previous/mmv1/products"]);
    assert!(!previous.succeeds().stdout.contains("notes"));
}
