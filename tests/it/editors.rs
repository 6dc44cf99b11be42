//! The line that gives an editor the schema of a YAML file.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::support::{Project, checkout};

const ORCHARD: &str = include_str!("import/documents/orchard.yaml");
const SCHEMA: &str = "api-specs/definitions.schema.json";

fn schema() -> String {
    Project::empty().run(&["schema"]).succeeds().stdout.clone()
}

/// Asserts that the opening comments of each YAML file in a folder lead to the schema, and counts the files.
#[track_caller]
fn files_with_schema(folder: &Path) -> usize {
    let schema = schema();
    let paths = WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let files =
        Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|own| own == "yaml")));
    for path in &files {
        let text = fs::read_to_string(path).unwrap();
        let target = (text.lines().take_while(|line| line.starts_with('#')))
            .find_map(|line| line.strip_prefix("# yaml-language-server: $schema="))
            .unwrap_or_else(|| panic!("{} names no schema", path.display()));
        let named = fs::read_to_string(path.with_file_name(target));
        assert!(
            named.is_ok_and(|named| named == schema),
            "{} names {target}, which is not the schema",
            path.display()
        );
    }
    files.len()
}

#[test]
fn each_shipped_file_names_the_schema() {
    for folder in ["api-specs", "overrides", "runtime"] {
        assert_ne!(files_with_schema(&checkout().join(folder)), 0, "{folder}");
    }
}

#[test]
fn a_new_project_has_the_schema_that_its_files_name() {
    let project = Project::empty();
    project.run(&["init", ".", "--name", "acme"]).succeeds();
    assert_eq!(files_with_schema(project.root()), 3);
}

#[test]
fn an_import_brings_the_schema_that_its_files_name() {
    let project = Project::with(&[("api", ORCHARD)]);
    project.run(&["import", "api", "--check"]).exits(1);
    assert!(!project.path(SCHEMA).exists());
    for out in ["api-specs", "deep/er", "."] {
        project.run(&["import", "api", "--out", out]).succeeds();
        assert_ne!(files_with_schema(&project.path(out).join("orchard")), 0);
    }
}

#[test]
fn an_import_renews_an_older_schema_and_leaves_another_file() {
    let project = Project::with(&[("api", ORCHARD)]);
    project.run(&["import", "api"]).succeeds();
    let older = schema().replace("response_wrapper", "gone");
    for (before, after) in [(older, schema()), ("{}".to_owned(), "{}".to_owned())] {
        project.write(SCHEMA, before);
        project.run(&["import", "api", "--check"]).succeeds();
        project.run(&["import", "api"]).succeeds();
        assert!(project.read(SCHEMA) == after);
    }
}

#[test]
fn a_copy_of_a_shipped_override_counts_as_unchanged_without_the_line() {
    let project = Project::sample();
    let shipped = fs::read_to_string(checkout().join("overrides/pubsub/upstream.yaml")).unwrap();
    let (_, content) = shipped.split_once('\n').unwrap();
    project.write("overrides/pubsub/upstream.yaml", content);
    project.run(&["check", "--deny-warnings"]).succeeds();
    project.write(
        "overrides/pubsub/upstream.yaml",
        format!("{content}# Mine.\n"),
    );
    project.run(&["check", "--deny-warnings"]).exits(1);
}
