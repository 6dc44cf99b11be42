use super::*;

const SHELF: &str = "
name: Shelf
description: A shelf.
import_format: [a, b]
custom_code: {encoder: encode}
properties:
  - {name: id, required: true, immutable: true, output: true}
  - name: rows
    item_type: {properties: [{name: heightCm}]}
  - name: tags
    value_type: {properties: [{name: colour, api_name: color}]}
";

fn overridden(text: &str) -> Inputs {
    inputs(
        &[PRODUCT, ("library/Shelf.yaml", SHELF)],
        &[("library/terraform.yaml", text)],
    )
}

#[test]
fn absent_differs_from_false_and_the_api_stays_as_it_was() {
    let product = clean(&overridden(
        "resources: {Shelf: {fields: {id: {required: false, output: }}}}",
    ));
    let id = field(&product.merged.resources[0], "id");
    assert_eq!(
        [id.required, id.immutable, id.output].map(|flag| flag.get()),
        [Some(false), Some(true), Some(true)]
    );
    assert!(field(&product.api.resources[0], "id").required.is_true());
}

#[test]
fn mappings_merge_and_lists_are_replaced() {
    let product = clean(&overridden(
        "resources: {Shelf: {import_format: [c], custom_code: {decoder: decode}, description: '{{description}} More.'}}",
    ));
    let shelf = &product.merged.resources[0];
    assert_eq!(words(&shelf.import_format), ["c"]);
    assert_eq!(words(&*shelf.custom_code.encoder), ["encode"]);
    assert_eq!(words(&*shelf.custom_code.decoder), ["decode"]);
    assert_eq!(shelf.description, "A shelf. More.");
}

#[test]
fn paths_use_the_original_names_and_a_rename_keeps_the_json_name() {
    let product = clean(&overridden(
        "
resources:
  Shelf:
    name: Rack
    fields:
      rows: {name: row}
      rows.heightCm: {sensitive: true}
      tags.colour: {name: hue}
",
    ));
    let rack = &product.merged.resources[0];
    assert_eq!(words(&rack.api_name), ["Shelf"]);
    assert_eq!(words(&field(rack, "row").api_name), ["rows"]);
    assert_eq!(words(&field(rack, "tags.hue").api_name), ["color"]);
    assert!(field(rack, "row.heightCm").sensitive.is_true());
}

#[test]
fn every_missing_target_is_reported_with_the_nearest_name() {
    let text = "resorces: {}
product: {dispay_name: x}
shapes: {Absent: {}}
resources:
  Shelve: {}
  Shelf:
    fields:
      rows.0.height_cm: {}
      id: {requird: true}
      tags: true
";
    assert_eq!(
        run(&overridden(text)).1,
        [
            "error: terraform.yaml:1:1 unknown override key `resorces` | did you mean `resources`? | an override holds `product`, `shapes` and `resources`",
            "error: terraform.yaml:2:11 unknown product key `dispay_name` | did you mean `display_name`?",
            "error: terraform.yaml:3:10 the product has no shape `Absent`",
            "error: terraform.yaml:5:3 Library has no resource `Shelve` | did you mean `Shelf`? | a new resource needs `add: true`",
            "error: terraform.yaml:8:7 Shelf has no field `rows.0.height_cm` | did you mean `rows.heightCm`? | a new field needs `add: true`",
            "error: terraform.yaml:9:12 unknown field key `requird` | did you mean `required`?",
            "error: terraform.yaml:10:13 expected a mapping, found `true`",
        ]
    );
}

#[test]
fn an_unreadable_resource_is_not_also_a_missing_target() {
    let overrides = [(
        "library/terraform.yaml",
        "resources: {Shelf: {immutable: true}}",
    )];
    let (_, messages) = run(&inputs(
        &[PRODUCT, ("library/Shelf.yaml", "name: [")],
        &overrides,
    ));
    assert_eq!(messages.len(), 1);
    assert!(messages[0].contains("invalid YAML"));
}
