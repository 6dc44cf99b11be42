use tfsmith_plugin::{Attribute as A, Block, Type, Value, set};

use crate::support::{Widget, toy, value};

/// The value of `attribute`, which is named `it`, as a create handler reads it.
fn received(attribute: A, members: Value) -> Value {
    let toy = Widget {
        handler: |data| data.set("seen", format!("{:?}", data.get("it"))),
        ..Widget::new(&[attribute, A::string("seen").computed()])
    }
    .start();
    let config = Value::map([("it", members)]);
    let planned = toy.planned(Value::Null, config.clone()).at("it").clone();
    let seen = toy.create(config).state.at("seen").clone();
    assert_eq!(seen.as_str(), format!("{planned:?}"));
    planned
}

#[test]
fn text_is_ordered_by_the_digits_of_its_checksum() {
    // The checksums are 3904355907, 1908338681, 112844655 and 2564639436.
    assert_eq!(
        received(A::set("it", &Type::String), value!(["a", "b", "c", "d"])),
        value!(["c", "b", "d", "a"])
    );
}

#[test]
fn members_whose_checksums_collide_are_both_kept() {
    assert_eq!(set::code("plumless"), set::code("buckeroo"));
    let plain = A::set("it", &Type::String);
    for attribute in [plain, plain.set_key(Value::to_text)] {
        assert_eq!(
            received(attribute, value!(["plumless", "buckeroo"])),
            value!(["buckeroo", "plumless"])
        );
        assert!(
            toy(&[attribute]).changes(value!({"it": ["plumless"]}), value!({"it": ["buckeroo"]}))
        );
    }
}

#[test]
fn a_key_function_decides_the_order_at_any_depth() {
    const INNER: Block = &[
        A::set("names", &Type::String).set_key(|name| name.as_str().to_lowercase()),
        A::set("ports", &Type::Int).set_key(|port| set::key_with_code(port.as_int(), "")),
    ];
    assert_eq!(
        received(
            A::block_set("it", INNER),
            value!([{"names": ["A", "B", "C"], "ports": [9, 80, 443]}])
        ),
        value!([{"names": ["C", "B", "A"], "ports": [443, 80, 9]}])
    );
}

#[test]
fn a_handler_reads_its_own_write_in_order() {
    let toy = Widget {
        handler: |data| {
            data.set("it", value!(["a", "b", "c"]))?;
            data.set("first", data.get("it.0").clone())
        },
        ..Widget::new(&[
            A::set("it", &Type::String).computed(),
            A::string("first").computed(),
        ])
    }
    .start();
    assert_eq!(*toy.create(value!({})).state.at("first"), value!("c"));
}

#[test]
fn a_key_function_gets_zero_for_null_and_nothing_that_only_the_provider_sets() {
    const RULE: Block = &[
        A::string("name"),
        A::int("size"),
        A::string("uid").computed(),
    ];
    let toy = toy(&[A::block_set("rule", RULE).set_key(|rule| set::block_text(rule, &[]))]);
    assert!(!toy.changes(
        value!({"rule": [{"name": "a", "size": 0, "uid": "1"}]}),
        value!({"rule": [{"name": "a"}]})
    ));
}
