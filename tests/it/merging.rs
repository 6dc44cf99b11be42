//! A committed output merges with plain git.

use crate::support::{FIRST_COMMIT, Project, Run};

const RESOURCES: &str = "api-specs/kubernetes";

/// Commits a change and its output on each of two branches, and merges them.
fn merge(project: &Project, changes: [&dyn Fn(); 2]) -> Run {
    project.run(&["generate"]).succeeds();
    project.shell(FIRST_COMMIT).succeeds();
    for (branch, change) in ["left", "right"].into_iter().zip(changes) {
        project
            .shell(&format!("git switch --quiet --create {branch} main"))
            .succeeds();
        change();
        project.run(&["generate", "--check"]).exits(1);
        project
            .shell("tfsmith generate && git add --all && git commit --quiet --message Change")
            .succeeds();
    }
    project.shell("git merge --no-edit left")
}

fn merges_cleanly(project: &Project, changes: [&dyn Fn(); 2]) {
    merge(project, changes).succeeds();
    project.run(&["generate", "--check"]).succeeds();
}

fn add_field(project: &Project, path: &str, field: &str) {
    project.edit(
        path,
        "\nproperties:\n",
        &format!("\nproperties:\n  - {field}\n"),
    );
}

fn add_resource(project: &Project, name: &str) {
    let definition = (project.read("api-specs/shop/Widget.yaml"))
        .replace("Widget", name)
        .replace("widgets", &format!("{}s", name.to_lowercase()));
    project.write(&format!("api-specs/shop/{name}.yaml"), definition);
}

#[test]
fn branches_that_each_add_a_field_merge() {
    let field = "{name: note, type: String, description: A note.}";
    for (product, [left, right]) in [
        ("cloudrun", ["DomainMapping", "Service"]),
        ("appengine", ["FlexibleAppVersion", "StandardAppVersion"]),
        ("kubernetes", ["ConfigMap", "Secret"]),
    ] {
        let project = Project::with_shipped(product);
        let add = |name| add_field(&project, &format!("api-specs/{product}/{name}.yaml"), field);
        merges_cleanly(&project, [&|| add(left), &|| add(right)]);
    }
}

#[test]
fn branches_that_each_use_a_shape_merge() {
    let project = Project::with_shipped("kubernetes");
    let add = |name| {
        let field = "{name: readers, shape: Subjects}";
        add_field(&project, &format!("{RESOURCES}/{name}.yaml"), field);
    };
    merges_cleanly(&project, [&|| add("ClusterRole"), &|| add("Secret")]);
}

#[test]
fn branches_that_each_take_another_variant_of_a_shape_merge() {
    let project = Project::with_shipped("kubernetes");
    let change = |name| {
        let path = format!("{RESOURCES}/{name}.yaml");
        let text = project.read(&path);
        let lines = text
            .split_inclusive('\n')
            .filter(|line| !line.contains("_rule:"));
        project.write(&path, String::from_iter(lines));
    };
    merges_cleanly(&project, [&|| change("ClusterRole"), &|| change("Role")]);
}

#[test]
fn branches_that_edit_one_resource_and_one_hook_file_in_two_places_merge() {
    let (widget, hooks) = ("api-specs/shop/Widget.yaml", "overrides/shop/hooks.rs");
    let project = Project::sample();
    project.write(
        hooks,
        "pub const LEAST: u8 = 1;\n\npub const MOST: u8 = 8;\n",
    );
    let left = || {
        project.edit(widget, "on a shelf", "in a box");
        project.edit(hooks, "1", "2");
    };
    let right = || {
        project.edit(widget, "name: colour", "name: shade");
        project.edit(hooks, "= 8", "= 9");
    };
    merges_cleanly(&project, [&left, &right]);
}

#[test]
fn branches_that_each_add_a_resource_merge() {
    let project = Project::sample();
    add_resource(&project, "Bolt");
    let add = |name| add_resource(&project, name);
    merges_cleanly(&project, [&|| add("Anvil"), &|| add("Gadget")]);
}

#[test]
fn generate_settles_the_conflict_of_two_resources_that_sort_side_by_side() {
    let project = Project::sample();
    let add = |name| add_resource(&project, name);
    merge(&project, [&|| add("Gadget"), &|| add("Gizmo")])
        .exits(1)
        .prints("Merge conflict in generated/tfsmith-output.json");

    // Each side's files must be known as tfsmith's own, or they would be in the way of a change.
    for name in ["Gadget", "Gizmo"] {
        project.edit(&format!("api-specs/shop/{name}.yaml"), "colour", "shade");
    }
    project.run(&["generate"]).succeeds();
    project.run(&["generate", "--check"]).succeeds();
}
