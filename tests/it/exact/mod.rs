//! Exact typing, on a provider that is imported from an invented document.

mod lifecycle;
mod property;
mod released;
mod tooling;

use serde_json::Value;
use tfsmith_testing::{Api, Mock};

use crate::support::{Program, Project, Terraform};

const DOCUMENT: &str = include_str!("aquarium.yaml");
/// A tank with a value of each kind.
const CONFIGURATION: &str = include_str!("main.tf");
const TANK: &str = "aquarium_tank.it";
const OVERRIDE: &str = "overrides/aquarium/terraform.yaml";

fn imported() -> Project {
    let project = Project::with(&[("aquarium.yaml", DOCUMENT)]);
    project.run(&["import", "aquarium.yaml"]).succeeds();
    project
}

/// A project's provider under a CLI, against the project's mock.
struct Aquarium {
    mock: Mock,
    terraform: Terraform,
}

impl Aquarium {
    fn new(project: &Project, program: Program) -> Self {
        let provider = project.run(&["build"]).succeeds().path();
        let api = project.read("generated/products/aquarium/tests/api.json");
        let mock = Mock::start(Api::from_json(&api).unwrap()).unwrap();
        let terraform = Terraform::with_program(program, "local/aquarium", &provider);
        terraform.write("provider.tf", &mock.provider_block());
        Self { mock, terraform }
    }

    /// The only object that the API holds.
    #[track_caller]
    fn held(&self) -> Value {
        let mut objects = Vec::from_iter(self.mock.objects().into_values());
        assert_eq!(objects.len(), 1, "{objects:?}");
        objects.remove(0)
    }
}

/// Asserts that `object` has each entry of `expected`. Null stands for one that it lacks.
#[track_caller]
fn assert_has(object: &Value, expected: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&object[key], value, "{key} in {object:#}");
    }
}
