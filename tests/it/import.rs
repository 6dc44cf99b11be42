//! `tfsmith import`, on small invented documents and on a real Gitea.

mod addresses;
mod again;
mod bad_input;
mod discovery;
mod gitea;
mod jars;
mod kinds;
mod layouts;
mod lineage;
mod lookups;
mod names;
mod openapi;
mod pages;
mod paging;
mod repairs;
mod report;
mod saved;
mod secrets;
mod steps;
mod unions;
mod values;
mod vault;

use serde_json::Value;

use crate::support::Project;

const POTTERY: &str = include_str!("import/documents/pottery.json");
const ORCHARD: &str = include_str!("import/documents/orchard.yaml");
const CELLAR: &str = include_str!("import/documents/cellar.yaml");
const MARINA: &str = include_str!("import/documents/marina.yaml");
const LIBRARY: &str = include_str!("import/documents/library.json");

/// A project in which a document, kept in the file `api`, has been imported.
#[track_caller]
fn imported(document: &str) -> Project {
    imported_with(document, &[])
}

/// The same with `--typing sdk`.
#[track_caller]
fn imported_as_sdk(document: &str) -> Project {
    imported_with(document, &["--typing=sdk"])
}

#[track_caller]
fn imported_with(document: &str, flags: &[&str]) -> Project {
    let project = Project::with(&[("api", document)]);
    project
        .run(&[&["import", "api"], flags].concat())
        .succeeds();
    project
}

/// A definition such as `orchard/Tree`.
#[track_caller]
fn definition(project: &Project, name: &str) -> Value {
    serde_yaml::from_str(&project.read(&format!("api-specs/{name}.yaml"))).unwrap()
}

/// The field at a dotted path, without its name, what is only for pages, and the fields below it.
#[track_caller]
fn field(resource: &Value, path: &str) -> Value {
    let mut found = resource;
    for name in path.split('.') {
        let lists = [
            &found["parameters"],
            &found["properties"],
            &found["item_type"]["properties"],
            &found["value_type"]["properties"],
        ];
        let mut fields = lists.into_iter().filter_map(Value::as_array).flatten();
        found = fields
            .find(|field| field["name"] == name)
            .unwrap_or_else(|| panic!("there is no field {path}"));
    }
    without(
        found,
        &["name", "description", "example", "properties", "value_type"],
    )
}

/// A resource without its name, its description, its fields, its data sources and what is for the mock.
fn lifecycle(resource: &Value) -> Value {
    without(
        resource,
        &[
            "name",
            "description",
            "parameters",
            "properties",
            "data_source",
            "list_data_source",
            "mock",
        ],
    )
}

fn without(mapping: &Value, keys: &[&str]) -> Value {
    let entries = mapping.as_object().unwrap().clone().into_iter();
    entries
        .filter(|(key, _)| !keys.contains(&key.as_str()))
        .collect()
}

/// Asserts each field's keys, given as YAML by the field's path.
#[track_caller]
fn assert_fields(resource: &Value, expected: &str) {
    for (path, keys) in yaml(expected).as_object().unwrap() {
        assert_eq!(&field(resource, path), keys, "{path}");
    }
}

fn yaml(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}

#[test]
fn imported_documents_pass_their_generated_tests_with_no_override() {
    let project = Project::with(&[
        ("pottery", POTTERY),
        ("orchard", ORCHARD),
        ("library", LIBRARY),
        ("cellar", CELLAR),
    ]);
    for document in ["pottery", "orchard", "library", "cellar"] {
        project
            .run(&["import", document, "--out", "specs"])
            .succeeds();
    }
    for document in ["orchard", "library", "cellar"] {
        let name = format!("--name={document}sdk");
        (project.run(&["import", document, &name, "--typing=sdk", "--out=specs"])).succeeds();
    }
    project
        .run(&[
            "check",
            "--specs",
            "specs",
            "--deny-warnings",
            "--format",
            "json",
        ])
        .succeeds()
        .json();
    let tests = project.run(&["test", "--specs", "specs", "--out", "out"]);
    tests
        .succeeds()
        .prints("kiln")
        .prints("tree")
        .prints("book")
        .prints("cask");
    assert!(!tests.stdout.contains("... ignored"), "{tests}");
}
