//! The documentation pages of a provider, and `--templates`.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Parser, Tag};

use crate::support::{Project, Terraform, code_blocks};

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

const BAKERY: [(&str, &str); 5] = [
    (
        "api-specs/bakery/Oven.yaml",
        "\
name: Oven
base_url: shops/{{shop}}/ovens
list_resource: {url: 'shops/{{shop}}/ovens', filters: [{name: name, description: Only those so called.}]}
parameters: [{name: shop, description: Where it stands., required: true, immutable: true, url_param_only: true}]
properties: [{name: name, required: true, immutable: true}]
",
    ),
    (
        "api-specs/bakery/OvenHeat.yaml",
        "\
name: OvenHeat
description: Heats <name> up, as in ovens/*/heat. <script>
action: true
base_url: ovens/{{oven}}/heat
job: {succeeded: [done]}
timeouts: {insert_minutes: 5}
parameters: [{name: oven, required: true, url_param_only: true}]
properties:
  - {name: pin, description: Unlocks the dial., required: true, sensitive: true}
  - {name: target, required: true, properties: [{name: degrees, type: Integer, required: true, validation: {min: 50}}]}
",
    ),
    (
        "api-specs/bakery/Sweep.yaml",
        "name: Sweep\naction: true\nbase_url: sweep\n",
    ),
    (
        "api-specs/bakery/Pass.yaml",
        "\
name: Pass
description: Lets a baker in.
docs: {warning: It opens every door.}
ephemeral: {lifetime: lease.seconds, renewable: lease.renewable}
base_url: passes
update_url: passes/{{token}}/renew
delete_url: passes/{{token}}
properties:
  - {name: holder, required: true}
  - {name: token, description: What the door asks for., output: true, sensitive: true}
  - name: lease
    output: true
    properties: [{name: seconds, type: Integer, output: true}, {name: renewable, type: Boolean, output: true}]
",
    ),
    (
        "api-specs/bakery/OvenCode.yaml",
        "name: OvenCode\nephemeral: {name: oven}\nbase_url: code\nproperties: [{name: code, output: true}]\n",
    ),
];
const BAKERY_DOCS: &str = "generated/providers/bakery/docs";

/// A resource with a list, two actions and two ephemeral resources.
fn bakery(typing: &str) -> Project {
    let project = Project::with(&BAKERY);
    let product = "name: Bakery\nplatform: plain\nversions: [{name: ga, base_url: 'https://bakery.example/'}]";
    project.write(
        "api-specs/bakery/product.yaml",
        format!("{product}\ntyping: {typing}\n"),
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
    for project in [documented(), bakery("exact"), Project::empty()] {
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

#[test]
fn a_faulty_template_hides_no_mistake_in_the_call() {
    let project = Project::sample();
    project.write("mine/docs/index.md.tera", "{{ broken");
    let run = project.run(&["generate", "--templates", "mine", "--product", "shp"]);
    run.exits(2).reports("unknown product `shp`");
}

#[test]
fn lists_actions_and_ephemeral_resources_have_pages_in_a_project() {
    let project = bakery("exact");
    (project.run(&["check", "--deny-warnings"]).succeeds())
        .prints("Actions and ephemeral resources: 4 of 4 complete.");
    (project.run(&["generate", "--docs", "bakery"]).succeeds())
        .reports("with 1 list resource, 2 actions, 2 ephemeral resources");
    let mut pages = project.files("docs");
    assert_eq!(pages, project.files(BAKERY_DOCS));
    let index = pages.remove("index.md").unwrap();
    for path in pages.keys() {
        assert!(index.contains(&format!("]({path})")), "{path}");
    }
    pages.remove("resources/oven.md");
    let pages = pages
        .iter()
        .map(|(path, text)| format!("==> {path}\n{text}"));
    insta::assert_snapshot!("stateless_pages", String::from_iter(pages));

    project.edit("api-specs/bakery/OvenCode.yaml", "name: code", "name: pin");
    let report = project
        .run(&["generate", "--check", "--format", "json"])
        .exits(1)
        .json();
    let files = report["files"].as_array().unwrap();
    let page = files
        .iter()
        .find(|file| file["path"] == "docs/ephemeral-resources/oven.md");
    assert_eq!(page.unwrap()["subject"], "ephemeral.bakery_oven");
}

#[test]
fn a_written_example_takes_the_place_of_an_actions_made_one() {
    let project = bakery("exact");
    let example = "action \"bakery_sweep\" \"nightly\" {}\n";
    project.write("overrides/bakery/examples/nightly.tf", example);
    project.write(
        "overrides/bakery/terraform.yaml",
        "resources: {Sweep: {examples: [{name: nightly}]}}",
    );
    project.run(&["generate"]).succeeds();
    let page = project.read(&format!("{BAKERY_DOCS}/actions/sweep.md"));
    assert_eq!(Vec::from_iter(code_blocks(&page)), [("terraform", example)]);
}

#[test]
fn terraform_takes_the_examples_of_lists_actions_and_ephemeral_resources() {
    for typing in ["exact", "sdk"] {
        let project = bakery(typing);
        let terraform = Terraform::new("local/bakery", &project.run(&["build"]).succeeds().path());
        for (path, page) in project.files(BAKERY_DOCS) {
            let extension = match path.split('/').next() {
                Some("list-resources") => "tfquery.hcl",
                Some("actions" | "ephemeral-resources") => "tf",
                _ => continue,
            };
            let blocks = code_blocks(&page).filter(|(language, _)| *language == "terraform");
            let text = Vec::from_iter(blocks.map(|(_, text)| text)).join("\n");
            assert!(text.contains("\"example\""), "{path} has no example");
            terraform.write(&format!("{}.{extension}", path.replace('/', "-")), &text);
        }
        terraform.run(&["fmt", "-check", "-diff"]).succeeds();
        terraform.run(&["validate", "-query"]).succeeds();

        terraform.write(
            "wrong.tfquery.hcl",
            "list \"bakery_oven\" \"wrong\" {\n  provider = bakery\n  config {}\n}\n",
        );
        terraform
            .run(&["validate", "-query"])
            .exits(1)
            .reports("shop");
    }
}

#[test]
fn inspect_finds_a_definition_by_the_name_of_any_of_its_types() {
    let project = bakery("exact");
    let types = [
        "ephemeral.bakery_oven",
        "bakery_oven",
        "list.bakery_oven",
        "action.bakery_sweep",
    ];
    let found = project
        .run(&[&["inspect", "--format", "json"], &types[..]].concat())
        .succeeds()
        .json();
    let names = Vec::from_iter(found.as_array().unwrap().iter().map(|own| &own["name"]));
    assert_eq!(names, ["OvenCode", "Oven", "Oven", "Sweep"]);
    (project.run(&["inspect", "bakery_sweep"]).exits(2)).reports("there is `action.bakery_sweep`");
}
