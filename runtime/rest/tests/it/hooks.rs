//! The hooks that suit any platform, and the helpers for writing more.

use tfsmith_plugin::{Attribute, Resource, Schema};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::*;
use tfsmith_rest::{Hooks, RestResource};

use crate::harness::*;

#[test]
fn patterns_mean_what_they_mean_in_go() {
    for (pattern, matching, other) in [
        (r"^a{2,3}$", "aaa", "a"),
        (r"^{{x}}/{a}{,2}$", "{{x}}/{a}{,2}", "x/a"),
        (r"^\d+\w\s$", "12_ ", "١٢_ "),
        (r"^[\w-.]+$", "a-.", "a,"),
        (r"^[a-z[]+$", "a[", "a]"),
        (r"^[]a&&b~~]+$", "]&b~", "c"),
        (r"^[^\d+--]$", "a", ","),
        (r"^[[:alpha:]-]+$", "a-", "1"),
        (r"^\<\/\Q.*\E\>$", "</.*>", "</ab>"),
        (r"^\p{Ll}{1,63}\p{^Ll}\x{41}$", "é1A", "ééA"),
        (r"^[\x41-\x43]\b", "B", "Bc"),
    ] {
        matches_regex(&matching.into(), pattern).unwrap();
        let error = matches_regex(&other.into(), pattern)
            .unwrap_err()
            .to_string();
        assert_eq!(error, format!("the value must match {pattern}"));
    }
    assert!(
        matches_regex(&"a".into(), "(")
            .unwrap_err()
            .to_string()
            .contains("no regular expression")
    );
}

#[test]
fn limits_include_their_ends() {
    let passing = |check: fn(&Value) -> Result<()>| {
        Vec::from_iter((0..5).filter(|number| check(&Value::Int(*number)).is_ok()))
    };
    assert_eq!(passing(|value| int_between(value, 1, 3)), [1, 2, 3]);
    assert_eq!(passing(|value| int_at_least(value, 3)), [3, 4]);
    assert_eq!(passing(|value| int_at_most(value, 1)), [0, 1]);
    assert_eq!(passing(|value| float_between(value, 0.5, 2.0)), [1, 2]);
    assert_eq!(passing(|value| float_at_least(value, 3.0)), [3, 4]);
    assert_eq!(passing(|value| float_at_most(value, 1.0)), [0, 1]);
    assert_eq!(
        passing(|value| string_len_between(&"é".repeat(value.as_int() as usize).into(), 1, 2)),
        [1, 2]
    );
    assert_eq!(
        ["", "[1]", "[1"].map(|text| string_is_json(&text.into()).is_ok()),
        [true, true, false]
    );
}

