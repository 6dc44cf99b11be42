use tfsmith_plugin::{Attribute as A, Block, Change, ChangeKind, Literal, Type, Value};

use crate::support::{NAME, Widget, error, existing, toy, value};

const PORT: Block = &[
    A::int("number"),
    A::string("protocol").default(Literal::String("tcp")),
    A::string("label").optional_computed(),
];

fn ignores_case(change: &Change) -> bool {
    change
        .old
        .to_text()
        .eq_ignore_ascii_case(&change.new.to_text())
}

#[test]
fn create_fills_defaults_and_leaves_computed_values_unknown() {
    let toy = toy(&[
        A::string("url").computed(),
        A::string("zone").optional_computed(),
        A::block("chosen", PORT).optional_computed(),
        A::block("port", PORT),
        A::block("absent", PORT),
    ]);
    assert_eq!(
        toy.planned(Value::Null, value!({"zone": "", "port": [{}]})),
        value!({
            "id": "?", "url": "?", "zone": "?", "chosen": "?", "absent": [],
            "port": [{"number": null, "protocol": "tcp", "label": "?"}],
        })
    );
}

#[test]
fn leaving_out_a_computed_value_keeps_it_and_an_empty_list_clears_it() {
    let toy = toy(&[
        A::string("zone").optional_computed(),
        A::list("hosts", &Type::String).optional_computed(),
        A::block("port", PORT).optional_computed(),
    ]);
    let prior = || value!({"zone": "a", "hosts": ["h"], "port": [{"number": 1}]});
    assert!(!toy.changes(prior(), value!({"zone": ""})));
    assert_eq!(
        *toy.planned(prior(), value!({"hosts": []})).at("hosts"),
        value!([])
    );
}

#[test]
fn on_update_a_null_computed_primitive_stays_null_and_a_collection_is_unknown() {
    let toy = toy(&[
        A::block("port", PORT),
        A::map("seen").optional_computed().force_new(),
    ]);
    let plan = toy.plan(value!({}), value!({"port": [{}]}));
    assert_eq!(*plan.instance.state.at("port.0.label"), Value::Null);
    assert_eq!(*plan.instance.state.at("seen"), Value::Unknown);
    assert!(plan.requires_replace.is_empty());
}

#[test]
fn null_and_zero_are_no_change_alone_but_show_beside_a_real_one() {
    let toy = toy(&[
        A::bool("on"),
        A::int("size"),
        A::string("note"),
        A::map("tags"),
    ]);
    assert!(!toy.changes(
        value!({"size": 0, "tags": {}}),
        value!({"on": false, "note": ""})
    ));
    assert!(toy.changes(value!({"tags": {}}), value!({"tags": {"a": ""}})));
    assert_eq!(
        toy.planned(value!({"size": 0, "note": "x"}), value!({"on": false})),
        value!({"id": "w", "on": false, "size": 0, "note": null, "tags": null})
    );
}

#[test]
fn an_unknown_entry_leaves_the_rest_of_a_map_known_and_a_null_one_is_dropped() {
    let planned = toy(&[A::map("tags")]).planned(
        Value::Null,
        value!({"tags": {"a": "?", "b": "1", "c": null}}),
    );
    assert_eq!(*planned.at("tags"), value!({"a": "?", "b": "1"}));
}

#[test]
fn numbers_that_arrive_as_text_compare_as_numbers() {
    let toy = toy(&[A::float("share")]);
    assert!(!toy.changes(value!({"share": 0.1}), value!({"share": "0.1"})));
    assert!(toy.changes(value!({"share": 0.1}), value!({"share": "0.11"})));
}

#[test]
fn a_null_item_fails_the_plan() {
    let toy = toy(&[A::list("hosts", &Type::String)]);
    let outcome = toy.0.plan(
        NAME,
        &existing(Value::Null),
        &value!({"hosts": ["a", null]}),
    );
    assert!(error(outcome).starts_with("Null value in a list or set: hosts"));
}

