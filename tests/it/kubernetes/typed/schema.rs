//! What the structural schema means for plans and for bodies.

use serde_json::json;

use super::{PROVIDER, SOURCE, assert_fails_with, crd, install, live, ours, oven, start};
use crate::support::Terraform;

#[test]
fn a_plan_has_the_defaults_and_makes_the_checks_with_no_cluster() {
    let terraform = Terraform::new(SOURCE, &PROVIDER);
    terraform.configure(&oven(
        "planned",
        "trays = [{ name = \"top\" }]\nsteps = [{ minutes = 5 }]\nvent = 3",
        "",
    ));
    terraform.run(&["plan", "-out=plan"]).succeeds();
    let plan = terraform.run(&["show", "-json", "plan"]).succeeds().json();
    let spec = &plan["planned_values"]["root_module"]["resources"][0]["values"]["spec"];
    assert_eq!(
        [
            &spec["racks"],
            &spec["door"],
            &spec["trays"],
            &spec["steps"]
        ]
        .map(Clone::clone),
        [
            json!(2),
            json!({ "hinge": "left", "glass": null }),
            json!([{ "name": "top", "side": "front", "depth": 30, "lining": null }]),
            json!([{ "minutes": 5, "flap": null, "spices": null, "heat": { "degrees": 180, "fan": true } }]),
        ]
    );

    let faults = [
        ("racks = 9", "spec.racks: the value must be from 1 to 8"),
        (
            "humidity = 0",
            "spec.humidity: the value must be none of [0.0]",
        ),
        (r#"fuel = "coal""#, "spec.fuel: expected one of"),
        ("phases = 2", "spec.phases: the value must be one of [1, 3]"),
        (r#"vent = "half""#, "spec.vent: the value must match"),
        (
            r#"limits = { gas = "1 kg" }"#,
            "spec.limits: the value must be a quantity",
        ),
        (
            r#"shifts = { ann = "noon" }"#,
            "spec.shifts: expected one of",
        ),
        (
            "steps = [{}, {}, {}, {}, {}]",
            "spec.steps: it takes at most 4",
        ),
        (r#"recipe = "{""#, "spec.recipe: the value must be JSON"),
        (
            r#"trays = [{ name = "a" }, { name = "a", side = "front" }]"#,
            "spec.trays: items 0 and 1 have the same `name,side`",
        ),
    ];
    let spec = faults.map(|(line, _)| line).join("\n");
    terraform.configure(&oven("planned", &spec, "").replace("hearth", "Hearth"));
    let plan = terraform.plan();
    assert_fails_with(&plan, &faults.map(|(_, message)| message));
    assert_fails_with(&plan, &["spec.model: the value must match"]);
}

#[test]
fn each_value_arrives_as_the_schema_has_it() {
    let (cluster, terraform) = start();
    let spec = |vent: &str| {
        format!(
            r#"vent          = {vent}
               limits        = {{ gas = 2, power = "1.5k" }}
               self_cleaning = {{}}
               tags          = []
               zones         = {{ top = {{ note = "hot" }} }}
               recipe        = jsonencode({{ flour = [1, {{ fine = true }}], none = {{}} }})
               thermostat    = {{ vendor = "acme", additional_fields = jsonencode({{ offset = -3 }}) }}
               spare = {{
                 api_version = "v1"
                 kind        = "ConfigMap"
                 metadata    = {{ name = "manual" }}
                 data        = {{ page = "1" }}
               }}"#
        )
    };
    terraform.configure(&oven("typed", &spec("40"), ""));
    terraform.converge();

    let object = live(&cluster, "typed");
    assert_eq!(
        object["spec"],
        json!({
            "model": "hearth", "racks": 2, "door": { "hinge": "left" },
            "vent": 40, "limits": { "gas": 2, "power": "1.5k" }, "selfCleaning": {}, "tags": [],
            "zones": { "top": { "heat": 100, "note": "hot" } },
            "recipe": { "flour": [1, { "fine": true }], "none": {} },
            "thermostat": { "vendor": "acme", "offset": -3 },
            "spare": { "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "manual" }, "data": { "page": "1" } },
        })
    );
    assert!(
        !ours(&object)
            .iter()
            .any(|own| ["racks", "door"].contains(own))
    );

    terraform.configure(&oven("typed", &spec(r#""40%""#), ""));
    terraform.converge();
    assert_eq!(live(&cluster, "typed")["spec"]["vent"], "40%");
}

#[test]
fn a_value_takes_the_place_of_its_default() {
    let (cluster, terraform) = start();
    install(&cluster, &crd("Toaster"));
    let spec = r#"{ slots = 4, breads = ["rye"], timers = { dark = 200 } }"#;
    for spec in ["null", spec] {
        terraform.configure(&format!(
            r#"resource "kinds_toaster_v1" "it" {{
                 metadata = {{ name = "plain" }}
                 spec     = {spec}
               }}"#
        ));
        terraform.converge();
    }
    let object = cluster
        .get("/apis/kitchen.example.com/v1/toasters/plain")
        .unwrap();
    assert_eq!(
        object["spec"],
        json!({ "slots": 4, "breads": ["rye"], "timers": { "dark": 200 } })
    );
    assert_eq!(
        object["metadata"]["managedFields"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}