#[test]
fn plans_take_defaults_and_ignore_order_and_spacing() {
    const ATTRIBUTES: &[Attribute] = &[
        Attribute::string("name"),
        Attribute::string("room").optional_computed(),
        Attribute::string("deletion_policy").optional_computed(),
        Attribute::string("extra").suppress(same_json),
        Attribute::block_list(
            "parts",
            &[Attribute::string("note"), Attribute::int("at").computed()],
        ),
    ];
    let hooks = Hooks {
        plan: &[
            |client, plan| plan_platform_default(client, plan, "room"),
            |client, plan| plan_deletion_policy(client, plan, "ABANDON"),
            |client, plan| plan_unordered_list(client, plan, "parts"),
        ],
        ..Hooks::DEFAULT
    };
    let schema = Schema {
        name: TYPE,
        attributes: ATTRIBUTES,
        ..Schema::EMPTY
    };
    let resource = RestResource {
        schema,
        hooks,
        id: "{{name}}",
        create: CREATE,
        ..RestResource::DEFAULT
    };
    let config = |extra: &str, notes: [&str; 2]| json!({"name": "dune", "extra": extra, "parts": notes.map(|note| json!({"note": note}))});

    let mut terraform = Terraform::new(resource, &Books::server());
    terraform
        .apply(config(r#"{"a": 1, "b": 2}"#, ["x", "y"]))
        .unwrap();
    assert_eq!(
        [terraform.state("room"), terraform.state("deletion_policy")],
        ["hall", "ABANDON"]
    );
    assert!(terraform.plans_nothing(config(r#"{"b":2.0,"a":1}"#, ["y", "x"])));
    assert!(!terraform.plans_nothing(config(r#"{"a": 1}"#, ["x", "y"])));
    assert!(!terraform.plans_nothing(config(r#"{"a": 1, "b": 2}"#, ["x", "z"])));

    let mut terraform = Terraform::with(
        Conventions {
            room: None,
            ..USUAL
        },
        resource,
        &[],
        &Books::server(),
    );
    assert_fails(terraform.apply(json!({"name": "dune"})), "room is not set");
}

#[test]
fn json_is_read_and_edited_by_path() {
    let mut body = json!({"spec": {"ports": [{"name": "a"}, {"name": "b"}]}, "kind": 1});
    assert_eq!(body.text("spec.ports.1.name"), "b");
    assert!(body.at("spec.ports.2.name").is_null() && body.at("kind.name").is_null());
    body.set("kind.name", "book");
    body.move_to("spec.ports.0", "first");
    body.move_to("absent", "nowhere.at.all");
    body.move_to("", "all");
    assert_eq!(
        body,
        json!({"all": {"spec": {"ports": [{"name": "b"}]}, "kind": {"name": "book"}, "first": {"name": "a"}}})
    );
    body.move_to("all.first", "");
    assert_eq!(body.remove("name"), "a");
    assert!(body.is_empty());
}

#[test]
fn a_path_through_a_single_block_works_with_or_without_its_index() {
    const COVER: &[Attribute] = &[Attribute::string("colour").optional_computed()];
    const SCHEMA: &[Attribute] = &[
        Attribute::block("cover", COVER).optional_computed(),
        Attribute::block_list("inserts", COVER),
    ];
    let resource = RestResource {
        schema: Schema {
            name: TYPE,
            attributes: SCHEMA,
            ..Schema::EMPTY
        },
        id: "book",
        hooks: Hooks {
            custom_create: &[|cx| {
                ensure!(!cx.has_change("cover.colour"));
                ensure!(cx.set("inserts.colour", "red").is_err());
                cx.set("cover.colour", "red")
            }],
            custom_update: &[|cx| {
                ensure!(cx.has_change("cover.colour"));
                ensure!(
                    (cx.prior("cover.colour").as_str(), cx.text("cover.0.colour"))
                        == ("red", "blue")
                );
                Ok(())
            }],
            plan: &[|_, plan| match plan.get("cover.colour").as_str() {
                "navy" => plan.set("cover.colour", "blue"),
                _ => Ok(()),
            }],
            ..Hooks::DEFAULT
        },
        ..RestResource::DEFAULT
    };
    let mut terraform = Terraform::new(resource, &Books::server());
    terraform.apply(json!({})).unwrap();
    assert_eq!(terraform.state("cover.0.colour"), "red");
    terraform
        .apply(json!({"cover": [{"colour": "navy"}]}))
        .unwrap();
    assert_eq!(terraform.state("cover.0.colour"), "blue");
}

#[test]
fn state_and_identity_each_have_their_own_upgraders() {
    const UPGRADED: RestResource = RestResource {
        hooks: Hooks {
            upgraders: &[(1, |state| set_state(state, "by", "state 1"))],
            identity_upgraders: &[
                (1, |identity| set_state(identity, "by", "identity 1")),
                (2, |identity| set_state(identity, "by", "identity 2")),
            ],
            ..Hooks::DEFAULT
        },
        ..BOOK
    };
    let (mut state, mut identity) = (json!({}), json!({}));
    UPGRADED.upgrade(1, &mut state).unwrap();
    UPGRADED.upgrade_identity(1, &mut identity).unwrap();
    assert_eq!([&state["by"], &identity["by"]], ["state 1", "identity 1"]);
}
