//! Alternatives, which exact typing makes variants of.

use serde_json::{Value, json};

use super::jars::{CREATE, Jars, READ, UPDATE};
use super::{assert_fields, definition, field, yaml};
use crate::support::{Project, Run};

const SCHEMAS: &str = "
    Cork: {required: [kind], properties: {kind: {type: string}, depth: {type: integer}}}
    Screw: {required: [kind], properties: {kind: {type: string}, turns: {type: integer}}}
    Lid:
      properties: {kind: {type: string}, colour: {type: string}}
      discriminator: {propertyName: kind, mapping: {clip: '#/components/schemas/Clip'}}
    Clip: {allOf: [$ref: '#/components/schemas/Lid', properties: {wire: {type: string}}]}";

fn with_lid(schema: &str) -> Jars {
    Jars::with(&format!("lid: {schema}")).set("/components", json!({"schemas": yaml(SCHEMAS)}))
}

fn import(jars: &Jars, typing: &str) -> (Value, Run) {
    let project = Project::with(&[("api", &jars.text())]);
    let run = project.run(&["import", "api", "--typing", typing]);
    run.succeeds();
    project.run(&["check", "--deny-warnings"]).succeeds();
    (definition(&project, "jars/Jar"), run)
}

/// The name and the tag of each variant among the fields of an object.
fn variants(object: &Value) -> Value {
    let fields = object["properties"].as_array().unwrap().iter();
    let variants = fields.filter(|own| own.get("variant").is_some());
    (variants.map(|own| (own["name"].as_str().unwrap(), own["tag"].clone()))).collect()
}

fn lid(jar: &Value) -> &Value {
    let mut fields = jar["properties"].as_array().unwrap().iter();
    fields.find(|own| own["name"] == "lid").unwrap()
}

const CORK_OR_SCREW: &str =
    "oneOf: [$ref: '#/components/schemas/Cork', $ref: '#/components/schemas/Screw']";

#[test]
fn each_way_to_tell_alternatives_apart_gives_variants() {
    let mapped = "mapping: {C: '#/components/schemas/Cork', S: '#/components/schemas/Screw'}";
    for (schema, expected) in [
        (
            format!("{{{CORK_OR_SCREW}, discriminator: {{propertyName: kind, {mapped}}}}}"),
            "{c: {kind: C}, s: {kind: S}}",
        ),
        (
            format!("{{{CORK_OR_SCREW}, discriminator: {{propertyName: kind}}}}"),
            "{cork: {kind: Cork}, screw: {kind: Screw}}",
        ),
        (
            "{anyOf: [{properties: {v: {const: 1}, a: {type: string}}}, {properties: {v: {const: 2}}}]}".to_owned(),
            "{v_1: {v: 1}, v_2: {v: 2}}",
        ),
        ("{$ref: '#/components/schemas/Lid'}".to_owned(), "{clip: {kind: clip}}"),
        (
            "{oneOf: [{title: Wax, properties: {drops: {type: integer}}}, {title: Foil, properties: {folds: {type: integer}}}]}".to_owned(),
            "{wax: null, foil: null}",
        ),
        (
            "{properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}".to_owned(),
            "{a: null, b: null}",
        ),
    ] {
        let (jar, _) = import(&with_lid(&schema), "exact");
        assert_eq!(variants(lid(&jar)), yaml(expected), "{schema}");

        let (jar, _) = import(&with_lid(&format!("{{type: array, items: {schema}}}")), "exact");
        assert_eq!(variants(&lid(&jar)["item_type"]), yaml(expected), "{schema}");
    }
}

#[test]
fn a_bases_fields_stand_beside_its_subtypes() {
    let (jar, _) = import(&with_lid("{$ref: '#/components/schemas/Lid'}"), "exact");
    assert_fields(
        &jar,
        "{lid.colour: {type: String}, lid.clip.wire: {type: String}}",
    );
}

#[test]
fn a_variant_that_no_update_takes_replaces_the_object() {
    let union = format!("{{{CORK_OR_SCREW}, discriminator: {{propertyName: kind}}}}");
    let mut jars = with_lid("{}");
    for part in [CREATE, READ] {
        let mut schema = yaml(&union);
        schema["properties"] = yaml("{id: {type: string, readOnly: true}, label: {type: string}}");
        jars = jars.set(part, schema);
    }
    let (jar, _) = import(
        &jars.set(UPDATE, yaml("properties: {label: {type: string}}")),
        "exact",
    );
    assert_eq!(field(&jar, "cork")["immutable"], true);
    assert_eq!(field(&jar, "label")["immutable"], Value::Null);
}

#[test]
fn the_report_names_each_union_that_has_no_variants() {
    for (schema, typing, note) in [
        (
            format!("{{{CORK_OR_SCREW}}}"),
            "exact",
            "has the fields of all its alternatives, as they cannot be told apart",
        ),
        (
            format!("{{{CORK_OR_SCREW}, discriminator: {{propertyName: kind}}}}"),
            "sdk",
            "has the fields of all its alternatives, as only exact typing has variants",
        ),
        (
            "{$ref: '#/components/schemas/Lid'}".to_owned(),
            "sdk",
            "lacks the fields of its subtypes",
        ),
    ] {
        let (jar, run) = import(&with_lid(&schema), typing);
        run.prints(note);
        assert_eq!(variants(lid(&jar)), json!({}));
    }
}

#[test]
fn variants_with_more_fields_than_a_resource_may_nest_keep_them_all() {
    let variant = |name: &str| {
        let fields = (0..600).map(|number| (format!("{name}{number}"), json!({"type": "string"})));
        json!({"title": name, "properties": Value::from_iter(fields)})
    };
    let union = json!({"oneOf": [variant("cork"), variant("screw")]});
    let jars = Jars::with("{}")
        .set(CREATE, union.clone())
        .set(UPDATE, union);
    let jar = jars.jar();
    for name in ["cork", "screw"] {
        let mut fields = jar["properties"].as_array().unwrap().iter();
        let variant = fields.find(|own| own["name"] == name).unwrap();
        assert_eq!(variant["properties"].as_array().unwrap().len(), 600);
    }
}

#[test]
fn the_discriminator_of_a_union_within_a_union_tells_only_its_own_apart() {
    let sealed = format!(
        "{{properties: {{use: {{const: seal}}}}, {CORK_OR_SCREW}, discriminator: {{propertyName: kind}}}}"
    );
    let loose = "{properties: {use: {const: cover}, kind: {enum: [cloth]}}}";
    let (jar, _) = import(
        &with_lid(&format!("{{oneOf: [{sealed}, {loose}]}}")),
        "exact",
    );
    assert_eq!(
        variants(lid(&jar)),
        json!({"seal": {"use": "seal"}, "cover": {"use": "cover"}})
    );
}
