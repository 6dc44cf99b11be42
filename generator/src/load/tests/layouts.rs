use super::*;

const PLAIN_PRODUCT: &str = "{name: Library, legacy_name: lib}";
const PLAIN_SHELF: &str = "
name: Shelf
description: A shelf. More.
immutable: true
update_verb: PATCH
exclude_delete: true
custom_diff: [plan.erb]
async: {type: PollAsync, actions: [create]}
examples: [{name: basic, exclude_test: true}]
properties:
  - {name: wood, type: Enum, enum_values: [OAK, 'NO'], default_value: OAK, immutable: false}
  - {name: tag, api_name: tags, type: Array, item_type: {type: String}}
";

const RUBY_PRODUCT: &str =
    "--- !ruby/object:Api::Product\nname: Library\nlegacy_name: lib\napis_required: []";
const RUBY_SHELF: &str = "--- !ruby/object:Api::Resource
name: Shelf
description: A shelf. More.
immutable: true
update_verb: :PATCH
skip_delete: true
skip_sweeper: true
custom_diff: [plan.erb]
async: !ruby/object:Provider::Terraform::PollAsync
  actions: [create]
examples: [{name: basic, skip_test: true}]
properties:
  - !ruby/object:Api::Type::Enum
    name: wood
    values:
      - :OAK
      - :NO
    default_value: :OAK
    immutable: false
  - !ruby/object:Api::Type::Array {name: tag, api_name: tags, item_type: Api::Type::String}
";

const API: &str = "--- !ruby/object:Api::Product
name: Library
objects:
  - !ruby/object:Api::Resource
    name: Shelf
    description: A shelf.
    input: True
    update_verb: :PATCH
    async: !ruby/object:Api::OpAsync
      operation: {base_url: '{{op_id}}', wait_ms: 1000}
      status: {path: done}
    properties:
      - !ruby/object:Api::Type::Enum
        name: wood
        values:
          - :OAK
          - :\"NO\"
      - !ruby/object:Api::Type::Array {name: tags, item_type: Api::Type::String}
";
const TERRAFORM: &str = "--- !ruby/object:Provider::Terraform::Config
legacy_name: lib
overrides: !ruby/object:Overrides::ResourceOverrides
  Shelf: !ruby/object:Overrides::Terraform::ResourceOverride
    description: '{{description}} More.'
    skip_delete: true
    async: !ruby/object:Provider::Terraform::PollAsync {actions: [create]}
    custom_code: {resource_definition: plan.erb}
    examples: [{name: basic, skip_test: true}]
    properties:
      wood: !ruby/object:Overrides::Terraform::PropertyOverride
        default_value: :OAK
        input: false
      tags: !ruby/object:Overrides::Terraform::PropertyOverride {name: tag}
files: !ruby/object:Provider::Config::Files
  compile:
<%= include('files') -%>
  <%= include('more') -%>
";

#[test]
fn every_layout_gives_the_same_definition() {
    let load = |specs: &[_], overrides: &[_]| content(&clean(&inputs(specs, overrides)).merged);
    let plain = load(
        &[
            ("a/product.yaml", PLAIN_PRODUCT),
            ("a/Shelf.yaml", PLAIN_SHELF),
        ],
        &[],
    );
    let ruby = [
        ("a/product.yaml", RUBY_PRODUCT),
        ("a/Shelf.yaml", RUBY_SHELF),
        ("a/go_Shelf.yaml", PLAIN_SHELF),
    ];
    assert_eq!(load(&ruby, &[]), plain);
    let (api, terraform) = (("a/api.yaml", API), ("a/terraform.yaml", TERRAFORM));
    assert_eq!(
        load(&[api, terraform, ("a/other-tool.yaml", "[")], &[]),
        plain
    );
    assert_eq!(load(&[api], &[terraform]), plain);
}

#[test]
fn an_override_beside_the_definitions_always_applies() {
    let mut inputs = inputs(&[("a/api.yaml", API), ("a/terraform.yaml", TERRAFORM)], &[]);
    inputs.apply_overrides = false;
    let product = clean(&inputs);
    assert!(product.merged.resources[0].exclude_delete.is_true());
    assert_eq!(content(&product.api), content(&product.merged));
}

