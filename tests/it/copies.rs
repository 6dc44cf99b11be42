//! A hook file is compiled from a copy, and all that tfsmith prints leads to the original.

use crate::support::{FIRST_COMMIT, Project, Run};

const HOOKS: &str = "overrides/shop/hooks.rs";
const COPY: &str = "generated/products/shop/src/hooks.rs";

fn generated_with_a_hook() -> Project {
    let project = Project::sample();
    project.write(HOOKS, "pub const SIZE: u8 = 1;\n");
    project.run(&["generate"]).succeeds();
    project
}

/// Changes the original and generates.
fn resize(project: &Project, size: u8) -> Run {
    project.write(HOOKS, format!("pub const SIZE: u8 = {size};\n"));
    project.run(&["generate"])
}

#[track_caller]
fn assert_no_warning(run: &Run) {
    assert!(!run.succeeds().stderr.contains("warning"), "{run}");
}

#[test]
fn a_compile_error_is_shown_in_the_users_file() {
    let project = Project::sample();
    let text = "pub const SIZE: u8 = \"large\";\n\npub const MOST: u8 = true;\n";
    project.write(HOOKS, text);
    for command in ["build", "test", "sandbox"] {
        let run = project.run(&[command]);
        run.exits(1)
            .reports("mismatched types")
            .reports("--> overrides/shop/hooks.rs:1:22\n")
            .reports("--> overrides/shop/hooks.rs:3:22\n");
        assert!(!run.stderr.contains("src/hooks.rs"), "{run}");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn so_are_a_warning_and_a_failed_test_in_any_folder_of_overrides() {
    let project = Project::sample();
    let text = "//! Sizes.\n\nfn spare() {}\n\n#[test]\nfn planted() {\n    panic!();\n}\n";
    project.write("my hooks/shop/hooks/sizes.rs", text);
    project
        .run(&["test", "--overrides", "my hooks"])
        .exits(1)
        .reports("--> my hooks/shop/hooks/sizes.rs:3:4\n")
        .prints("panicked at my hooks/shop/hooks/sizes.rs:7:5");
}

#[test]
fn a_hook_may_name_the_rest_of_its_crate() {
    let project = Project::sample();
    let text = "pub(crate) const SIZE: u8 = 1;\n\n#[test]\nfn reaches() {\n    \
        let _ = (crate::hooks::SIZE, &crate::SERVICE, &crate::resources::widget::RESOURCE);\n}\n";
    project.write(HOOKS, text);
    project
        .run(&["test", "--", "reaches"])
        .succeeds()
        .prints("reaches ... ok");
}

#[test]
fn a_copy_names_its_original_and_an_edit_to_it_is_saved() {
    let project = generated_with_a_hook();
    let mark = "/* Copied by tfsmith. Edit overrides/shop/hooks.rs instead. */ ";
    let copy = project.read(COPY);
    assert_eq!(copy, format!("{mark}{}", project.read(HOOKS)));

    for edited in [copy.replace("= 1", "= 2"), "// With no mark.\n".to_owned()] {
        project.write(COPY, &edited);
        let run = project.run(&["generate"]);
        run.succeeds()
            .reports(&format!("{COPY} was edited, but is only a copy of {HOOKS}"));
        let (_, rest) = run.stderr.split_once("saved as ").unwrap();
        assert_eq!(project.read(rest.lines().next().unwrap()), edited);
        assert_eq!(project.read(COPY), copy);
    }
    assert_no_warning(&resize(&project, 3));

    project.edit(COPY, "= 3", "= 4");
    std::fs::remove_file(project.path(HOOKS)).unwrap();
    project.run(&["generate"]).succeeds().reports("was edited");
}

#[test]
fn what_git_put_in_a_copy_is_no_edit() {
    let project = generated_with_a_hook();
    project.shell(FIRST_COMMIT).succeeds();
    assert_no_warning(&resize(&project, 2));
    project.shell("git restore .").succeeds();
    assert_no_warning(&resize(&project, 3));

    let as_a_new_clone = "git restore . && git clean --quiet -dxf";
    project.shell(as_a_new_clone).succeeds();
    assert_no_warning(&resize(&project, 4));
    project.shell(as_a_new_clone).succeeds();
    project.write(COPY, format!("use std::fs;\n{}", project.read(COPY)));
    project.shell("git add --all").succeeds();
    project.run(&["generate"]).succeeds().reports("was edited");
}
