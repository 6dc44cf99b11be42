//! A wrong definition fails, and the override that is printed mends it.

use serde_json::{Value, json};

use super::{Bakery, each};

#[test]
fn exact_typing() {
    let resources = "
Rigid:
  base_url: rigids
  update_verb: PATCH
  properties: [{name: name, required: true, immutable: true}, {name: notes}, {name: fuelKind, immutable: true}]
Patched:
  base_url: patcheds
  update_verb: PATCH # verb
  properties: [{name: name, required: true, immutable: true}, {name: notes}]
Lean:
  base_url: leans
  update_verb: PATCH
  properties: [{name: name, required: true, immutable: true}, {name: remark}]
Counted:
  base_url: counteds
  update_verb: PATCH
  properties: [{name: name, required: true, immutable: true}, {name: rolls, type: Integer}]
Secretive:
  base_url: secretives
  update_verb: PATCH
  properties: [{name: name, required: true, immutable: true}, {name: recipe, input_only: true}]
Late:
  base_url: lates
  update_verb: PATCH
  properties: [{name: name, required: true, immutable: true}, {name: motto, update_only: true}]
";
    let plants = [
        ("fuelKind, immutable: true", "fuelKind"),
        ("PATCH # verb", "PUT"),
        ("rolls, type: Integer", "rolls"),
        ("recipe, input_only: true", "recipe"),
        (
            "{name: remark}",
            "{name: remark}, {name: width, type: Integer}",
        ),
        ("motto, update_only: true", "motto"),
    ];
    let advice = json!({
        "Counted": {"fields": {"rolls": {"type": "Integer"}}},
        "Late": {"fields": {"motto": {"update_only": true}}},
        "Lean": {"fields": {"width": {"exclude": true}}},
        "Patched": {"update_verb": "PATCH"},
        "Rigid": {"fields": {"fuelKind": {"immutable": true}}},
        "Secretive": {"fields": {"recipe": {"ignore_read": true}}},
    });
    let reasons = is_mended(&Bakery::planted("exact", resources, &plants), &advice);

    let lines = Vec::from_iter(reasons["bakery_rigid"].as_str().unwrap().lines());
    assert_eq!(lines[0], "update of `fuel_kind`: the API refuses the PATCH");
    assert!(
        lines[1].starts_with("  PATCH http://127.0.0.1:") && lines[1].contains("/rigids/tfsmith-"),
        "{}",
        lines[1]
    );
    assert!(lines[2].starts_with("  -> 400 "), "{}", lines[2]);
}

#[test]
fn the_sdks_typing() {
    let resources = "
Filled:
  base_url: filleds
  update_verb: PATCH
  properties: [{name: name, required: true, immutable: true}, {name: size, server_default: small, default_from_api: true}]
Hidden:
  base_url: hiddens
  update_verb: PATCH
  properties: [{name: name, required: true, immutable: true}, {name: recipe, input_only: true}]
";
    let plants = [
        (", server_default: small, default_from_api: true", ""),
        (", input_only: true", ""),
    ];
    let advice = json!({
        "Filled": {"fields": {"size": {"default_from_api": true}}},
        "Hidden": {"fields": {"recipe": {"ignore_read": true}}},
    });
    is_mended(&Bakery::planted("sdk", resources, &plants), &advice);
}

/// Gives the reasons of the run that fails.
#[track_caller]
fn is_mended(bakery: &Bakery, expected: &Value) -> Value {
    let failed = bakery.run(&[]);
    let reasons = each(failed.exits(1), "reason");
    let advised = reasons.as_object().unwrap().values().flat_map(|reason| {
        let reason = reason.as_str().unwrap_or_default();
        let (_, yaml) = (reason.split_once("add to overrides/bakery/terraform.yaml:\n"))
            .unwrap_or_else(|| panic!("{failed}"));
        let keys: Value = serde_yaml::from_str(yaml).unwrap_or_else(|_| panic!("{failed}"));
        keys["resources"].as_object().unwrap().clone()
    });
    assert_eq!(Value::from_iter(advised), *expected, "{failed}");
    assert_eq!(json!(bakery.mock.objects()), json!({}));

    let overrides = json!({"resources": expected}).to_string();
    bakery
        .project
        .write("overrides/bakery/terraform.yaml", overrides);
    let mended = bakery.run(&[]);
    let results = each(mended.succeeds(), "result");
    assert!(
        results
            .as_object()
            .unwrap()
            .values()
            .all(|own| own == "passed"),
        "{mended}"
    );
    reasons
}
