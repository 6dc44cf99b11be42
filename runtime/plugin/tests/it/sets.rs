use std::sync::atomic::{AtomicUsize, Ordering};

use tfsmith_plugin::{Attribute as A, Block, Literal, Type, Value};

use crate::support::{toy, value};

const RULE: Block = &[
    A::string("name"),
    A::int("weight").default(Literal::Int(1)),
    A::string("zone").optional_computed(),
    A::string("uid").computed(),
];

fn rules() -> Value {
    value!({"rule": [
        {"name": "a", "weight": 1, "zone": "z1", "uid": "1"},
        {"name": "", "weight": 2, "zone": "z2", "uid": "2"},
    ]})
}

#[test]
fn members_match_in_any_order_with_defaults_and_computed_values() {
    let toy = toy(&[A::block_set("rule", RULE)]);
    assert!(!toy.changes(
        rules(),
        value!({"rule": [{"weight": 2}, {"name": "a", "zone": "z1"}]})
    ));
    assert!(toy.changes(
        rules(),
        value!({"rule": [{"weight": 2}, {"name": "a", "zone": "z9"}]})
    ));
}

#[test]
fn a_member_that_names_a_computed_value_chooses_before_one_that_leaves_it_open() {
    let prior = value!({"rule": [{"weight": 1, "zone": "z1"}, {"weight": 1, "zone": "z2"}]});
    assert!(
        !toy(&[A::block_set("rule", RULE)]).changes(prior, value!({"rule": [{}, {"zone": "z2"}]}))
    );
}

#[test]
fn computed_values_are_unknown_only_in_new_members() {
    let planned = toy(&[A::block_set("rule", RULE)])
        .planned(rules(), value!({"rule": [{"name": "a"}, {"name": "b"}]}));
    assert_eq!(
        *planned.at("rule"),
        value!([
            {"name": "a", "weight": 1, "zone": "z1", "uid": "1"},
            {"name": "b", "weight": 1, "zone": "?", "uid": "?"},
        ])
    );
}

#[test]
fn unknown_members_match_nothing_not_even_each_other() {
    let planned = toy(&[A::set("tags", &Type::String)])
        .planned(value!({"tags": ["a"]}), value!({"tags": ["?", "?"]}));
    assert_eq!(*planned.at("tags"), value!(["?", "?"]));
}

#[test]
fn a_key_function_decides_what_is_the_same_member() {
    let toy = toy(&[A::set("tags", &Type::String).set_key(|tag| tag.as_str().to_lowercase())]);
    assert!(!toy.changes(
        value!({"tags": ["a", "b"]}),
        value!({"tags": ["B", "A", "a"]})
    ));
    assert!(toy.changes(value!({"tags": ["a", "b"]}), value!({"tags": ["A"]})));
}

#[test]
fn apply_keeps_the_planned_spelling_of_the_same_members() {
    const TAGS: Block = &[A::set("tags", &Type::String).set_key(|tag| tag.as_str().to_lowercase())];
    let toy = crate::support::Widget {
        handler: |data| {
            data.set_id("w");
            data.set("tags", value!(["a"]))
        },
        ..crate::support::Widget::new(TAGS)
    }
    .start();
    let stored = |tag: &str| toy.create(value!({"tags": [tag]})).state.at("tags").clone();
    assert_eq!(stored("A"), value!(["A"]));
    assert_eq!(stored("b"), value!(["a"]));
}

#[test]
fn apply_stores_a_members_unset_text_as_empty() {
    const ICON: Block = &[A::string("title"), A::int("size")];
    const LINK: Block = &[A::string("label"), A::string("url"), A::block("icon", ICON)];
    const LINKS: Block = &[A::new("links", Type::BlockSet(LINK))];
    let toy = crate::support::Widget::new(LINKS).start();
    let state = toy
        .create(value!({"links": [{"url": "a", "icon": [{"size": 1}]}]}))
        .state;
    assert_eq!(state.at("links.0.label"), &value!(""));
    assert_eq!(state.at("links.0.icon.0.title"), &value!(""));
}

#[test]
fn editing_a_member_replaces_if_it_holds_a_force_new_value() {
    const DISK: Block = &[A::string("kind").force_new(), A::int("size")];
    let toy = toy(&[A::block_set("disk", DISK)]);
    let disk = |kind: Option<&str>, size: i64| value!({"disk": [{"kind": kind, "size": size}]});
    assert_eq!(
        toy.replaces(disk(Some("ssd"), 1), disk(Some("ssd"), 2)),
        ["disk"]
    );
    assert!(toy.replaces(disk(None, 1), disk(None, 2)).is_empty());
}

#[test]
fn a_function_on_the_set_can_hide_a_member_but_one_on_a_field_cannot() {
    const HIDDEN: Block = &[A::string("name").suppress(|_| true)];
    let toy = toy(&[
        A::set("tags", &Type::String).suppress(|_| true),
        A::block_set("rule", HIDDEN),
    ]);
    assert!(!toy.changes(value!({"tags": ["a"]}), value!({"tags": ["b", "c"]})));
    assert!(toy.changes(
        value!({"rule": [{"name": "a"}]}),
        value!({"rule": [{"name": "b"}]})
    ));
}

#[test]
fn the_work_on_a_large_set_grows_in_step_with_it() {
    const MEMBERS: usize = 10_000;
    static KEYS: AtomicUsize = AtomicUsize::new(0);
    let toy = toy(&[A::block_set("rule", RULE).set_key(|rule| {
        KEYS.fetch_add(1, Ordering::Relaxed);
        rule.at("name").to_text()
    })]);
    let set = |members: Vec<Value>| Value::map([("rule", members.into())]);
    let prior = (0..MEMBERS).map(|n| value!({"name": n, "weight": 1, "zone": "z", "uid": n}));
    let config = (1..=MEMBERS).rev().map(|n| value!({"name": n}));

    let planned = toy.planned(set(prior.collect()), set(config.collect()));
    let members = planned.at("rule").items();
    assert_eq!(members.len(), MEMBERS);
    assert_eq!(
        members.iter().filter(|member| !member.is_known()).count(),
        1
    );
    assert!(KEYS.load(Ordering::Relaxed) <= 7 * MEMBERS);
}
