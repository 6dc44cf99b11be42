//! Examples on a page, from templates that lie beside the products as Magic Modules has them.

use crate::support::{Project, Run};

const PRODUCT: &str = "name: Shop
versions:
  - {name: ga, base_url: 'https://shop.example.com/v1/'}
  - {name: beta, base_url: 'https://shop.example.com/v1beta/'}
";
const WIDGET: &str =
    "name: Widget\nbase_url: widgets\nproperties: [{name: name, required: true}]\n";
const FOLDER: &str = "checkout/templates/terraform/samples/services/shop";

fn project(keys: &str, templates: &[(&str, &str)]) -> Project {
    let project = Project::outside_checkout();
    project.write("checkout/products/shop/product.yaml", PRODUCT);
    project.write(
        "checkout/products/shop/Widget.yaml",
        format!("{WIDGET}{keys}"),
    );
    for (name, text) in templates {
        project.write(&format!("{FOLDER}/{name}.tf.tmpl"), text);
    }
    project
}

fn generate(project: &Project, flags: &[&str]) -> (Run, String) {
    let command = ["generate", "--specs", "checkout/products", "--out", "out"];
    let run = project.run(&[&command, flags].concat());
    run.succeeds();
    (
        run,
        project.read("out/providers/google/docs/resources/shop_widget.md"),
    )
}

#[test]
fn a_template_is_filled_however_it_was_saved() {
    let keys = "samples:
  - primary_resource_id: main
    steps:
      - name: widget_basic
        resource_id_vars: {widget: small-one}
        vars: {size: 3, note: '{{$.PrimaryResourceId}}'}
        test_env_vars: {owner: ORG_ID}
";
    let template = r#"# [START widget]
resource "google_shop_widget" "{{$.PrimaryResourceId}}" {
  name  = "{{index $.ResourceIdVars "widget"}}"
  size  = {{ .Vars.size }}
  note  = "{{"{{"}}raw}} {{index $.Vars "note"}}"
  owner = "{{ index $.TestEnvVars "owner" }}"
}
# [END widget]

"#;
    let expected = r#"### Widget Basic

```terraform
resource "google_shop_widget" "main" {
  name  = "small-one"
  size  = 3
  note  = "{{raw}} {{$.PrimaryResourceId}}"
  owner = "my-org-id"
}
```
"#;
    for saved in [
        template.to_owned(),
        format!("\u{feff}{}", template.replace('\n', "\r\n")),
    ] {
        let (_, page) = generate(&project(keys, &[("widget_basic", &saved)]), &[]);
        assert!(page.contains(expected), "{page}");
    }
}

#[test]
fn a_page_shows_first_steps_and_chosen_ones_of_its_version() {
    let keys = "examples: [{name: older, primary_resource_id: main}]
samples:
  - steps: [{name: first}, {name: second}, {name: chosen, include_step_doc: true}]
  - {exclude_basic_doc: true, steps: [{name: hidden}]}
  - {min_version: beta, steps: [{name: preview}]}
";
    let names = ["older", "first", "second", "chosen", "hidden", "preview"];
    let project = project(keys, &names.map(|name| (name, "locals {}")));
    project.write(
        "checkout/templates/terraform/examples/older.tf.tmpl",
        "locals {}",
    );
    let titles = |flags: &[&str]| {
        let (_, page) = generate(&project, flags);
        Vec::from_iter(
            page.lines()
                .filter_map(|line| Some(line.strip_prefix("### ")?.to_owned())),
        )
    };
    assert_eq!(titles(&[]), ["First", "Chosen"]);
    assert_eq!(
        titles(&["--api-version", "beta"]),
        ["First", "Chosen", "Preview"]
    );
    assert_eq!(titles(&["--era", "7.43"]), ["Older", "First", "Chosen"]);
}

#[test]
fn a_sample_that_cannot_be_shown_is_left_out_with_the_reason() {
    let keys = "samples:
  - steps: [{name: absent}]
  - steps: [{name: looping}]
  - steps: [{name: astray, config_path: templates/../products/shop/product.yaml}]
  - steps: [{name: ../up}]
";
    let project = project(keys, &[("looping", "{{range $.Vars}}a{{end}}")]);
    let (run, page) = generate(&project, &[]);
    run.reports("there is no templates/terraform/samples/services/shop/absent.tf.tmpl")
        .reports("does more than insert a variable, in `{{range $.Vars}}")
        .reports("is not below `templates/`")
        .reports("its name cannot be a file's");
    assert!(!page.contains("Example Usage"), "{page}");
}
