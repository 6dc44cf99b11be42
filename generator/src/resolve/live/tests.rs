use serde_json::{Value as Json, json};

use crate::resolve::tests::Case;

const ROOM: &str = "
name: Room
base_url: floors/{{floor}}/rooms
self_link: floors/{{floor}}/rooms/{{slug}}
parameters: [{name: floor, url_param_only: true, required: true}]
properties: [{name: slug, required: true}, {name: id, type: Integer, output: true}]
";

/// The candidates of one of a shelf's attributes, and whether others are ruled out.
fn guess(base_url: &str, fields: &[&str], attribute: &str) -> (Json, bool) {
    let case = Case::with_fields(fields).at(base_url).beside(ROOM);
    let product = case.product_key("platform: plain\ntyping: exact").product();
    let guess = &super::kinds(&[&product])["library_shelf"].attributes[attribute];
    (json!(guess.candidates), guess.is_closed)
}

fn of_room(attribute: &str) -> Json {
    json!({"of": [{"kind": "library_room", "attribute": attribute}]})
}

#[test]
fn a_parent_is_found_by_its_url_whatever_the_placeholders_are_called() {
    let url = "floors/{{level}}/rooms/{{place}}/shelves";
    let fields = [
        "{name: level, url_param_only: true, required: true}",
        "{name: place, url_param_only: true, required: true}",
    ];
    assert_eq!(
        guess(url, &fields, "level"),
        (json!([of_room("floor")]), true)
    );
    assert_eq!(
        guess(url, &fields, "place"),
        (json!([of_room("slug")]), true)
    );
}

#[test]
fn a_reference_is_found_by_its_name_or_its_keys() {
    for (field, attribute, theirs) in [
        ("{name: roomId, type: Integer}", "room_id", "id"),
        (
            "{name: spareRoomIds, type: Array, item_type: {type: Integer}}",
            "spare_room_ids",
            "id",
        ),
        ("{name: room, type: Integer}", "room", "id"),
        ("{name: roomSlug}", "room_slug", "slug"),
        (
            "{name: home, type: Integer, resource: Room, imports: id}",
            "home",
            "id",
        ),
        ("{name: home, resource: Room}", "home", "slug"),
    ] {
        assert_eq!(
            guess("shelves", &[field], attribute).0[0],
            of_room(theirs),
            "{field}"
        );
    }
}

#[test]
fn no_value_is_made_up_that_could_reach_anothers_object() {
    for (field, attribute) in [
        ("{name: keeperId, type: Integer, example: 7}", "keeper_id"),
        (
            "{name: keeper, type: Integer, description: The ID of a user.}",
            "keeper",
        ),
        (
            "{name: keepers, type: Array, item_type: {type: Integer}}",
            "keepers",
        ),
        ("{name: isDefault, type: Boolean}", "is_default"),
        (
            "{name: deletionProtection, type: Boolean}",
            "deletion_protection",
        ),
    ] {
        assert_eq!(
            guess("shelves", &[field], attribute),
            (json!([]), true),
            "{field}"
        );
    }
    let wing = "{name: wing, url_param_only: true, required: true, example: east}";
    assert_eq!(
        guess("wings/{{wing}}/shelves", &[wing], "wing"),
        (json!([]), true)
    );
}

#[test]
fn a_name_is_unique_whatever_its_example() {
    let (candidates, _) = guess("shelves", &["{name: title, example: Poetry}"], "title");
    assert_eq!(candidates, json!([{"value": "{{unique}}"}]));
}