#[test]
fn an_api_file_alone_yields_nothing() {
    let mut inputs = inputs(&[("a/api.yaml", API)], &[]);
    let (loaded, messages) = run(&inputs);
    assert!(loaded.products.is_empty());
    assert!(messages[0].starts_with("warning: api.yaml:2:7 the product `a` yields nothing"));
    inputs.products = words(["a"]);
    assert!(run(&inputs).1[0].starts_with("error: "));
}

#[test]
fn keys_that_an_old_override_overlooked_stay_without_effect() {
    let terraform = TERRAFORM.replace("    properties:", "    parameters:");
    let (loaded, messages) = run(&inputs(
        &[("a/api.yaml", API), ("a/terraform.yaml", &terraform)],
        &[],
    ));
    assert_eq!(
        messages,
        [
            "warning: terraform.yaml:10:5 `parameters` has no effect here | list them under `properties`"
        ]
    );
    assert_eq!(
        field(&loaded.products[0].merged.resources[0], "wood").default_value,
        None
    );
}

#[test]
fn the_era_is_told_by_products_that_were_not_chosen() {
    let labels = "properties:\n- !ruby/object:Api::Type::KeyValueLabels\n";
    let old_diff = "custom_code:\n  resource_definition: x\n";
    let policy = "virtual_fields:\n  - name: 'deletion_policy'\n";
    let ruby = ("b/product.yaml", RUBY_PRODUCT);
    let plain = ("b/product.yaml", PLAIN_PRODUCT);
    let cases: &[(&[_], _)] = &[
        (&[("b/api.yaml", API)], Era::V4),
        (
            &[
                ruby,
                ("b/A.yaml", "exclude_validator: true"),
                ("b/B.yaml", labels),
            ],
            Era::V4,
        ),
        (&[ruby, ("b/A.yaml", old_diff)], Era::V4),
        (
            &[ruby, ("b/A.yaml", old_diff), ("b/B.yaml", labels)],
            Era::V5,
        ),
        (
            &[ruby, ("b/go_A.yaml", "skip_attribution_label: true")],
            Era::V5,
        ),
        (
            &[ruby, ("b/A.yaml", "skip_attribution_label: true")],
            Era::V6,
        ),
        (
            &[plain, ("b/A.yaml", "async:\n  operation:\n    wait_ms: 1")],
            Era::V6,
        ),
        (&[plain, ("b/A.yaml", policy)], Era::V6),
        (&[plain, ("b/A.yaml", "list_filter: tall")], Era::V7_43),
        (
            &[
                plain,
                ("b/A.yaml", policy),
                ("b/B.yaml", "deletion_policy_default: ABANDON"),
            ],
            Era::V7,
        ),
        (
            &[
                plain,
                (
                    "b/A.yaml",
                    "virtual_fields:\nproperties:\n- name: deletion_policy\n# wait_ms: 1",
                ),
            ],
            Era::V7,
        ),
    ];
    for (files, era) in cases {
        let mut inputs = inputs(&[files, &[PRODUCT][..]].concat(), &[]);
        inputs.products = words(["library"]);
        assert_eq!(run(&inputs).0.products[0].era, *era, "{files:?}");
    }
}

#[test]
fn a_given_era_decides_which_spellings_hold() {
    let shelf = "name: Shelf\nproperties:\n- {name: keyWo, type: int, write_only: true}";
    let mut inputs = inputs(&[PRODUCT, ("library/Shelf.yaml", shelf)], &[]);
    assert!(run(&inputs).1[0].starts_with("error: Shelf.yaml:3:23 unknown type `int`"));

    inputs.era = Some(Era::V6);
    let (loaded, messages) = run(&inputs);
    assert!(
        matches!(&messages[..], [only] if only.starts_with("warning: Shelf.yaml:3:23 unknown type"))
    );
    let key = field(&loaded.products[0].merged.resources[0], "keyWo");
    assert_eq!(words(key.r#type), ["String"]);
    assert_eq!(
        [key.write_only.get(), key.write_only_legacy.get()],
        [None, Some(true)]
    );
}