#[test]
fn suppression_keeps_the_old_value_and_never_hides_an_unknown() {
    let toy = toy(&[
        A::string("name").force_new().suppress(ignores_case),
        A::string("any").suppress(|_| true),
        A::int("size"),
    ]);
    let plan = toy.plan(
        value!({"name": "a"}),
        value!({"name": "A", "size": 1, "any": "?"}),
    );
    assert_eq!(
        plan.instance.state,
        value!({"id": "w", "name": "a", "size": 1, "any": "?"})
    );
    assert!(plan.requires_replace.is_empty());
}

#[test]
fn a_function_on_a_map_sees_each_key() {
    let from_server = |change: &Change| matches!(change.kind, ChangeKind::Entry(key) if key.starts_with("sys.") && change.new.is_null());
    let toy = toy(&[A::map("tags").suppress(from_server)]);
    assert!(!toy.changes(value!({"tags": {"sys.a": "1"}}), value!({})));
    let planned = toy.planned(
        value!({"tags": {"sys.a": "1", "b": "2"}}),
        value!({"tags": {"c": "3"}}),
    );
    assert_eq!(*planned.at("tags"), value!({"sys.a": "1", "c": "3"}));
}

#[test]
fn a_suppressed_length_equates_an_empty_block_with_none() {
    const FLAGS: Block = &[A::bool("on")];
    let toy = toy(&[A::block("flags", FLAGS).suppress(|change| change.kind == ChangeKind::Length)]);
    assert!(!toy.changes(value!({"flags": [{"on": false}]}), value!({})));
    assert!(!toy.changes(value!({}), value!({"flags": [{}]})));
    assert!(toy.changes(value!({"flags": [{"on": true}]}), value!({})));
    assert_eq!(
        *toy.planned(value!({}), value!({"flags": [{"on": true}]}))
            .at("flags"),
        value!([{"on": true}])
    );
}

#[test]
fn a_function_on_a_block_sees_the_fields_below_it() {
    let toy = toy(&[A::block("port", PORT).suppress(|change| change.path == "port.0.number")]);
    let prior = || value!({"port": [{"number": 1, "protocol": "tcp"}]});
    assert!(!toy.changes(prior(), value!({"port": [{"number": 2}]})));
    assert!(toy.changes(
        prior(),
        value!({"port": [{"number": 1, "protocol": "udp"}]})
    ));
}

#[test]
fn force_new_covers_the_elements_of_a_collection_but_only_the_count_of_a_block() {
    const DISK: Block = &[A::int("size"), A::string("kind").force_new()];
    let toy = toy(&[
        A::list("hosts", &Type::String).force_new(),
        A::map("tags").force_new(),
        A::block_list("disk", DISK).force_new(),
        A::block("spare", DISK),
    ]);
    for (prior, config, causes) in [
        (
            value!({"hosts": ["a"]}),
            value!({"hosts": ["b"]}),
            &["hosts"][..],
        ),
        (value!({"hosts": ["a"]}), value!({"hosts": "?"}), &["hosts"]),
        (
            value!({"tags": {"a": "1"}}),
            value!({"tags": {"a": "2"}}),
            &["tags"],
        ),
        (
            value!({"disk": [{"size": 1}]}),
            value!({"disk": [{"size": 2}]}),
            &[],
        ),
        (value!({"disk": [{"size": 1}]}), value!({}), &["disk"]),
        (
            value!({"disk": [{"kind": "a"}]}),
            value!({"disk": [{"kind": "b"}]}),
            &["disk.0.kind"],
        ),
        (
            value!({"spare": [{"kind": "a"}]}),
            value!({}),
            &["spare.0.kind"],
        ),
        (value!({"spare": [{"kind": ""}]}), value!({}), &[]),
        (Value::Null, value!({"hosts": ["a"]}), &[]),
    ] {
        assert_eq!(
            toy.replaces(prior.clone(), config),
            causes,
            "from {prior:?}"
        );
    }
}

