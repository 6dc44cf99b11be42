//! How a value that leaves the configuration is taken away.

use tfsmith_plugin::Literal;

use super::*;

#[test]
fn zero_false_and_empty_are_sent_and_null_is_not() {
    let mut library = Library::new(Method::Patch, merges);
    let zeros = json!({"title": "", "pages": 0, "lent": false, "tags": [], "cover": {}});
    assert_eq!(library.settle(zeros.clone()), [named(&zeros)]);
    assert!(!library.terraform.plans_nothing(named(&json!({}))));

    let nulls = json!({"title": null, "pages": null, "lent": null, "tags": null, "cover": null});
    assert_eq!(library.settle(json!({})), [nulls]);
    assert_eq!(library.terraform.state("pages"), Json::Null);
}

#[test]
fn a_patch_that_merges_deeply_is_told_of_a_removal_inside_an_object() {
    let mut library = Library::new(Method::Patch, merges);
    library.settle(json!({"cover": {"cloth": "linen", "colour": "red"}}));
    assert_eq!(
        library.settle(json!({"cover": {"cloth": "linen"}})),
        [
            json!({"cover": {"cloth": "linen"}}),
            json!({"cover": {"cloth": "linen", "colour": null}}),
        ]
    );
}

#[test]
fn where_null_is_refused_or_passed_over_a_blank_clears() {
    let nulls = json!({"title": null, "tags": null});
    let blanks = json!({"title": "", "tags": []});
    for (habit, bodies) in [
        (refuses_null as Habit, json!([nulls, blanks])),
        (cannot_store_null, json!([nulls, blanks])),
        (passes_over_null, json!([nulls, blanks, nulls])),
    ] {
        let mut library = Library::new(Method::Patch, habit);
        library.settle(json!({"title": "Seas", "tags": ["blue"]}));
        assert_eq!(json!(library.settle(json!({}))), bodies);
        assert_eq!(library.held("title"), "");
    }
}

#[test]
fn to_remove_text_that_equals_the_servers_default_leaves_the_default() {
    let mut library = Library::new(Method::Put, |held, body| {
        replaces(held, body)?;
        held["title"] = held["title"].as_str().unwrap_or("untitled").into();
        Ok(())
    });
    library.settle(json!({"title": "untitled"}));
    library.settle(json!({}));
    assert_eq!(library.held("title"), "untitled");
    assert_eq!(library.terraform.warnings, [""; 0]);
}

#[test]
fn what_another_client_added_is_cleared_or_stays_in_the_plan() {
    let config = json!({"cover": {"cloth": "linen"}});
    let mut library = Library::new(Method::Patch, passes_over_null);
    library.settle(config.clone());
    library.meddle(json!({"tags": ["theirs"], "cover": {"colour": "red"}}));
    library.settle(config.clone());
    assert_eq!(library.held("tags"), json!([]));
    assert_eq!(library.held("cover")["colour"], Json::Null);

    library.meddle(json!({"pages": 7}));
    library.terraform.apply(named(&config)).unwrap();
    let warnings = library.terraform.warnings.concat();
    assert!(
        warnings.contains("still holds values for pages"),
        "{warnings}"
    );
    library.terraform.refresh().unwrap();
    assert!(!library.terraform.plans_nothing(named(&config)));
}

#[test]
fn the_first_apply_after_an_import_blanks_nothing_and_names_what_stays() {
    for habit in [refuses_null, cannot_store_null, passes_over_null] {
        let mut library = Library::new(Method::Patch, habit);
        library.adopt(&json!({"title": "untitled"}));
        library.settle(json!({"pages": 2}));
        assert_eq!(library.held("title"), "untitled");
        assert!(library.terraform.warnings.concat().contains("for title"));
    }
}

#[test]
fn what_an_import_found_empty_is_not_cleared() {
    let mut library = Library::new(Method::Patch, merges);
    library.adopt(&json!({"title": "Seas", "tags": [], "cover": {}}));
    assert_eq!(library.settle(json!({})), [json!({"title": null})]);
}

#[test]
fn after_an_import_a_default_that_is_respelled_or_refused_is_not_followed_by_null() {
    const ATTRIBUTES: &[Attribute] = &[
        Attribute::string("name").required().force_new(),
        Attribute::string("title").server_default(&Literal::String("as-usual")),
    ];
    let resource = RestResource {
        schema: Schema {
            attributes: ATTRIBUTES,
            ..ATLAS.schema
        },
        expander: const {
            &[
                Expand::value("name", "name"),
                Expand::value("title", "title"),
            ]
        },
        flattener: const {
            &[
                Flatten::value("name", "name"),
                Flatten::value("title", "title"),
            ]
        },
        changes: const { sending(const { &[UpdateField::new("title", &[])] }) },
        ..ATLAS
    };
    let refuses_titles: Habit = |_, body| match body.get("title") {
        Some(_) => Err("no such title".to_owned()),
        None => Ok(()),
    };
    for (habit, bodies) in [
        (takes_only_a_create as Habit, json!([{"title": "as-usual"}])),
        (refuses_titles, json!([{"title": "as-usual"}, {}])),
    ] {
        let mut library = Library::of(resource, Method::Patch, habit);
        library.adopt(&json!({"title": "usual"}));
        assert_eq!(json!(library.settle(json!({}))), bodies);
    }
}

#[test]
fn a_nullable_list_whose_null_is_refused_is_emptied() {
    const EXPANDER: &[Expand] = &[
        Expand::value("name", "name"),
        Expand::value("tags", "tags").nullable(),
    ];
    let resource = RestResource {
        expander: EXPANDER,
        ..ATLAS
    };
    let mut library = Library::of(resource, Method::Patch, cannot_store_null);
    library.settle(json!({"tags": ["blue"]}));
    assert_eq!(
        library.settle(json!({})),
        [json!({"tags": null}), json!({"tags": []})]
    );
}

#[test]
fn a_number_that_cannot_be_cleared_fails_and_does_not_become_zero() {
    let mut library = Library::new(Method::Patch, passes_over_null);
    library.settle(json!({"pages": 90}));
    assert_fails(library.terraform.apply(named(&json!({}))), "pages");
    assert_eq!(library.held("pages"), 90);
    assert_eq!(library.terraform.state("pages"), 90);
}
