use serde_json::json;

use super::*;

const LIBRARY: &str = "name: Library
shapes:
  Metadata:
    parameters: {object: , owned: true}
    field:
      type: NestedObject
      description: About the $(object).
      required: $(owned)
      properties:
        - {name: owner, when: $(owned)}
        - {name: donor, unless: $(owned)}
        - {name: note, shape: Note, arguments: {topic: $(object)}}
  Note:
    parameters: {topic: }
    field: {description: A note on the $(topic)., properties: [{name: text}]}
";

const SHELF: &str = "name: Shelf
properties:
  - {name: own, shape: Metadata, arguments: {object: shelf}, required: false}
  - {name: lent, item_type: {shape: Metadata, arguments: {owned: false, object: book}}}
";

fn library(product: &str, shelf: &str, terraform: &str) -> Inputs {
    let specs = [
        ("library/product.yaml", product),
        ("library/Shelf.yaml", shelf),
    ];
    inputs(&specs, &[("library/terraform.yaml", terraform)])
}

fn names(field: &Field) -> Vec<String> {
    words(field.children().iter().map(|child| &child.name))
}

#[test]
fn each_use_gets_its_own_arguments() {
    let product = clean(&library(LIBRARY, SHELF, ""));
    let shelf = &product.merged.resources[0];
    let (own, lent) = (
        field(shelf, "own"),
        field(shelf, "lent").item_type.as_ref().unwrap(),
    );
    assert_eq!(names(own), ["owner", "note"]);
    assert_eq!(names(lent), ["donor", "note"]);
    assert_eq!(lent.description, "About the book.");
    assert_eq!(field(shelf, "lent.note").description, "A note on the book.");
    assert_eq!([own.required.get(), lent.required.get()], [Some(false); 2]);
    assert_eq!(words(&own.shape), ["Metadata"]);
    assert_eq!(
        json!(own.arguments),
        json!({"object": "shelf", "owned": true})
    );
}

#[test]
fn an_override_of_a_shape_reaches_every_use_and_leaves_it_shared() {
    let terraform = "
shapes:
  Metadata: {fields: {owner: {description: Owns the $(object).}}}
  Note: {sensitive: true}
";
    let product = clean(&library(LIBRARY, SHELF, terraform));
    let shelf = &product.merged.resources[0];
    assert_eq!(field(shelf, "own.owner").description, "Owns the shelf.");
    assert!(
        field(shelf, "own.note").sensitive.is_true()
            && field(shelf, "lent.note").sensitive.is_true()
    );
    assert_eq!(words(&field(shelf, "own").shape), ["Metadata"]);
}

#[test]
fn a_use_whose_children_were_changed_is_no_longer_shared() {
    let terraform =
        "resources: {Shelf: {fields: {own: {immutable: true}, lent.note.text: {output: true}}}}";
    let product = clean(&library(LIBRARY, SHELF, terraform));
    let shelf = &product.merged.resources[0];
    assert_eq!(words(&field(shelf, "own").shape), ["Metadata"]);
    assert_eq!(field(shelf, "lent").item_type.as_ref().unwrap().shape, None);
    assert_eq!(field(shelf, "lent.note").shape, None);
}

#[test]
fn a_path_that_is_in_no_use_is_missing() {
    assert_eq!(
        run(&library(
            LIBRARY,
            SHELF,
            "shapes: {Metadata: {fields: {ownr: {}}}}"
        ))
        .1,
        [
            "error: terraform.yaml:1:30 Metadata has no field `ownr` | did you mean `owner`? | a new field needs `add: true`"
        ]
    );
}

#[test]
fn a_wrong_use_shows_both_places() {
    let shelf = "name: Shelf
properties:
  - {name: a, shape: Metadata, arguments: {objct: shelf}}
  - {name: b, shape: Metdata}
  - {name: c, shape: Note, arguments: {topic: [a]}}
";
    assert_eq!(
        run(&library(LIBRARY, shelf, "")).1,
        [
            "error: Shelf.yaml:3:22 the shape `Metadata` needs the argument `object` | product.yaml:4:18 this parameter has no default",
            "error: Shelf.yaml:3:44 the shape `Metadata` has no parameter `objct` | product.yaml:3:3 the shape is defined here | did you mean `object`?",
            "error: Shelf.yaml:4:22 the product has no shape `Metdata` | did you mean `Metadata`?",
            "error: Shelf.yaml:5:47 expected text, found a list",
        ]
    );
}

