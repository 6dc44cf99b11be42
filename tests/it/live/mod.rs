//! `tfsmith test --live`, on real servers and on a mock that other definitions describe.

mod advice;
mod clean_up;
mod restraint;
mod servers;

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::{Value, json};
use tfsmith_testing::{Api, Mock};

use crate::support::{Project, Run};

/// An oven gets its id from the server, a tray lies below one, and an order refers to one.
const BAKERY: &str = "
Oven:
  base_url: ovens
  self_link: ovens/{{id}}
  update_verb: PATCH
  list_data_source: {url: ovens, items: items}
  properties:
    - {name: id, output: true, stable: true}
    - {name: name, required: true}
    - {name: notes}
Tray:
  base_url: ovens/{{oven_id}}/trays
  update_verb: PATCH
  parameters: [{name: ovenId, url_param_only: true, required: true, immutable: true}]
  properties:
    - {name: name, required: true, immutable: true}
    - {name: rolls, type: Integer}
Order:
  base_url: orders
  update_verb: PATCH
  properties:
    - {name: name, required: true, immutable: true}
    - {name: ovenId, required: true, immutable: true}
    - {name: customerId, type: Integer}
";

/// A project, and an API that may differ from what it says.
struct Bakery {
    project: Project,
    mock: Mock,
}

impl Bakery {
    fn new(resources: &str) -> Self {
        Self::planted("exact", resources, &[])
    }

    /// The API is as `resources` say, and the project has them with some texts replaced.
    fn planted(typing: &str, resources: &str, plants: &[(&str, &str)]) -> Self {
        let project = Project::empty();
        define(&project, typing, resources);
        project.run(&["generate"]).succeeds();
        let api = project.read("generated/products/bakery/tests/api.json");
        let planted = plants
            .iter()
            .fold(resources.to_owned(), |text, (right, wrong)| {
                assert_eq!(text.matches(right).count(), 1, "{right}");
                text.replace(right, wrong)
            });
        define(&project, typing, &planted);
        let mock = Mock::start(Api::from_json(&api).unwrap()).unwrap();
        Self { project, mock }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.project.command(&["test", "--live"]);
        command
            .args(arguments)
            .env("BAKERY_ENDPOINT", self.mock.endpoint("bakery"));
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(&["--yes", "--format=json"]).args(arguments))
    }

    /// Makes an object as another client would.
    fn post(&self, path: &str, body: Value) {
        self.write("POST", path, body);
    }

    fn write(&self, method: &str, path: &str, body: Value) {
        let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
        let url = format!("{}{path}", self.mock.endpoint("bakery"));
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(url)
            .header("content-type", "application/json");
        agent.run(request.body(body.to_string()).unwrap()).unwrap();
    }

    fn has_journal(&self) -> bool {
        self.project
            .path("generated/.tfsmith/live-bakery.json")
            .exists()
    }
}

fn define(project: &Project, typing: &str, resources: &str) {
    let product = json!({
        "name": "Bakery",
        "platform": "plain",
        "typing": typing,
        "versions": [{"name": "ga", "base_url": "https://bakery.example/v1/"}],
    });
    project.write("api-specs/bakery/product.yaml", product.to_string());
    for (name, mut keys) in serde_yaml::from_str::<BTreeMap<String, Value>>(resources).unwrap() {
        keys["name"] = json!(name);
        project.write(&format!("api-specs/bakery/{name}.yaml"), keys.to_string());
    }
}

/// One key of each type's entry in a report.
fn each(run: &Run, key: &str) -> Value {
    let report = run.json();
    let resources = report["resources"].as_array().unwrap().iter();
    resources
        .map(|own| (own["name"].as_str().unwrap(), own[key].clone()))
        .collect()
}
