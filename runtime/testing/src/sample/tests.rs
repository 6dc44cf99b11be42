use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use tfsmith_model::Case;
use tfsmith_plugin::{Attribute, Block, Type, Value, ensure};

use super::{Choice, Sampler, Varied};

fn case(attributes: Json) -> Case {
    serde_json::from_value(json!({ "attributes": attributes })).unwrap()
}

fn chosen<'a>(sampler: &'a Sampler, choice: &Choice) -> Vec<&'a str> {
    let nodes = (0..sampler.nodes.len()).filter(|node| choice.has(*node));
    nodes.map(|node| sampler.path(node)).collect()
}

fn full(block: Block, hints: Json) -> anyhow::Result<Value> {
    let case = case(hints);
    let sampler = Sampler::new(
        block,
        &case,
        &BTreeMap::from([("site".into(), json!("north"))]),
    );
    sampler.config(&sampler.full(), &Varied::new())
}

#[test]
fn choices_keep_group_rules_and_between_them_set_everything() {
    const POWER: &[&str] = &["cable", "battery"];
    static BATTERY: Block = &[Attribute::int("cells"), Attribute::string("maker")];
    static LAMP: Block = &[
        Attribute::string("cable")
            .exactly_one_of(POWER)
            .required_with(&["plug"]),
        Attribute::block("battery", BATTERY).exactly_one_of(POWER),
        Attribute::string("plug"),
        Attribute::string("shade").conflicts_with(&["plug"]),
        Attribute::string("serial").computed(),
    ];
    let case = Case::default();
    let sampler = Sampler::new(LAMP, &case, &BTreeMap::new());
    assert_eq!(chosen(&sampler, &sampler.minimal()), ["cable", "plug"]);
    assert_eq!(
        chosen(&sampler, &sampler.sparse()),
        ["battery", "battery.0.cells"]
    );
    let others = sampler.alternatives(&sampler.full());
    assert_eq!(
        Vec::from_iter(others.iter().map(|choice| chosen(&sampler, choice))),
        [["battery", "battery.0.cells", "battery.0.maker", "shade"]]
    );
}

#[test]
fn a_group_that_one_member_declares_keeps_the_others_apart_too() {
    static LAMP: Block = &[
        Attribute::string("cable"),
        Attribute::string("battery"),
        Attribute::string("crank").exactly_one_of(&["cable", "battery", "crank"]),
    ];
    let case = Case::default();
    let sampler = Sampler::new(LAMP, &case, &BTreeMap::new());
    assert_eq!(chosen(&sampler, &sampler.full()), ["cable"]);
}

#[test]
fn values_pass_validators_and_follow_hints() {
    static LAMP: Block = &[
        Attribute::string("mode").allowed(&["MODE_UNSPECIFIED", "DIM", ""]),
        Attribute::list("tags", &Type::String).min_items(2),
        Attribute::string("timer").validate(&[|value| {
            ensure!(value.as_str().ends_with("0s"));
            Ok(())
        }]),
        Attribute::string("code").validate(&[|value| {
            ensure!(value.as_str().starts_with("X-"));
            Ok(())
        }]),
        Attribute::string("room"),
        Attribute::string("note"),
    ];
    let hints = json!({
        "code": { "patterns": [r"^X-\d{2}$"] },
        "room": { "sample": "{{site}}/hall" },
        "note": { "sample": [] },
    });
    let expected = Value::map([
        ("mode", "DIM".into()),
        ("tags", vec!["tags-a".into(), "tags-b".into()].into()),
        ("timer", "3600s".into()),
        ("code", "X-11".into()),
        ("room", "north/hall".into()),
        ("note", Value::Null),
    ]);
    assert_eq!(full(LAMP, hints).unwrap(), expected);
}

#[test]
fn where_nothing_fits_the_error_says_how_to_give_a_sample() {
    static LAMP: Block = &[Attribute::string("key").validate(&[|_| tfsmith_plugin::bail!("no")])];
    let error = full(LAMP, json!({})).unwrap_err().to_string();
    assert!(
        error.starts_with("`key`: ") && error.contains("`sample: <value>`"),
        "{error}"
    );
}

#[test]
fn updates_are_grouped_by_top_level_attribute_and_spare_what_cannot_change() {
    static BULB: Block = &[
        Attribute::int("watts"),
        Attribute::bool("lit"),
        Attribute::string("socket").force_new(),
    ];
    static LAMP: Block = &[Attribute::string("room"), Attribute::block("bulb", BULB)];
    let case = case(json!({ "room": { "fixed": true } }));
    let sampler = Sampler::new(LAMP, &case, &BTreeMap::new());
    assert_eq!(
        sampler.updatable(&sampler.full()),
        [("bulb", Varied::from([2, 3]))]
    );
    assert_eq!(sampler.immutable(&sampler.full()), [4]);
}
