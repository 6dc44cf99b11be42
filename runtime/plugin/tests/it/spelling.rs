//! Null, empty and unknown in the plans of a provider that stands in for one built on the SDK.

use tfsmith_plugin::{Attribute as A, Block, Literal, Provider, Type, Value};

use crate::support::{Toy, Widget, toy, value};

const KINDS: Block = &[
    A::string("text"),
    A::int("number"),
    A::list("list", &Type::String),
    A::set("set", &Type::String),
    A::map("map"),
];

const OPEN_KINDS: Block = &[
    A::string("text").optional_computed(),
    A::list("list", &Type::String).optional_computed(),
    A::set("set", &Type::String).optional_computed(),
    A::map("map").optional_computed(),
];

fn start(widget: Widget) -> Toy {
    widget.start_in(Provider::new([], |_| Ok(())).with_sdk_plans())
}

fn plan(attributes: &[A], prior: Value, config: Value) -> Value {
    let mut planned = start(Widget::new(attributes)).planned(prior, config);
    if let Value::Map(entries) = &mut planned {
        entries.remove("id");
    }
    planned
}

fn create(attributes: &[A], config: Value) -> Value {
    plan(attributes, Value::Null, config)
}

#[test]
fn an_empty_set_or_map_is_as_good_as_left_out() {
    let empty = || value!({"text": "", "list": [], "set": [], "map": {}});
    assert_eq!(
        create(KINDS, empty()),
        value!({"text": "", "number": null, "list": [], "set": null, "map": null})
    );
    assert_eq!(
        create(OPEN_KINDS, empty()),
        value!({"text": "?", "list": [], "set": "?", "map": "?"})
    );
}

#[test]
fn a_collection_that_is_emptied_is_empty() {
    let prior = value!({"list": ["a"], "set": ["a"], "map": {"a": "b"}});
    assert_eq!(
        plan(KINDS, prior, value!({})),
        value!({"text": null, "number": null, "list": [], "set": [], "map": {}})
    );
}

#[test]
fn one_unknown_makes_a_collection_unknown() {
    let config = || value!({"list": ["a", "?"], "set": ["?"], "map": {"a": "b", "c": "?"}});
    let planned = value!({"text": null, "number": null, "list": "?", "set": "?", "map": "?"});
    assert_eq!(create(KINDS, config()), planned);
    assert_eq!(plan(KINDS, value!({"list": ["a"]}), config()), planned);
}

#[test]
fn a_new_member_of_a_set_is_written_out() {
    let member = [A::block_set("member", KINDS)];
    assert_eq!(
        create(&member, value!({"member": [{"number": 1, "map": {}}]})),
        value!({"member": [{"text": "", "number": 1, "list": [], "set": [], "map": null}]})
    );
    let config = value!({"member": [{"text": "a", "list": [], "set": []}]});
    assert_eq!(
        create(&[A::block_set("member", OPEN_KINDS)], config),
        value!({"member": [{"text": "a", "list": "?", "set": [], "map": "?"}]})
    );

    let kept = value!({"text": "a", "number": null, "list": null, "set": null, "map": null});
    let prior = Value::map([("member", vec![kept.clone()].into())]);
    let planned = plan(
        &member,
        prior,
        value!({"member": [{"text": "a"}, {"text": "b"}]}),
    );
    assert!(
        planned.field("member").items().contains(&kept),
        "{planned:?}"
    );
}

#[test]
fn a_block_with_nothing_in_it_has_no_sets() {
    const INNER: Block = &[
        A::bool("on"),
        A::block_set("member", KINDS),
        A::block("item", KINDS),
    ];
    let outer = [A::block("outer", INNER)];
    assert_eq!(
        create(&outer, value!({"outer": [{}]})),
        value!({"outer": [{"on": null, "member": null, "item": []}]})
    );
    assert_eq!(
        create(&outer, value!({"outer": [{"on": false}]})),
        value!({"outer": [{"on": false, "member": [], "item": []}]})
    );
}

#[test]
fn empty_text_stays_only_where_it_was_written() {
    let attributes = [
        A::string("note").default(Literal::String("")),
        A::string("place")
            .optional_computed()
            .suppress(|change| change.old.to_text() == change.new.to_text()),
    ];
    assert_eq!(
        create(&attributes, value!({})),
        value!({"note": null, "place": "?"})
    );
    let empty = || value!({"note": "", "place": ""});
    assert_eq!(create(&attributes, empty()), empty());
}

#[test]
fn an_empty_entry_that_a_hook_plans_is_unknown_and_still_reaches_the_handler() {
    let toy = start(Widget {
        adjust: |plan| plan.set("all", value!({"a": "", "b": "c"})),
        ..Widget::new(&[A::map("all").computed()])
    });
    let planned = toy.planned(Value::Null, value!({}));
    assert_eq!(*planned.field("all"), value!({"a": "?", "b": "c"}));
    assert_eq!(
        *toy.create(value!({})).state.field("all"),
        value!({"a": "", "b": "c"})
    );
}

