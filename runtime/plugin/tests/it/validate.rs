use tfsmith_plugin::{Attribute as A, Block, Severity, Type, ensure};

use crate::support::{NAME, toy, value};

#[test]
fn exactly_one_of_reports_on_each_member_and_waits_for_unknowns() {
    const EMPTY: Block = &[];
    let toy = toy(&[
        A::bool("a").exactly_one_of(&["b"]),
        A::block("b", EMPTY).exactly_one_of(&["a"]),
    ]);
    assert_eq!(
        toy.findings(value!({})),
        [
            "a: one of `a,b` must be specified",
            "b: one of `a,b` must be specified"
        ]
    );
    assert_eq!(
        toy.findings(value!({"a": false, "b": [{}]}))[0],
        "a: only one of `a,b` can be specified, but `a,b` were"
    );
    for config in [
        value!({"a": false}),
        value!({"b": [{}]}),
        value!({"a": "?"}),
        value!({"a": "?", "b": [{}]}),
    ] {
        assert_eq!(toy.findings(config), [""; 0]);
    }
}

#[test]
fn rules_inside_a_block_run_only_if_it_is_present() {
    const INNER: Block = &[A::int("a").at_least_one_of(&["inner.0.b"]), A::int("b")];
    let toy = toy(&[A::block("inner", INNER)]);
    assert!(toy.findings(value!({})).is_empty());
    assert!(toy.findings(value!({"inner": [{"b": "?"}]})).is_empty());
    assert_eq!(
        toy.findings(value!({"inner": [{}]})),
        ["inner.0.a: at least one of `inner.0.a,inner.0.b` must be specified"]
    );
}

#[test]
fn an_unknown_satisfies_required_with_and_conflicts_with_nothing() {
    let toy = toy(&[
        A::int("a").required_with(&["b"]).conflicts_with(&["c"]),
        A::int("b"),
        A::list("c", &Type::Int),
    ]);
    assert_eq!(
        toy.findings(value!({"a": "?"})),
        ["a: all of `a,b` must be specified"]
    );
    assert_eq!(
        toy.findings(value!({"a": 0, "b": 0, "c": []})),
        ["a: conflicts with c"]
    );
    assert!(
        toy.findings(value!({"a": 0, "b": "?", "c": "?"}))
            .is_empty()
    );
}

#[test]
fn presence_counts_and_whole_numbers_are_checked() {
    let toy = toy(&[
        A::string("name").required(),
        A::string("url").computed(),
        A::list("few", &Type::Int).max_items(1),
        A::list("many", &Type::Int).min_items(2),
        A::int("size"),
    ]);
    assert_eq!(
        toy.findings(value!({"url": "u", "few": [1, 2], "many": [1], "size": 1.5, "id": "x"})),
        [
            "name: it must be specified",
            "url: only the provider sets it",
            "few: it takes at most 1, but has 2",
            "many: it takes at least 2, but has 1",
            "size: expected a whole number, got 1.5",
            "id: only the provider sets it",
        ]
    );
}

#[test]
fn known_values_are_checked_beside_unknown_ones_and_errors_point_at_the_set() {
    const RULE: Block = &[
        A::string("name"),
        A::list("days", &Type::String).allowed(&["mon"]),
    ];
    let toy = toy(&[A::block_set("rule", RULE)]);
    let found = toy
        .0
        .validate(NAME, &value!({"rule": [{"name": "?", "days": ["?", "x"]}]}))
        .diagnostics;
    assert_eq!(found.len(), 1);
    assert_eq!(
        found[0].detail,
        r#"rule.0.days.1: expected one of ["mon"], got "x""#
    );
    assert_eq!(found[0].path.to_string(), "rule");
}

#[test]
fn a_validator_gets_a_whole_map_and_a_secret_is_not_quoted() {
    let toy = toy(&[
        A::map("tags").validate(&[|tags| {
            ensure!(tags.entries().len() < 2, "too many tags");
            Ok(())
        }]),
        A::string("key").sensitive().allowed(&["a"]),
    ]);
    assert_eq!(
        toy.findings(value!({"tags": {"a": "", "b": ""}, "key": "hunter2"})),
        [
            "tags: too many tags",
            r#"key: expected one of ["a"], got a sensitive value"#
        ]
    );
}

#[test]
fn a_deprecation_warns_once_the_value_is_set_and_known() {
    let toy = toy(&[A::string("old").deprecated("Use new.")]);
    assert!(toy.findings(value!({})).is_empty());
    assert!(toy.findings(value!({"old": "?"})).is_empty());
    let found = toy.0.validate(NAME, &value!({"old": ""})).diagnostics;
    assert_eq!(
        (found[0].severity, found[0].detail.as_str()),
        (Severity::Warning, "Use new.")
    );
}
