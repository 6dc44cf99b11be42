//! The pages of an imported provider, as Terraform and a reader meet them.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::{imported, imported_as_sdk};
use crate::support::{Project, Terraform};

const APIARY: &str = include_str!("documents/apiary.yaml");
const DOCS: &str = "generated/providers/apiary/docs";

/// `wax` comes first, and only a second look shows that `foil` must be the one.
const OVERRIDE: &str = "\
resources:
  Hive:
    data_source: true
    fields:
      wax: {exactly_one_of: [wax, foil], conflicts: [paint]}
      foil: {exactly_one_of: [wax, foil], required_with: [glue]}
      paint: {at_least_one_of: [paint]}
";

fn configurations(page: &str) -> Vec<String> {
    let mut events = Parser::new(page);
    let opening = Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced("terraform".into())));
    let mut found = Vec::new();
    while events.any(|event| event == opening) {
        let texts = events.by_ref().map_while(|event| match event {
            Event::Text(text) => Some(text.into_string()),
            _ => None,
        });
        found.push(texts.collect());
    }
    found
}

#[track_caller]
fn assert_examples_are_valid(project: &Project) {
    project.write("overrides/apiary/terraform.yaml", OVERRIDE);
    let provider = project.run(&["build"]).succeeds().path();
    let terraform = Terraform::new("local/apiary", &provider);
    // The index names the provider's source itself.
    terraform.write("source.tf.json", "{}");
    let pages = project.files(DOCS);
    assert_eq!(pages.len(), 5, "{:?}", pages.keys());
    for (path, page) in pages {
        let text = configurations(&page).join("\n");
        assert!(text.contains("example"), "{path} has no example");
        terraform.write(&format!("{}.tf", path.replace('/', "-")), &text);
    }
    terraform.run(&["fmt", "-check", "-diff"]).succeeds();
    terraform.run(&["validate"]).succeeds();

    let hive = project.read(&format!("{DOCS}/resources/hive.md"));
    let motto = hive.lines().find(|line| line.starts_with("  motto "));
    let echo = Terraform::new("local/apiary", &provider);
    let value = motto.unwrap().replacen("motto", "value", 1);
    echo.configure(&format!("output \"motto\" {{\n{value}\n}}\n"));
    echo.apply().succeeds();
    let read = echo.run(&["output", "-json", "motto"]).succeeds().json();
    assert_eq!(read, "\"${bees}\" $${a} %{ if } \\ é\r\n```");
}

#[test]
fn every_example_is_valid_with_exact_typing() {
    assert_examples_are_valid(&imported(APIARY));
}

#[test]
fn every_example_is_valid_with_the_typing_of_the_sdk() {
    assert_examples_are_valid(&imported_as_sdk(APIARY));
}

#[test]
fn pages_show_values_settings_and_tables() {
    let project = imported(APIARY);
    project.write("overrides/apiary/terraform.yaml", OVERRIDE);
    project.run(&["generate"]).succeeds();
    let pages = project.files(DOCS);
    insta::assert_snapshot!("index", pages["index.md"]);
    insta::assert_snapshot!("hive", pages["resources/hive.md"]);
    let others = ["resources/smoker.md", "data-sources/hive.md"];
    let examples = others.map(|page| configurations(&pages[page]).join("\n"));
    insta::assert_snapshot!("other_examples", examples.join("\n"));
}

#[test]
fn a_handwritten_example_takes_the_place_of_the_made_one() {
    let project = imported(APIARY);
    let example = "resource \"apiary_smoker\" \"mine\" {}\n";
    project.write("overrides/apiary/examples/mine.tf", example);
    project.write(
        "overrides/apiary/terraform.yaml",
        "resources: {Smoker: {examples: [{name: mine}]}}",
    );
    project.run(&["generate"]).succeeds();
    let found = configurations(&project.read(&format!("{DOCS}/resources/smoker.md")));
    assert!(
        matches!(&found[..], [own, import] if own == example && import.starts_with("import {")),
        "{found:?}"
    );
}