#[test]
fn a_hook_may_insist_on_an_empty_value() {
    let toy = start(Widget {
        adjust: |plan| plan.tell_null_from_zero("map"),
        ..Widget::new(KINDS)
    });
    assert_eq!(
        *toy.planned(value!({}), value!({"map": {}})).field("map"),
        value!({})
    );
}

#[test]
fn any_other_provider_plans_what_was_configured() {
    let planned = toy(KINDS).planned(Value::Null, value!({"list": ["?"], "map": {}}));
    assert_eq!(
        (planned.field("list"), planned.field("map")),
        (&value!(["?"]), &value!({}))
    );
}

#[test]
fn an_unknown_set_that_the_server_may_choose_keeps_its_members() {
    let full = || value!({"id": "w", "text": "a", "list": ["a"], "set": ["a"], "map": {"k": "a"}});
    let changes = |block, config| start(Widget::new(block)).changes(full(), config);
    assert!(!changes(OPEN_KINDS, value!({"set": "?"})));
    assert!(changes(OPEN_KINDS, value!({"list": "?"})));
    assert!(
        plan(KINDS, full(), value!({"set": "?"}))
            .at("set")
            .is_unknown()
    );
}

#[test]
fn a_known_set_is_stored_as_planned_and_any_other_as_read() {
    let toy = start(Widget {
        handler: |data| {
            data.set("list", value!(["read"]))?;
            data.set("set", value!(["read"]))
        },
        ..Widget::new(OPEN_KINDS)
    });
    let state = toy.create(value!({"list": ["a"], "set": ["a"]})).state;
    assert_eq!(*state.at("list"), value!(["read"]));
    assert_eq!(*state.at("set"), value!(["a"]));
    assert_eq!(*toy.create(value!({})).state.at("set"), value!(["read"]));
}

#[test]
fn a_new_block_replaces_for_an_immutable_collection_that_it_leaves_open() {
    const PARTS: Block = &[
        A::string("note"),
        A::string("text").optional_computed().force_new(),
        (A::list("list", &Type::String).optional_computed()).force_new(),
    ];
    let toy = start(Widget::new(&[A::block("parts", PARTS)]));
    let config = || value!({"parts": [{"note": "b"}]});
    assert_eq!(toy.replaces(value!({}), config()), ["parts.0.list"]);
    let prior = value!({"parts": [{"note": "a", "text": "a", "list": ["a"]}]});
    assert!(toy.replaces(prior, config()).is_empty());
}

#[test]
fn a_changed_set_asks_anew_for_the_empty_text_of_its_other_members() {
    const MEMBER: Block = &[A::string("key"), A::string("text").optional_computed()];
    let prior = || value!({"member": [{"key": "a", "text": ""}]});
    let toy = start(Widget::new(&[A::block_set("member", MEMBER)]));
    assert!(!toy.changes(prior(), value!({"member": [{"key": "a"}]})));
    let planned = toy.planned(prior(), value!({"member": [{"key": "a"}, {"key": "b"}]}));
    let members = planned.at("member").items().iter();
    let is_open = members.map(|member| member.at("text").is_unknown());
    assert_eq!(Vec::from_iter(is_open), [true, true]);
}

#[test]
fn a_changed_set_keeps_the_empty_outputs_of_its_other_members() {
    const MEMBER: Block = &[A::string("key"), A::string("stamp").computed()];
    let prior = value!({"member": [{"key": "a", "stamp": ""}, {"key": "b", "stamp": ""}]});
    let toy = start(Widget::new(&[A::block_set("member", MEMBER)]));
    let planned = toy.planned(prior, value!({"member": [{"key": "a"}]}));
    assert_eq!(*planned.at("member.0.stamp"), Value::from(""));
}

#[test]
fn emptying_an_entry_that_the_server_may_choose_changes_nothing() {
    let open = A::map("map").optional_computed();
    let changes = |map: A, entry: &str| {
        let config = value!({"map": {"k": entry}});
        start(Widget::new(&[map])).changes(value!({"map": {"k": "a"}}), config)
    };
    for map in [open, open.force_new()] {
        assert!(!changes(map, "") && changes(map, "b"));
    }
    assert!(changes(A::map("map"), ""));

    let fixed = start(Widget::new(&[open.force_new()]));
    let (prior, config) = (value!({"map": {"k": "a"}}), value!({"map": {"k": "b"}}));
    assert_eq!(fixed.replaces(prior, config), ["map"]);
}

#[test]
fn a_member_keeps_a_value_that_is_left_open_only_where_terraform_pairs_it() {
    const MEMBER: Block = &[A::string("note"), A::int("rate").optional_computed()];
    let changes = |note: &str, rate: i64, config| {
        let prior = value!({"rule": [{"note": note, "rate": rate}]});
        start(Widget::new(&[A::block_set("rule", MEMBER)])).changes(prior, config)
    };
    assert!(changes("", 2, value!({"rule": [{}]})));
    assert!(!changes("", 0, value!({"rule": [{}]})));
    assert!(!changes("a", 2, value!({"rule": [{"note": "a"}]})));
}
