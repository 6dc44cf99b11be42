//! The documentation pages of a provider, and `--templates`.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Parser, Tag};

use crate::support::Project;

const PAGE: &str = "generated/providers/google/docs/resources/shop_widget.md";

const MORE_FIELDS: &str = "\
  - name: finish
    type: Enum
    description: |
      One of:
      * `MATT`, see [the chart](https://shop.example/chart)
      * `GLOSS`, see [below](#nowhere)
    enum_values: [MATT, GLOSS]
    default_value: MATT
  - name: parts
    type: Array
    description: What it is made of, as in shops/*/parts/*. <script>
    max_size: 3
    item_type:
      type: NestedObject
      properties:
        - {name: code, type: String, description: The maker's code., required: true, validation: {regex: '^[a-z]+$'}}
        - name: stock
          type: NestedObject
          description: What is left.
          output: true
          properties:
            - {name: count, type: Integer, description: How many., output: true}
";

const OVERRIDE: &str = "\
resources:
  Widget:
    docs: {note: Widgets are fragile., warning: Deleting one is final.}
    examples: [{name: basic}]
";

fn documented() -> Project {
    let project = Project::sample();
    let widget = project.read("api-specs/shop/Widget.yaml");
    project.write(
        "api-specs/shop/Widget.yaml",
        format!("{widget}  {MORE_FIELDS}"),
    );
    project.write("overrides/shop/terraform.yaml", OVERRIDE);
    project.write(
        "overrides/shop/examples/basic.tf",
        "resource \"google_shop_widget\" \"one\" {\n  name = \"one\"\n}\n",
    );
    project
}

/// The links that name no page or anchor, and how many links there are within the pages.
fn broken_links(pages: &BTreeMap<String, String>) -> (Vec<String>, usize) {
    let (mut broken, mut count) = (Vec::new(), 0);
    for (path, text) in pages {
        for event in Parser::new(text) {
            let Event::Start(Tag::Link { dest_url, .. }) = event else {
                continue;
            };
            if dest_url.starts_with("https://") || dest_url.starts_with("http://") {
                continue;
            }
            count += 1;
            let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
            let works = match dest_url.strip_prefix('#') {
                Some(anchor) => {
                    text.matches(&format!("\n<a id=\"{anchor}\"></a>\n"))
                        .count()
                        == 1
                }
                None => pages.contains_key(&format!("{folder}{dest_url}")),
            };
            broken.extend((!works).then(|| format!("{path}: {dest_url}")));
        }
    }
    (broken, count)
}

#[test]
fn a_page_shows_all_that_a_user_needs() {
    let project = documented();
    project.run(&["generate"]).succeeds();
    insta::assert_snapshot!("resource_page", project.read(PAGE));
    insta::assert_snapshot!(
        "index_page",
        project.read("generated/providers/google/docs/index.md")
    );
}

#[test]
fn no_link_is_broken() {
    for project in [documented(), Project::empty()] {
        project.run(&["generate"]).succeeds();
        let mut pages = project.files("generated/providers");
        pages.retain(|path, _| path.ends_with(".md"));
        let (broken, count) = broken_links(&pages);
        assert!(broken.is_empty() && count >= 3, "{broken:#?} of {count}");
    }
}

#[test]
fn a_template_replaces_only_its_namesake() {
    let project = Project::sample();
    project.run(&["generate"]).succeeds();
    let mut expected = project.files("generated");

    project.write(
        "mine/docs/resource.md.tera",
        "\u{feff}All about {{ type_name }}.\r\n",
    );
    project.run(&["generate", "--templates", "mine"]).succeeds();
    let page = PAGE.trim_start_matches("generated/").to_owned();
    expected.insert(page, "All about google_shop_widget.\n".to_owned());
    assert_eq!(project.files("generated"), expected);
}

#[test]
fn a_faulty_template_is_named_and_nothing_is_written() {
    for (name, text, message) in [
        ("docs/resuorce.md.tera", "", "docs/resource.md.tera"),
        (
            "docs/resource.md.tera",
            "\n{% if %}",
            "docs/resource.md.tera:2",
        ),
        ("docs/resource.md.tera", "{{ nonsense }}", "nonsense"),
    ] {
        let project = Project::sample();
        project.write(&format!("mine/{name}"), text);
        project
            .run(&["generate", "--templates", "mine"])
            .exits(1)
            .reports(message);
        assert!(!project.path("generated").exists());
    }
}
