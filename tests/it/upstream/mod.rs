//! Hooks against the source that they stand for, in an invented checkout of Magic Modules.

mod accepting;
mod building;
mod diffing;
mod guide;
mod reports;
mod sources;
mod variants;

use serde_json::Value as Json;

use crate::support::{Project, Run};

const SPECS: &str = "magic-modules/mmv1/products";
const SHELF: &str = "magic-modules/mmv1/products/library/Shelf.yaml";
const TABLE: &str = "overrides/library/upstream.yaml";
const LOCK: &str = "overrides/library/upstream.lock";

const ENCODER: &str = "templates/terraform/encoders/shelf.go.tmpl";
const CONSTANTS: &str = "templates/terraform/constants/shelf.go.tmpl";
const HELPERS: &str = "third_party/terraform/tpgresource/wood.go";

const CHECKOUT: &[(&str, &str)] = &[
    (
        "products/library/product.yaml",
        "name: Library\nversions: [{name: ga, base_url: 'https://library.example.com/v1/'}]\n",
    ),
    (
        "products/library/Shelf.yaml",
        "name: Shelf
description: Holds books.
base_url: projects/{{project}}/shelves
custom_code:
  constants: templates/terraform/constants/shelf.go.tmpl
  encoder: templates/terraform/encoders/shelf.go.tmpl
properties:
  - {name: name, type: String, required: true, immutable: true, description: Its name.}
  - {name: wood, type: String, description: Its wood., diff_suppress_func: sameWood}
  - name: height
    type: Integer
    description: Its height.
    validation: {function: 'validation.IntBetween(1, 9)'}
",
    ),
    (ENCODER, "delete(obj, \"draft\")\nreturn obj, nil\n"),
    (
        CONSTANTS,
        "var woodAliases = []string{\"oak\"}

func sameWood(k, old, new string) bool {
\treturn tpgresource.Plane(old, woodAliases) == new
}
",
    ),
    (
        HELPERS,
        "package tpgresource

const grain = \"fine\"

func Plane(wood string, aliases []string) string {
\ttransport_tpg.Send(wood)
\treturn wood + grain
}

func Unused() int {
\treturn 1
}
",
    ),
    (
        "third_party/terraform/transport/transport.go",
        "package transport\n\nfunc Send(body string) {\n\tattempts := 1\n}\n",
    ),
];

const BINDINGS: &str = "hooks:
  sameWood: compare_resource_names
  encoders/shelf: remove_json([\"draft\"])
";

/// A user's project with a checkout in it, and overrides that bind its hooks.
struct Library(Project);

impl Library {
    fn unaccepted() -> Self {
        let library = Self(Project::with(&[(TABLE, BINDINGS)]));
        for (path, text) in CHECKOUT {
            library.write_source(path, text);
        }
        library
    }

    fn new() -> Self {
        let library = Self::unaccepted();
        library.accept(&["--release", "one"]);
        library
    }

    fn write_source(&self, path: &str, text: &str) {
        self.write(&in_checkout(path), text);
    }

    fn edit_source(&self, path: &str, old: &str, new: &str) {
        self.edit(&in_checkout(path), old, new);
    }

    fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    fn tfsmith(&self, command: &str, more: &[&str]) -> Run {
        self.run(&[&[command, "--specs", SPECS], more].concat())
    }

    #[track_caller]
    fn accept(&self, more: &[&str]) {
        self.tfsmith("accept", more).succeeds();
    }

    #[track_caller]
    fn report(&self) -> Json {
        let run = self.tfsmith("check", &["--format", "json"]);
        run.succeeds().json()
    }

    /// Those of the first resource.
    #[track_caller]
    fn unverified(&self) -> Vec<String> {
        let hooks = self.report()["resources"][0]["unverified_hooks"].take();
        serde_json::from_value::<Option<_>>(hooks)
            .unwrap()
            .unwrap_or_default()
    }

    /// The IR, as YAML.
    #[track_caller]
    fn inspect(&self) -> String {
        self.tfsmith("inspect", &[]).succeeds().stdout.clone()
    }
}

impl std::ops::Deref for Library {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}

fn in_checkout(path: &str) -> String {
    format!("magic-modules/mmv1/{path}")
}
