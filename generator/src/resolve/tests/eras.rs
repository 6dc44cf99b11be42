//! The rules that set the era `v7.43` apart from the one before.

use super::{Case, field, texts};
use crate::definition::Era;
use crate::ir;

const FLATTENED: &str = "{name: reference, flatten_object: true, properties: [{name: shelfId}]}";

/// The resource before that era, and in it.
fn both(case: impl Fn() -> Case) -> [ir::Resource; 2] {
    let before = case().run().products.remove(0).resources.remove(0);
    [before, case().era(Era::V7_43).resource()]
}

#[test]
fn timeouts_that_say_nothing_come_from_the_operation() {
    let waiting = "async: {operation: {base_url: '{{op_id}}', timeouts: {insert_minutes: 60}}}";
    for (own, expected) in [
        ("", [20, 60]),
        ("timeouts: {insert_minutes: 20}", [20, 60]),
        ("timeouts: {delete_minutes: 5}", [20, 20]),
    ] {
        let shelves = both(|| Case::with_fields(&[]).key(waiting).key(own));
        assert_eq!(
            shelves.map(|shelf| shelf.timeouts.create),
            expected.map(Some),
            "{own}"
        );
    }
}

#[test]
fn an_update_url_in_a_block_makes_a_resource_one_that_updates() {
    let case = || {
        Case::with_fields(&["{name: size, properties: [{name: rows, update_url: resize}]}"])
            .key("immutable: true\ncustom_code: {custom_update: resize}")
            .file("upstream.yaml", "hooks: {resize: []}")
    };
    assert_eq!(
        both(case).map(|shelf| shelf.timeouts.update),
        [None, Some(20)]
    );
}

#[test]
fn the_identity_and_groups_reach_into_a_flattened_object() {
    let [before, since] = both(|| {
        Case::with_fields(&[FLATTENED, "{name: alias, conflicts: [shelf_id]}"])
            .key("import_format: ['shelves/{{name}}/{{shelf_id}}']")
    });
    let members = |shelf: &ir::Resource| {
        let members = &shelf.identity.as_ref().unwrap().members;
        Vec::from_iter(members.iter().map(|member| member.name.clone()))
    };
    assert_eq!(members(&before), ["name"]);
    assert_eq!(members(&since), ["name", "shelf_id"]);
    assert!(field(&before, "alias").groups.is_empty());
    assert_eq!(field(&since, "alias").groups.conflicts_with, ["shelf_id"]);
}

#[test]
fn items_of_text_bring_their_own_suppressor() {
    let tags =
        "{name: tags, type: Array, item_type: {type: String, diff_suppress_func: same_json}}";
    let suppressors = both(|| Case::with_fields(&[tags]))
        .map(|shelf| texts(field(&shelf, "tags").suppress.as_slice()));
    assert_eq!(suppressors, [vec![], vec!["same_json"]]);
}

#[test]
fn hooks_get_the_parent_of_an_item() {
    let query = "nested_query: {keys: [shelves], modify_by_patch: true}";
    let shelves = both(|| Case::with_fields(&[]).key(query));
    let sees = shelves.map(|shelf| shelf.lifecycle.nested.unwrap().hooks_see_parent);
    assert_eq!(sees, [false, true]);
}
