use tfsmith_plugin::{Attribute as A, Block, Change, ChangeKind, Literal, Type, Value};

use crate::support::{toy, value};

fn hides_unknown(attribute: A) -> A {
    attribute
        .force_new()
        .suppress(|change| !change.new.is_known())
        .suppress_sees_unknown()
}

#[test]
fn only_a_suppressor_that_asks_for_it_sees_an_unknown() {
    let (prior, config) = (value!({"it": "a"}), value!({"it": "?"}));
    let unaware = A::string("it")
        .force_new()
        .suppress(|change| change.new.is_empty());
    assert_eq!(
        toy(&[unaware]).replaces(prior.clone(), config.clone()),
        ["it"]
    );
    assert!(!toy(&[hides_unknown(A::string("it"))]).changes(prior, config));
}

#[test]
fn an_unknown_collection_is_a_change_of_length() {
    let two_to_unknown = |change: &Change| {
        (change.kind, change.old, change.new)
            == (ChangeKind::Length, &Value::Int(2), &Value::Unknown)
    };
    for (attribute, prior) in [
        (A::list("it", &Type::String), value!({"it": ["a", "b"]})),
        (A::map("it"), value!({"it": {"a": "1", "b": "2"}})),
    ] {
        let toy = toy(&[attribute.suppress(two_to_unknown).suppress_sees_unknown()]);
        assert!(!toy.changes(prior, value!({"it": "?"})));
    }
}

#[test]
fn a_suppressed_unknown_with_no_old_value_stays_unknown_if_anything_is_applied() {
    let toy = toy(&[hides_unknown(A::string("it")), A::int("size")]);
    assert!(!toy.changes(value!({}), value!({"it": "?"})));
    for prior in [Value::Null, value!({})] {
        let plan = toy.plan(prior, value!({"it": "?", "size": 1}));
        assert_eq!(*plan.instance.state.at("it"), Value::Unknown);
        assert!(plan.requires_replace.is_empty());
    }
}

#[test]
fn what_is_left_out_can_be_read_back_as_its_old_value() {
    const PART: Block = &[A::string("name")];
    fn reads_as_before(change: &Change) -> bool {
        ["part", "part.0.name", "hosts"]
            .iter()
            .all(|path| change.proposed_or_prior(path) == change.prior.at(path))
    }
    let toy = toy(&[
        A::block("part", PART).suppress(reads_as_before),
        A::list("hosts", &Type::String).suppress(reads_as_before),
    ]);
    let prior = || value!({"part": [{"name": "a"}], "hosts": ["h"]});
    assert!(!toy.changes(prior(), value!({})));
    assert!(toy.changes(prior(), value!({"hosts": []})));
    assert!(toy.changes(prior(), value!({"part": [{"name": "b"}]})));
}

#[test]
fn a_suppressed_length_drops_a_new_block_of_zeros_and_defaults() {
    const FLAGS: Block = &[
        A::bool("on").force_new(),
        A::int("level").default(Literal::Int(3)).force_new(),
    ];
    let toy = toy(&[A::block("flags", FLAGS).suppress(|change| change.kind == ChangeKind::Length)]);
    let config = || value!({"flags": [{"on": false}]});
    assert!(!toy.changes(value!({}), config()));
    assert_eq!(
        *toy.planned(Value::Null, config()).at("flags"),
        value!([{"on": false, "level": 3}])
    );
    assert!(toy.changes(value!({}), value!({"flags": [{"level": 4}]})));
}
