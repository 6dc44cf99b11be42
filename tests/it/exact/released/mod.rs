//! A project and a state file of the last release, which had only the SDK's typing.
//!
//! The definitions are what commit `03d71ad` imports from `aquarium.yaml`. The state is what its
//! provider stored for `main.tf`, and `tank.json` is the body that it sent.

use serde_json::{Value, json};
use tfsmith_testing::Method;

use super::{Aquarium, CONFIGURATION, DOCUMENT, TANK, assert_has};
use crate::support::{Program, Project};

#[test]
fn they_plan_no_change_after_another_import_and_after_a_switch_to_exact() {
    let project = Project::with(&[
        ("aquarium.yaml", DOCUMENT),
        (
            "api-specs/aquarium/product.yaml",
            include_str!("product.yaml"),
        ),
        ("api-specs/aquarium/Pet.yaml", include_str!("Pet.yaml")),
        ("api-specs/aquarium/Tank.yaml", include_str!("Tank.yaml")),
    ]);
    let aquarium = Aquarium::new(&project, Program::TERRAFORM);
    let terraform = &aquarium.terraform;
    // The mock gives its first tank the id that the stored one has.
    terraform.configure(include_str!("main.tf"));
    terraform.converge();
    let sent: Value = serde_json::from_str(include_str!("tank.json")).unwrap();
    assert_has(&aquarium.held(), &sent);
    terraform.write("terraform.tfstate", include_str!("terraform.tfstate"));
    terraform.plan().succeeds().prints("No changes");

    let import = |flags: &[&str]| {
        let arguments = [&["import", "aquarium.yaml"], flags].concat();
        project.run(&arguments).succeeds();
        terraform.use_provider(&project.run(&["build"]).succeeds().path());
    };
    import(&[]);
    terraform.plan().succeeds().prints("No changes");

    import(&["--typing", "exact"]);
    terraform.configure(CONFIGURATION);
    terraform.plan().succeeds().prints("No changes");
    terraform.converge();
    let id = &aquarium.held()["id"];
    assert_has(
        &terraform.state(TANK),
        &json!({"id": id.to_string(), "tank_id": id, "door_code": "1234", "grid": [[1, 2], [0]]}),
    );
    let requests = aquarium.mock.requests().into_iter();
    assert_eq!(requests.filter(|own| own.method != Method::GET).count(), 1);
}
