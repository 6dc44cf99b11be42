//! Blocks that are published as attributes, where `[]` differs from leaving one out.

use tfsmith_plugin::{Attribute as A, Block, Provider, Value};
use tfsmith_protocol::{Provider as _, Subject};

use crate::support::{NAME, Widget, error, existing, toy, value};

const RULE: Block = &[A::string("port").required()];
const LIST: A = A::block_list("rules", RULE).optional_computed();
const SET: A = A::block_set("rules", RULE).optional_computed();

fn one_rule() -> Value {
    value!({"rules": [{"port": "80"}]})
}

#[test]
fn the_schema_has_an_attribute_and_no_block() {
    let schema = toy(&[LIST.as_attribute()])
        .0
        .schema(Subject::Resource(NAME));
    let block = schema.value.unwrap().block;
    let rules = &block.attributes[0];
    assert_eq!(
        (rules.name.as_str(), rules.optional, rules.computed),
        ("rules", true, true)
    );
    assert!(block.blocks.is_empty());
}

#[test]
fn an_empty_list_empties_it_and_null_keeps_it() {
    for block in [LIST, SET] {
        assert!(!toy(&[block]).changes(one_rule(), value!({"rules": []})));

        let toy = toy(&[block.as_attribute()]);
        assert!(!toy.changes(one_rule(), value!({"rules": null})));
        let emptied = toy.apply(&existing(one_rule()), &value!({"rules": []}));
        let state = emptied.into_result().unwrap().state;
        assert_eq!(*state.field("rules"), value!([]));
        assert!(!toy.changes(state, value!({"rules": []})));
    }
}

#[test]
fn a_create_keeps_null_and_empty_apart() {
    let plain = A::block_list("rules", RULE).as_attribute();
    let toy = Widget::new(&[plain]).start_in(Provider::new([], |_| Ok(())).with_sdk_plans());
    for rules in [Value::Null, value!([])] {
        let config = Value::map([("rules", rules.clone())]);
        assert_eq!(
            *toy.planned(Value::Null, config.clone()).field("rules"),
            rules
        );
        assert_eq!(*toy.create(config).state.field("rules"), rules);
    }
}

#[test]
fn the_provider_checks_what_terraform_checks_in_a_block() {
    let toy = toy(&[LIST.as_attribute().min_items(1)]);
    for (rules, finding) in [
        (value!([]), "rules: it takes at least 1, but has 0"),
        (
            value!([{"port": null}]),
            "rules.0.port: it must be specified",
        ),
    ] {
        let findings = toy.findings(Value::map([("rules", rules)]));
        assert!(findings.iter().any(|own| own == finding), "{findings:?}");
    }
    assert_eq!(toy.findings(value!({"rules": null})), [""; 0]);
    let plan = toy
        .0
        .plan(NAME, &existing(Value::Null), &value!({"rules": [null]}));
    assert!(error(plan).starts_with("Null value in a list or set: rules"));
}
