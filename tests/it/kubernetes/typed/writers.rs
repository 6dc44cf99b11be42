//! A second writer of the same object.

use serde_json::json;

use super::{OVEN, OVENS, assert_fails_with, live, oven, start, write_as};

#[test]
fn another_writers_fields_are_no_drift_and_survive_an_update() {
    let (cluster, terraform) = start();
    let spec = |note: &str| {
        format!(
            r#"note   = "{note}"
               tags   = ["ours"]
               shifts = {{}}
               trays  = [{{ name = "top" }}]
               recipe = jsonencode({{ flour = 1 }})"#
        )
    };
    terraform.configure(&oven("shared", &spec("first"), ""));
    terraform.converge();
    let theirs = json!({
        "metadata": { "labels": { "team": "pastry" } },
        "spec": {
            "fuel": "wood", "racks": 7, "tags": ["theirs"], "shifts": { "ann": "day" }, "recipe": { "salt": 2 },
            "trays": [{ "name": "top", "lining": "foil", "depth": 5 }, { "name": "low" }],
        },
    });
    write_as("helper", &cluster, "shared", theirs);
    let mut expected = live(&cluster, "shared")["spec"].take();

    terraform.plan().succeeds();
    terraform.configure(&oven("shared", &spec("second"), ""));
    terraform.converge();

    let object = live(&cluster, "shared");
    expected["note"] = json!("second");
    assert_eq!(object["spec"], expected);
    assert_eq!(object["metadata"]["labels"], json!({ "team": "pastry" }));
    assert_eq!(terraform.state(OVEN)["spec"]["racks"], 7);
}

#[test]
fn a_conflict_names_the_other_manager_and_is_forced_only_on_request() {
    let (cluster, terraform) = start();
    terraform.configure(&oven("contested", r#"note = "ours""#, ""));
    terraform.converge();
    write_as(
        "night-shift",
        &cluster,
        "contested",
        json!({ "spec": { "note": "theirs" } }),
    );

    terraform.plan().exits(2).prints(r#""theirs" -> "ours""#);
    assert_fails_with(
        &terraform.apply(),
        &[r#""night-shift""#, ".spec.note", "force_conflicts"],
    );
    assert_eq!(live(&cluster, "contested")["spec"]["note"], "theirs");
    terraform.plan().exits(2);

    terraform.configure(&oven(
        "contested",
        r#"note = "ours""#,
        "force_conflicts = true",
    ));
    terraform.converge();
    assert_eq!(live(&cluster, "contested")["spec"]["note"], "ours");
}

#[test]
fn a_field_of_ours_that_is_removed_comes_back_and_one_that_is_given_up_stays_anothers() {
    let (cluster, terraform) = start();
    terraform.configure(&oven("handed", "note = \"ours\"\nlit = true", ""));
    terraform.converge();

    cluster.patch(
        &format!("{OVENS}/handed"),
        json!({ "spec": { "lit": null } }),
    );
    terraform.plan().exits(2);
    terraform.converge();
    assert_eq!(live(&cluster, "handed")["spec"]["lit"], true);

    write_as(
        "helper",
        &cluster,
        "handed",
        json!({ "spec": { "note": "theirs" } }),
    );
    terraform.configure(&oven("handed", "lit = true", ""));
    terraform.converge();
    assert_eq!(live(&cluster, "handed")["spec"]["note"], "theirs");
}

#[test]
fn a_change_to_an_empty_value_that_has_no_parts_is_drift() {
    let (cluster, terraform) = start();
    terraform.configure(&oven("open", "guests = {}", ""));
    terraform.converge();
    cluster.patch(
        &format!("{OVENS}/open"),
        json!({ "spec": { "guests": { "table": "one" } } }),
    );
    terraform.plan().exits(2).prints(r#""one" -> null"#);
}

#[test]
fn the_last_item_can_go_although_another_writer_has_added_to_it() {
    let (cluster, terraform) = start();
    terraform.configure(&oven(
        "cleared",
        "trays = [{ name = \"top\" }]\nzones = { top = { note = \"ours\" } }",
        "",
    ));
    terraform.converge();
    let additions = json!([
        { "op": "add", "path": "/spec/trays/0/lining", "value": "foil" },
        { "op": "add", "path": "/spec/zones/top/heat", "value": 5 },
    ]);
    cluster.edit(&format!("{OVENS}/cleared"), &additions);

    terraform.configure(&oven("cleared", "", ""));
    terraform.converge();

    let spec = live(&cluster, "cleared")["spec"].to_string();
    assert!(!spec.contains("top"), "{spec}");
}
