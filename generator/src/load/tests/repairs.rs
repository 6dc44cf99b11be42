//! Overrides that add, remove and retype, and what the mock learns of them.

use super::*;

const SHELF: &str = "name: Shelf
immutable: true
response_wrapper: shelf
list: {items: shelves, paging: {type: page, first: 0}}
data_source: {name: rack, omit: [size]}
mock: {sets: {status: {phase: Ready, url: x}}}
properties:
- {name: size, type: Integer, required: true, default_value: 2, validation: {min: 1, max: 9}}
- {name: wood, type: Enum, enum_values: [oak], server_default: oak, ignore_read: true}
- name: rows
  type: Array
  max_size: 3
  item_type:
    type: NestedObject
    properties:
    - {name: label, type: String, validation: {regex: a}}
";

fn written(shelf: &str, text: &str, mark: fn(&str) -> String) -> Inputs {
    let product = mark("name: Library\nversions: []\nauthentication: {type: bearer}\n");
    inputs(
        &[
            ("library/product.yaml", &product),
            ("library/Shelf.yaml", &mark(shelf)),
        ],
        &[("library/terraform.yaml", text)],
    )
}

fn imported(text: &str) -> Inputs {
    written(SHELF, text, imported::marked)
}

fn of_shelf(keys: &str) -> String {
    format!("resources: {{Shelf: {keys}}}")
}

fn yaml(text: &str) -> Json {
    serde_yaml::from_str(text).unwrap()
}

fn keys_at(product: &Product, path: &str) -> Json {
    serde_json::to_value(field(&product.resources[0], path)).unwrap()
}

/// The field at a path after an override of the shelf's fields, on which the mock must agree.
#[track_caller]
fn repaired(fields: &str, path: &str) -> Json {
    let product = clean(&imported(&of_shelf(&format!("{{fields: {fields}}}"))));
    assert_eq!(content(&product.api), content(&product.merged));
    keys_at(&product.merged, path)
}

#[test]
fn a_key_is_removed_at_any_depth_before_the_others_apply() {
    let product = clean(&imported(
        "
product: {remove: [authentication]}
resources:
  Shelf:
    remove: [immutable, response_wrapper, list.paging, data_source.omit, mock.sets.status.url]
    list: {paging: {type: link}}
    fields:
      size: {remove: [default_value, validation.max]}
      wood: {remove: [enum_values, server_default, ignore_read]}
      rows: {remove: [item_type.properties, max_size]}
",
    ));
    let expected = "
name: Library
resources:
- name: Shelf
  list: {items: shelves, paging: {type: link}}
  data_source: {name: rack}
  mock: {sets: {status: {phase: Ready}}}
  properties:
  - {name: size, type: Integer, required: true, validation: {min: 1}}
  - {name: wood, type: String}
  - {name: rows, type: Array, item_type: {type: NestedObject}}
";
    assert_eq!(content(&product.merged), yaml(expected));
    assert_eq!(content(&product.api), yaml(expected));
    assert!(!product.merged.resources[0].written.has("immutable"));
}

#[test]
fn a_key_with_no_value_removes_nothing() {
    let product = clean(&imported(&of_shelf(
        "{list: null, remove: null, fields: {size: {default_value: ~, add: }}}",
    )));
    assert_eq!(content(&product.merged), content(&product.written));
}

#[test]
fn what_cannot_be_removed_is_reported() {
    let text = "resources:
  Shelf:
    remove: [list.pagin, list.paging.type, properties.size, update_url]
    fields:
      size: {remove: [name]}
      wood: {remove: type}
";
    let messages = run(&imported(text)).1;
    assert_eq!(
        Vec::from_iter(messages.iter().filter_map(|line| line.split(" | ").next())),
        [
            "warning: terraform.yaml:3:61 there is no `update_url` to remove",
            "error: terraform.yaml:3:14 unknown list key `pagin`",
            "error: terraform.yaml:3:26 an override cannot remove the paging's `type`",
            "error: terraform.yaml:3:44 `properties.size` leads into a value that has no keys",
            "error: terraform.yaml:5:23 an override cannot remove the field's `name`",
            "error: terraform.yaml:6:22 expected a list, found `type`",
        ]
    );
    assert!(messages[1].contains("did you mean `paging`?"));
}

#[test]
fn fields_are_added_below_old_and_new_ones_in_any_order() {
    assert_eq!(
        repaired(
            "{rows.lamp.watts: {add: true, type: Integer}, rows.lamp: {add: true, ignore_read: true}}",
            "rows.lamp"
        ),
        yaml("{name: lamp, ignore_read: true, properties: [{name: watts, type: Integer}]}")
    );
}

#[test]
fn additions_are_all_that_the_mock_learns_of_a_product_that_was_not_imported() {
    let text = "resources:
  Desk: {add: true, base_url: desks}
  Shelf:
    remove: [immutable]
    fields:
      room: {add: true, url_param_only: true}
      size: {type: Double}
";
    let product = clean(&written(SHELF, text, str::to_owned));
    let [shelf, desk] = &product.api.resources[..] else {
        panic!("the desk was not added");
    };
    assert_eq!(words(&desk.base_url), ["desks"]);
    assert_eq!(
        words(shelf.parameters.iter().map(|own| &own.name)),
        ["room"]
    );
    assert!(shelf.immutable.is_true());
    assert_eq!(keys_at(&product.api, "size")["type"], "Integer");
}

