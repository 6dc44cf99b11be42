//! The key `mock`, and what the mock is not told.

use tfsmith_testing::Api;

use crate::support::Project;

const WIDGET: &str = "api-specs/shop/Widget.yaml";

#[test]
fn each_mistake_is_reported_at_its_place() {
    let project = Project::sample();
    let mock = "\
mock:
  hides: [color]
  identity: {nme: name}
  sets: {colour: '{{writes}}'}
  replies: [{request: shelves}]
  exist: true
  batch: {adds: names, placeholder: nam}
";
    project.write(WIDGET, mock.to_owned() + &project.read(WIDGET));
    let run = project.run(&["check"]);
    run.exits(1);
    let output = run.stdout.clone() + &run.stderr;
    for (line, message) in [
        (2, "the body has no field `color` here"),
        (3, "no URL has the placeholder `nme`"),
        (4, "the mock has no value for `writes`"),
        (5, "a request is a method and then a URL"),
        (6, "unknown mock key `exist`"),
        (7, "no URL has the placeholder `nam`"),
    ] {
        let (_, after) = output
            .split_once(message)
            .unwrap_or_else(|| panic!("{message}:\n{output}"));
        let place = after.lines().nth(1).unwrap();
        assert!(
            place.contains(&format!("Widget.yaml:{line}:")),
            "{message}: {place}"
        );
    }
}

#[test]
fn a_built_in_mock_may_name_what_a_release_lacks_and_the_users_may_not() {
    const MAPPING: &str = "api-specs/cloudrun/DomainMapping.yaml";
    const UPSTREAM: &str = "overrides/cloudrun/upstream.yaml";
    let project = Project::with_shipped("cloudrun");
    project.edit(MAPPING, "name: forceOverride", "name: takeOver");
    project.run(&["check"]).succeeds();

    project.edit(UPSTREAM, "[spec.forceOverride]", "[spec.takeOvr]");
    (project.run(&["check"]).exits(1)).reports("the body has no field `takeOvr` here");
}

#[test]
fn no_override_reaches_the_mock() {
    let project = Project::sample();
    let api = || {
        project.run(&["generate"]).succeeds();
        project.read("generated/products/shop/tests/api.json")
    };
    let before = api();
    let path = "overrides/shop/terraform.yaml";
    project.write(path, "resources: {Widget: {update_verb: PUT, fields: {colour: {api_name: hue, required: true}}}}");
    assert_eq!(api(), before);

    project.write(path, "resources: {Widget: {mock: {exists: true}}}");
    project
        .run(&["generate"])
        .exits(1)
        .reports("an override cannot change `mock`");
}

#[test]
fn a_batch_answers_with_an_operation_unless_it_has_a_reply() {
    let waits = |batch: &str| {
        let project = Project::sample();
        let mock = format!("mock: {{operations: true, batch: {batch}}}\n");
        project.write(WIDGET, mock + &project.read(WIDGET));
        project.run(&["generate"]).succeeds();
        let api = Api::from_json(&project.read("generated/products/shop/tests/api.json")).unwrap();
        api.resources["Widget"]
            .batch
            .as_ref()
            .unwrap()
            .operation
            .wait
    };
    assert!(waits("{adds: widgets}"));
    assert!(!waits("{adds: widgets, reply: {status: pending}}"));
}