#[test]
fn a_hook_plans_nested_computed_values_and_their_replacement() {
    const META: Block = &[
        A::string("name"),
        A::string("slug").optional_computed().force_new(),
    ];
    let toy = Widget {
        adjust: |plan| plan.set("meta.0.slug", plan.get("meta.0.name").clone()),
        ..Widget::new(&[A::block("meta", META)])
    }
    .start();
    let prior = || value!({"meta": [{"name": "a", "slug": "a"}]});
    assert!(!toy.changes(prior(), value!({"meta": [{"name": "a", "slug": "other"}]})));
    assert_eq!(
        toy.replaces(prior(), value!({"meta": [{"name": "?"}]})),
        ["meta.0.slug"]
    );
    let absent = toy.0.plan(NAME, &existing(prior()), &value!({}));
    assert_eq!(
        error(absent),
        "meta.0.slug cannot be planned, as the block around it is absent"
    );
}

#[test]
fn a_hook_drops_and_forces_replacements() {
    let toy = Widget {
        adjust: |plan| {
            plan.force_replace("size");
            plan.keep_prior("name")
        },
        ..Widget::new(&[A::string("name").force_new(), A::int("size"), A::bool("on")])
    }
    .start();
    assert!(!toy.changes(value!({"name": "a"}), value!({"name": "b"})));
    assert_eq!(
        toy.replaces(value!({"name": "a"}), value!({"name": "b", "size": 1})),
        ["size"]
    );
    assert!(
        toy.replaces(value!({"size": 1}), value!({"size": 1, "on": true}))
            .is_empty()
    );
}

#[test]
fn a_hook_cannot_plan_what_the_user_owns_and_does_not_run_for_destroy() {
    let toy = Widget {
        adjust: |plan| plan.set("name", "x"),
        ..Widget::new(&[A::string("name")])
    }
    .start();
    assert!(
        error(toy.0.plan(NAME, &existing(value!({})), &value!({})))
            .contains("not a computed attribute")
    );
    assert_eq!(toy.planned(value!({}), Value::Null), Value::Null);
}

#[test]
fn a_panic_in_a_schema_function_is_a_diagnostic() {
    let toy = toy(&[A::string("name").suppress(|_| panic!("oh no"))]);
    assert!(
        error(
            toy.0
                .plan(NAME, &existing(Value::Null), &value!({"name": "a"}))
        )
        .ends_with("oh no")
    );
}

#[test]
fn an_empty_entry_replaces_only_through_the_count_of_its_map() {
    let toy = toy(&[
        A::map("own").force_new(),
        A::map("all").optional_computed().force_new(),
    ]);
    let replaces = |name: &str, old: Value, new: Value| {
        let (prior, config) = (Value::map([(name, old)]), Value::map([(name, new)]));
        assert!(toy.changes(prior.clone(), config.clone()));
        !toy.replaces(prior, config).is_empty()
    };
    assert!(!replaces("all", value!({"a": ""}), value!({})));
    assert!(replaces("all", value!({"a": "1"}), value!({})));
    assert!(replaces(
        "all",
        value!({"a": "", "b": "1"}),
        value!({"b": "1"})
    ));
    assert!(replaces("own", value!({"a": ""}), value!({})));
}

#[test]
fn a_hook_forces_no_replacement_for_a_step_from_null_to_zero() {
    let toy = Widget {
        adjust: |plan| {
            plan.force_replace("on");
            if plan.has_known_change("size") {
                plan.force_replace("size");
            }
            Ok(())
        },
        ..Widget::new(&[A::bool("on"), A::int("size")])
    }
    .start();
    let config = || value!({"on": false, "size": "?"});
    assert!(toy.replaces(value!({"size": 0}), config()).is_empty());
    assert_eq!(toy.replaces(value!({"size": 1}), config()), ["size"]);
}
