//! How a value that leaves the configuration is taken away.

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
    for habit in [refuses_null, passes_over_null] {
        let mut library = Library::new(Method::Patch, habit);
        library.adopt(&json!({"title": "untitled"}));
        library.settle(json!({"pages": 2}));
        assert_eq!(library.held("title"), "untitled");
        assert!(library.terraform.warnings.concat().contains("for title"));
    }
}

#[test]
fn a_number_that_cannot_be_cleared_fails_and_does_not_become_zero() {
    let mut library = Library::new(Method::Patch, passes_over_null);
    library.settle(json!({"pages": 90}));
    assert_fails(library.terraform.apply(named(&json!({}))), "pages");
    assert_eq!(library.held("pages"), 90);
    assert_eq!(library.terraform.state("pages"), 90);
}
