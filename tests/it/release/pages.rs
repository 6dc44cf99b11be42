//! The pages in a project's own `docs/`.

use std::fs;

use super::new_project;
use crate::support::{FIRST_COMMIT, Project};

const ORIGINALS: &str = "generated/providers/acme/docs";
const RECORD: &str = ".tfsmith-docs.json";
const WIDGET: &str = "api-specs/acme/Widget.yaml";

fn add_resource(project: &Project, name: &str) {
    let definition = project.read(WIDGET).replace("Widget", name);
    let definition = definition.replace("widgets", &name.to_lowercase());
    project.write(&format!("api-specs/acme/{name}.yaml"), definition);
}

#[test]
fn they_follow_the_definitions_and_leave_other_files_alone() {
    let project = new_project();
    add_resource(&project, "Gadget");
    project.run(&["generate"]).succeeds();
    assert!(project.path("docs/resources/gadget.md").is_file());
    assert_eq!(project.files("docs"), project.files(ORIGINALS));

    let own = ["guides/start.md", "resources/notes.md"];
    for name in own {
        project.write(&format!("docs/{name}"), "mine");
    }
    project.run(&["generate", "--check"]).succeeds();
    fs::remove_file(project.path("api-specs/acme/Gadget.yaml")).unwrap();
    project.edit(WIDGET, "What people call it", "Its label");
    project
        .run(&["generate", "--check"])
        .exits(1)
        .prints("+++ b/docs/resources/widget.md")
        .prints("stale: docs/resources/gadget.md");

    let run = project.run(&["generate"]);
    assert!(!run.succeeds().stderr.contains("warning"), "{run}");
    let mut wanted = project.files(ORIGINALS);
    wanted.extend(own.map(|name| (name.to_owned(), "mine".to_owned())));
    assert_eq!(project.files("docs"), wanted);
    project.run(&["generate", "--check"]).succeeds();
}

#[test]
fn an_edit_fails_the_check_and_is_saved() {
    let project = new_project();
    project.run(&["generate"]).succeeds();
    project.write("docs/index.md", "an hour's work");
    (project.run(&["generate", "--check"]).exits(1)).reports("docs differs");

    let run = project.run(&["generate"]);
    let (_, rest) = run.succeeds().stderr.split_once("saved as ").unwrap();
    assert_eq!(project.read(rest.lines().next().unwrap()), "an hour's work");
    assert_eq!(project.files("docs"), project.files(ORIGINALS));
}

#[test]
fn a_project_that_copied_them_by_hand_keeps_its_files() {
    let project = new_project();
    fs::remove_file(project.path(RECORD)).unwrap();
    project.run(&["generate"]).succeeds();
    assert!(!project.path("docs").exists());
    project.shell(&format!("cp -R {ORIGINALS} docs")).succeeds();
    let copied = project.files("docs");
    project.edit(WIDGET, "What people call it", "Its label");
    project.run(&["generate"]).succeeds();
    project.run(&["generate", "--check"]).succeeds();

    let ask = |provider| project.run(&["generate", "--docs", provider]);
    ask("acne").exits(2).reports("`acne`");
    ask("acme").succeeds().reports("  resources/widget.md\n");
    project.run(&["generate"]).succeeds();
    assert_eq!(project.files("docs"), copied);
    (project.run(&["generate", "--check"]).exits(1)).prints("stray: docs/resources/widget.md");

    fs::remove_file(project.path("docs/resources/widget.md")).unwrap();
    project.run(&["generate"]).succeeds();
    assert_eq!(project.files("docs"), project.files(ORIGINALS));
    project.run(&["generate", "--check"]).succeeds();
}

#[test]
fn another_output_or_provider_changes_none() {
    let project = new_project();
    project.run(&["generate"]).succeeds();
    let before = project.files("docs");
    project.edit(WIDGET, "What people call it", "Its label");
    project.run(&["generate", "--out", "other"]).succeeds();
    assert_eq!(project.files("docs"), before);

    project.edit(RECORD, "acme", "gone");
    project.run(&["generate"]).succeeds().reports("`gone`");
    project
        .run(&["generate", "--check"])
        .exits(1)
        .reports("--docs");
    assert_eq!(project.files("docs"), before);
}

#[test]
fn the_record_cannot_lead_out_of_docs() {
    let project = new_project();
    project.edit(RECORD, "[]", r#"["../README.md"]"#);
    project
        .run(&["generate"])
        .exits(1)
        .reports("not a path inside docs/");
    assert!(project.path("README.md").is_file());
}

#[test]
fn a_run_settles_a_merge_conflict_in_the_record() {
    let project = new_project();
    project
        .shell(&format!("tfsmith generate && {FIRST_COMMIT}"))
        .succeeds();
    for name in ["Bolt", "Cog"] {
        project
            .shell(&format!("git switch --quiet --create {name} main"))
            .succeeds();
        add_resource(&project, name);
        let commit = "tfsmith generate && git add --all && git commit --quiet --message Add";
        project.shell(commit).succeeds();
    }
    project.shell("git merge Bolt").exits(1).prints(RECORD);
    let run = project.run(&["generate"]);
    assert!(!run.succeeds().stderr.contains("warning"), "{run}");
    assert_eq!(project.files("docs"), project.files(ORIGINALS));
    project.run(&["generate", "--check"]).succeeds();
}