#[test]
fn an_undeclared_parameter_is_reported_even_with_no_use() {
    let product =
        "name: Library\nshapes:\n  A: {parameters: {size: 1}, field: {max_size: $(sise)}}";
    assert_eq!(
        run(&library(product, "name: Shelf", "")).1,
        [
            "error: product.yaml:3:48 the shape `A` has no parameter `sise` | product.yaml:3:3 the shape is defined here | did you mean `size`?"
        ]
    );
}

const USES_A0: &str = "{name: Shelf, properties: [{name: a, shape: A0}]}";

#[test]
fn a_cycle_shows_each_step() {
    let product = "name: Library
shapes:
  A0: {field: {properties: [{name: b, shape: B}]}}
  B: {field: {item_type: {shape: A0}}}
";
    assert_eq!(
        run(&library(product, USES_A0, "")).1,
        [
            "error: product.yaml:4:34 the shape `A0` contains itself | product.yaml:3:3 the shape is defined here | product.yaml:3:46 it uses `B` here"
        ]
    );
}

#[test]
fn shapes_cannot_fill_memory_or_the_stack() {
    for (levels, field, limit) in [
        (
            30,
            "{properties: [{name: a, shape: NEXT}, {name: b, shape: NEXT}]}",
            "50000 fields",
        ),
        (500, "{item_type: {shape: NEXT}}", "128 levels"),
        (40, "{shape: NEXT, arguments: {p: $(p)$(p)}}", "64 KiB"),
    ] {
        let mut product = "name: Library\nshapes:\n".to_owned();
        for level in 0..=levels {
            let field = if level == levels { "{}" } else { field };
            let field = field.replace("NEXT", &format!("A{}", level + 1));
            product += &format!("  A{level}: {{parameters: {{p: x}}, field: {field}}}\n");
        }
        let (_, messages) = run(&library(&product, USES_A0, ""));
        assert!(
            matches!(&messages[..], [only] if only.ends_with(limit)),
            "{messages:?}"
        );
    }
}

#[test]
fn an_empty_product_file_is_one_mistake_and_not_one_for_each_use() {
    assert_eq!(
        run(&library("", SHELF, "")).1,
        ["error: product.yaml:1:1 expected a mapping, found nothing"]
    );
}

const RACK: &str = "parameters: {room: , locked: false}
resource:
  base_url: rooms/$(room)/racks
  description: A rack.
  properties:
    - {name: name}
    - {shape: Size}
    - {name: lock, when: $(locked)}
";

fn with_files(shelf: &str, more: &[(&str, &str)]) -> Inputs {
    let files = [
        PRODUCT,
        ("library/shapes/Rack.yaml", RACK),
        (
            "library/shapes/Size.yaml",
            "fields: [{name: width}, {name: height}]",
        ),
        ("library/Shelf.yaml", shelf),
    ];
    inputs(&[&files, more].concat(), &[])
}

#[test]
fn a_shape_in_a_file_of_its_own_gives_a_resource_or_several_fields() {
    let shelf = "{name: Shelf, shape: Rack, arguments: {room: attic}, description: A shelf., properties: [{name: wood}]}";
    let product = clean(&with_files(shelf, &[]));
    let shelf = &product.merged.resources[0];
    assert_eq!(words(&shelf.base_url), ["rooms/attic/racks"]);
    assert_eq!(shelf.description, "A shelf.");
    let names = words(shelf.properties.iter().map(|own| &own.name));
    assert_eq!(names, ["name", "width", "height", "wood"]);
}

#[test]
fn a_shape_of_the_wrong_kind_or_without_an_end_is_refused() {
    for (shelf, more, message) in [
        (
            "{name: Shelf, shape: Size}",
            "field: {}",
            "has `fields`, and this place needs one with `resource`",
        ),
        (
            "{name: Shelf, properties: [{name: a, shape: Rack}]}",
            "field: {}",
            "has `resource`, and this place needs one with `field`",
        ),
        (
            "{name: Shelf, properties: [{name: a, shape: Size}]}",
            "field: {}",
            "`name` cannot stand beside a shape of several fields",
        ),
        (
            "{name: Shelf, properties: [{shape: More}]}",
            "fields: [{shape: More}]",
            "the shape `More` contains itself",
        ),
        (
            "{name: Shelf, shape: More}",
            "resource: {shape: More}",
            "the shape `More` contains itself",
        ),
        (
            "name: Shelf",
            "{field: {}, fields: []}",
            "needs one of `field`, `fields` and `resource`",
        ),
        ("name: Shelf", "fields: {name: a}", "expected a list"),
    ] {
        let (_, messages) = run(&with_files(shelf, &[("library/shapes/More.yaml", more)]));
        assert!(
            matches!(&messages[..], [only] if only.contains(message)),
            "{message}: {messages:?}"
        );
    }
}
