use super::*;
use crate::ir::api::Operation;
use crate::ir::{Method, Wait};

#[test]
fn urls_and_verbs_have_defaults() {
    let lifecycle = Case::with_fields(&[]).resource().lifecycle;
    let item = "projects/{{project}}/shelves/{{name}}".to_owned();
    let request = |own: &ir::Operation| (own.method, own.url.clone());
    assert_eq!(
        request(&lifecycle.create),
        (Method::Post, "projects/{{project}}/shelves".to_owned())
    );
    assert_eq!(
        request(&lifecycle.update.unwrap()),
        (Method::Put, item.clone())
    );
    assert_eq!(
        request(&lifecycle.delete.unwrap()),
        (Method::Delete, item.clone())
    );
    assert_eq!(lifecycle.id.to_string(), item);
}

#[test]
fn import_forms_run_from_the_longest_to_the_shortest() {
    let forms = |case: Case| texts(&case.resource().lifecycle.import_forms);
    assert_eq!(
        forms(Case::with_fields(&[])),
        [
            "projects/{{project}}/shelves/{{name}}",
            "{{project}}/{{name}}",
            "{{name}}"
        ]
    );
    assert_eq!(
        forms(Case::with_fields(&[]).key("import_format: ['{{project}}:{{%name}}']")),
        ["{{project}}:{{%name}}"]
    );
}

#[test]
fn the_identity_needs_what_has_no_default() {
    let identity = Case::with_fields(&[]).resource().identity.unwrap();
    let members: Vec<_> = identity
        .members
        .iter()
        .map(|member| (member.name.as_str(), member.required))
        .collect();
    assert_eq!(members, [("name", true), ("project", false)]);
    assert!(
        Case::with_fields(&[])
            .era(Era::V6)
            .resource()
            .identity
            .is_none()
    );
}

#[test]
fn a_patch_names_each_changed_field_in_its_mask() {
    let shelf = Case::with_fields(&[
        "{name: wood, immutable: true}",
        "{name: sign, update_mask_fields: [sign.text, sign.font]}",
        "{name: size, type: NestedObject, flatten_object: true, properties: [{name: maxWidth}]}",
        "{name: labels, type: KeyValueLabels}",
    ]);
    let update = shelf
        .key("update_verb: PATCH\nupdate_mask: true")
        .resource()
        .lifecycle
        .changes
        .unwrap();
    let entries: Vec<_> = update
        .fields
        .iter()
        .map(|field| format!("{}={} {}", field.name, field.mask.join(","), field.sent))
        .collect();
    assert_eq!(
        entries,
        [
            "name=name true",
            "sign=sign.text,sign.font true",
            "size= true",
            "max_width=size.maxWidth false",
            "effective_labels=labels true"
        ]
    );
}

#[test]
fn fields_with_one_url_share_a_request_and_posts_go_before_patches() {
    let shelf = Case::with_fields(&[
        "{name: a, update_url: ':one', update_verb: PATCH}",
        "{name: b, update_url: ':two', update_verb: POST}",
        "{name: c, update_url: ':one', update_verb: PATCH}",
    ])
    .resource();
    let groups: Vec<_> = shelf
        .lifecycle
        .field_updates
        .iter()
        .map(|update| update.fields.join(","))
        .collect();
    assert_eq!(groups, ["b", "a,c"]);
    assert_eq!(shelf.lifecycle.changes.unwrap().fields.len(), 1);
}

#[test]
fn a_resource_waits_as_its_product_does_on_the_listed_actions() {
    let waiting = "async: {actions: [create], operation: {base_url: 'ops/{{op_id}}'}}";
    let lifecycle = Case::with_fields(&[])
        .product_key(waiting)
        .resource()
        .lifecycle;
    let Some(Wait::Job { waiter, .. }) = lifecycle.create.wait else {
        panic!("a create must wait")
    };
    assert_eq!(waiter.to_string(), r#"wait_for_operation("ops/{{op_id}}")"#);
    assert_eq!(lifecycle.delete.unwrap().wait, None);
}

#[test]
fn a_name_that_the_server_gives_is_taken_from_its_reply() {
    let shelf =
        Case::new("properties: [{name: name, output: true}, {name: created, output: true}]")
            .resource();
    assert_eq!(shelf.lifecycle.from_reply, ["name"]);
}

#[test]
fn an_immutable_resource_has_no_update_timeout() {
    let timeouts = Case::with_fields(&[])
        .key("immutable: true\ntimeouts: {insert_minutes: 5}")
        .resource()
        .timeouts;
    assert_eq!(
        timeouts,
        ir::Timeouts {
            read: None,
            create: Some(5),
            update: None,
            delete: Some(20)
        }
    );
}

#[test]
fn the_mock_starts_the_operations_that_only_hooks_wait_for() {
    let waits = |mock| {
        let api = Case::with_fields(&[]).key(mock).product().api;
        let served = &api.resources["Shelf"];
        let writes = [&served.create].into_iter().chain(&served.update);
        Vec::from_iter(writes.chain(&served.delete).map(|write| write.wait))
    };
    assert_eq!(waits("mock: {operations: true}"), [true; 3]);
    assert_eq!(waits("mock: {operations: false}"), [false; 3]);
}

#[test]
fn the_mock_takes_writes_where_hooks_send_them() {
    let shelf = |mock| Case::with_fields(&[]).key(mock);
    let api = shelf("mock: {create: POST shelves, delete: 'DELETE shelves/{{name}}'}")
        .product()
        .api;
    let served = &api.resources["Shelf"];
    assert_eq!(
        served.create,
        Operation::new(Method::Post, "shelves".into())
    );
    let delete = Operation::new(Method::Delete, "shelves/{{name}}".into());
    assert_eq!(served.delete, Some(delete));

    (shelf("mock: {delete: shelves}").run()).reports("error", 5, &["a method and then a URL"]);
}