#[test]
fn an_addition_needs_a_free_name_and_an_object_to_hold_it() {
    let text = "resources:
  Shelf:
    add: true
    fields:
      size: {add: true}
      wood.grain: {add: true}
      rose.lamp: {add: true}
      sise: {type: Double}
";
    let messages = run(&imported(text)).1;
    assert_eq!(
        Vec::from_iter(messages.iter().filter_map(|line| line.split(" | ").next())),
        [
            "error: terraform.yaml:2:3 `Shelf` cannot be added, as it is there already",
            "error: terraform.yaml:5:7 `size` cannot be added, as it is there already",
            "error: terraform.yaml:6:7 `wood` is no object, and cannot hold `grain`",
            "error: terraform.yaml:7:7 Shelf has no field `rose`",
            "error: terraform.yaml:8:7 Shelf has no field `sise`",
        ]
    );
    assert!(messages[4].ends_with("did you mean `size`? | a new field needs `add: true`"));
}

#[test]
fn a_new_type_keeps_only_the_keys_that_fit_it() {
    for (path, keys, expected) in [
        (
            "size",
            "{type: Double}",
            "{name: size, type: Double, required: true, default_value: 2, validation: {min: 1, max: 9}}",
        ),
        (
            "size",
            "{type: String, validation: {max_length: 4}}",
            "{name: size, type: String, required: true, validation: {max_length: 4}}",
        ),
        (
            "wood",
            "{type: Boolean}",
            "{name: wood, type: Boolean, ignore_read: true}",
        ),
        ("rows", "{type: Json}", "{name: rows, type: Json}"),
        (
            "rows",
            "{item_type: {type: String}}",
            "{name: rows, type: Array, max_size: 3, item_type: {type: String}}",
        ),
    ] {
        assert_eq!(
            repaired(&format!("{{{path}: {keys}}}"), path),
            yaml(expected),
            "{keys}"
        );
    }
}

#[test]
fn how_terraform_sees_an_imported_api_is_kept_from_the_mock() {
    let product = clean(&imported(&of_shelf(
        "{name: Rack, custom_code: {encoder: wrap}, fields: {
          size: {type: String, custom_expand: parse, custom_flatten: print},
          wood: {default_value: false, default_from_api: true},
          rows.label: {exclude: true, ignore_write: true}}}",
    )));
    assert_eq!(content(&product.api), content(&product.written));
    assert_eq!(keys_at(&product.merged, "size")["type"], "String");
}

#[test]
fn a_shape_need_not_have_a_removed_key_in_every_use() {
    let product = "name: Library\nshapes: {Size: {field: {type: Integer}}}";
    let shelf = "name: Shelf\nproperties: [{name: a, shape: Size, default_value: 1}, {name: b, shape: Size}]";
    let product = clean(&inputs(
        &[
            ("library/product.yaml", product),
            ("library/Shelf.yaml", shelf),
        ],
        &[(
            "library/terraform.yaml",
            "shapes: {Size: {remove: [default_value]}}",
        )],
    ));
    assert!(
        field(&product.merged.resources[0], "a")
            .default_value
            .is_none()
    );
}

/// The last help of the one diagnostic about an imported shelf.
#[track_caller]
fn advice(inputs: &Inputs) -> String {
    let messages = run(inputs).1;
    assert_eq!(messages.len(), 1, "{messages:?}");
    messages[0].rsplit(" | ").next().unwrap().to_owned()
}

#[test]
fn a_mistake_in_an_imported_file_shows_its_place_in_the_override() {
    let opening = "specs/library/Shelf.yaml is imported, so make any change in overrides/library/terraform.yaml:\nresources:\n  Shelf:";
    for (old, new, example) in [
        (
            "first: 0",
            "first: x",
            " {list: {paging: {first: VALUE}}}  # or {remove: [list.paging.first]}",
        ),
        (
            "regex: a",
            "regex: []",
            "\n    fields:\n      rows.label: {validation: {regex: VALUE}}  # or {remove: [validation.regex]}",
        ),
        (
            "type: NestedObject",
            "type: []",
            "\n    fields:\n      rows: {item_type: {type: VALUE}}  # or {remove: [item_type.type]}",
        ),
    ] {
        let inputs = written(&SHELF.replace(old, new), "", imported::marked);
        assert_eq!(advice(&inputs), format!("{opening}{example}"));
    }
}

#[test]
fn an_imported_file_that_was_edited_is_to_be_restored() {
    let edited = |body: &str| imported::marked(body).replace("immutable", "imutable");
    let advice = advice(&written(SHELF, "", edited));
    assert!(
        advice.contains("restore it with `tfsmith import --force`"),
        "{advice}"
    );
}
