//! The server's form of a write, drift from it, and writes that it ignores.

use super::*;

#[test]
fn an_item_that_the_server_drops_stays_in_the_plan() {
    let mut library = Library::new(Method::Patch, |held, body| {
        merges(held, body)?;
        held["tags"]
            .as_array_mut()
            .unwrap()
            .retain(|own| own != "rare");
        Ok(())
    });
    let config = named(&json!({"tags": ["blue", "rare"]}));
    library.terraform.apply(config.clone()).unwrap();
    library.terraform.refresh().unwrap();
    assert_fails(library.terraform.apply(config), "did not change tags");
}

#[test]
fn after_an_import_another_spelling_of_the_same_value_is_no_ignored_write() {
    for [ours, theirs] in [
        ["PT90S", "1m30s"],
        ["1h", "3600"],
        ["192.0.2.1", "192.0.2.1/32"],
        ["https://Shelf.example:443", "https://shelf.example/"],
    ] {
        let mut library = Library::new(Method::Patch, takes_only_a_create);
        library.adopt(&json!({"title": theirs}));
        library.settle(json!({"title": ours}));
    }
}

#[test]
fn an_ignored_change_fails_and_the_rest_of_the_update_is_kept() {
    let mut library = Library::new(Method::Patch, |held, mut body| {
        if !held.is_null() {
            body["title"] = held["title"].clone();
        }
        merges(held, body)
    });
    library.settle(json!({"title": "Seas", "pages": 1}));
    let wanted = named(&json!({"title": "Lakes", "pages": 2}));
    assert_fails(library.terraform.apply(wanted.clone()), "title");
    assert_eq!(library.terraform.state("title"), "Seas");
    assert_eq!(library.terraform.state("pages"), 2);
    assert!(!library.terraform.plans_nothing(wanted));
}

#[test]
fn a_change_of_case_or_order_alone_is_ignored_unless_the_server_is_known_to_respell() {
    let untidy = json!({"title": "Seas", "tags": ["b", "c", "a"]});
    let mut library = Library::new(Method::Patch, tidies);
    library.settle(json!({"title": "seas", "tags": ["a", "b", "c"]}));
    assert_fails(
        library.terraform.apply(named(&untidy)),
        "did not change tags, title",
    );

    let mut library = Library::new(Method::Patch, tidies);
    library.settle(json!({"title": "SEAS", "tags": ["c", "b", "a"]}));
    library.settle(untidy);
}

#[test]
fn the_servers_form_is_no_drift_and_a_change_from_it_is() {
    let config = json!({"title": "Seas", "tags": ["z", "a"]});
    for (patch, path, drifted) in [
        (json!({"title": "lakes"}), "title", json!("lakes")),
        (json!({"pages": 65}), "pages", json!(65)),
        (json!({"tags": ["a"]}), "tags", json!(["a"])),
    ] {
        let mut library = Library::new(Method::Patch, tidies);
        library.settle(config.clone());
        assert_eq!(library.terraform.warnings, [""; 0]);
        assert_eq!(library.terraform.state("title"), "Seas");
        assert_eq!(library.terraform.state("pages"), Json::Null);

        library.meddle(patch);
        assert_eq!(library.terraform.state(path), drifted);
        assert_eq!(library.settle(config.clone()).len(), 1);
        assert_eq!(library.held("title"), "seas");
        assert_eq!(library.held("pages"), 64);
        assert_eq!(library.held("tags"), json!(["a", "z"]));
    }
}

#[test]
fn a_new_order_is_drift_unless_it_changes_from_read_to_read() {
    let config = json!({"name": "atlas", "tags": ["a", "b", "c"]});
    let with = |tags: &str| {
        reply(
            200,
            json!({"name": "atlas", "tags": Vec::from_iter(tags.chars())}),
        )
    };
    for (later_reads, is_drift) in [(&["bca"][..], true), (&["bca", "bca", "cab", "cba"], false)] {
        let written = [reply(404, ""), with("abc"), with("abc")];
        let server = Server::script(
            written
                .into_iter()
                .chain(later_reads.iter().map(|own| with(own))),
        );
        let mut terraform = Terraform::loose(ATLAS, &server);
        terraform.apply(config.clone()).unwrap();
        assert_eq!(server.take().len(), 3);
        for _ in 0..2 {
            terraform.refresh().unwrap();
            assert_eq!(terraform.plans_nothing(config.clone()), !is_drift);
        }
    }
}

#[test]
fn private_state_holds_none_of_the_servers_values() {
    let mut library = Library::new(Method::Patch, tidies);
    library.settle(json!({"title": "Seas"}));
    let private = String::from_utf8_lossy(&library.terraform.instance.private);
    assert!(private.contains("title"), "{private}");
    assert!(!private.to_lowercase().contains("seas"), "{private}");
}

#[test]
fn what_an_import_finds_replaces_nothing_that_is_left_out_or_spelled_otherwise() {
    let mut library = Library::new(Method::Patch, tidies);
    library.adopt(&json!({"print": "second"}));
    assert_eq!(library.terraform.state("print"), "second");

    let replaces = |print: Json| library.terraform.replaces(named(&json!({"print": print})));
    assert!(!replaces(Json::Null));
    assert!(!replaces("Second".into()));
    assert!(replaces("third".into()));
}
