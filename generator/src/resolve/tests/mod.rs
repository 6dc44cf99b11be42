//! What definitions resolve to, and which mistakes are found in them.

mod completion;
mod data_sources;
mod eras;
mod exact;
mod fields;
mod hook_layers;
mod hook_paths;
mod hooks;
mod ineffective;
mod lifecycle;
mod locks;
mod mistakes;
mod overridden_roles;
mod plain;
mod queries;

use super::{MissingHooks, Options, resolve};
use crate::definition::{Era, Version};
use crate::diagnostic::{Diagnostics, Sources};
use crate::load::{Inputs, Tree};
use crate::{embedded, ir};

const PRODUCT: &str = "
name: Library
versions:
  - {name: ga, base_url: 'https://library.example.com/v1/'}
  - {name: beta, base_url: 'https://library.example.com/v1beta/'}
";

const HEADER: &str = "name: Shelf\nbase_url: projects/{{project}}/shelves\n";

/// One invented product with one resource, `Shelf`.
pub(crate) struct Case {
    product: String,
    resource: String,
    overrides: Vec<(String, String)>,
    built_in: Vec<(String, String)>,
    other_resource: Option<String>,
    era: Era,
    version: Version,
    missing_hooks: MissingHooks,
}

pub(crate) struct Outcome {
    pub products: Vec<ir::Product>,
    pub report: String,
    diagnostics: serde_json::Value,
}

impl Case {
    /// `resource` follows two lines that give its name and base URL.
    pub fn new(resource: &str) -> Self {
        Self {
            product: PRODUCT.to_owned(),
            resource: format!("{HEADER}{resource}"),
            overrides: Vec::new(),
            built_in: Vec::new(),
            other_resource: None,
            era: Era::V7,
            version: Version::Ga,
            missing_hooks: MissingHooks::Fail,
        }
    }

    /// A shelf with a `name` and these further properties, one a line. The first is on line 5.
    pub fn with_fields(fields: &[&str]) -> Self {
        let lines: String = fields
            .iter()
            .map(|field| format!("  - {field}\n"))
            .collect();
        Self::new(&format!(
            "properties:\n  - {{name: name, required: true}}\n{lines}"
        ))
    }

    pub fn key(mut self, yaml: &str) -> Self {
        self.resource += &format!("{yaml}\n");
        self
    }

    pub fn product_key(mut self, yaml: &str) -> Self {
        self.product += &format!("{yaml}\n");
        self
    }

    /// On the plain platform, with a line such as `typing: exact`. `project` is a field there.
    pub fn plain(self, typing: &str) -> Self {
        self.product_key(&format!("platform: plain\n{typing}")).key(
            "parameters: [{name: project, required: true, immutable: true, url_param_only: true}]",
        )
    }

    pub fn file(mut self, name: &str, text: &str) -> Self {
        self.overrides
            .push((format!("library/{name}"), text.to_owned()));
        self
    }

    /// A file among the overrides that tfsmith ships.
    pub fn built_in(mut self, name: &str, text: &str) -> Self {
        self.built_in
            .push((format!("library/{name}"), text.to_owned()));
        self
    }

    /// Adds a `Rack` with these keys.
    pub fn rack(self, keys: &str) -> Self {
        self.beside(&format!("name: Rack\nbase_url: racks\n{keys}"))
    }

    /// Adds another resource.
    pub fn beside(self, definition: &str) -> Self {
        Self {
            other_resource: Some(definition.to_owned()),
            ..self
        }
    }

    /// Gives the shelf another base URL.
    pub fn at(mut self, base_url: &str) -> Self {
        self.resource =
            (self.resource).replace(HEADER, &format!("name: Shelf\nbase_url: {base_url}\n"));
        self
    }

    pub fn era(self, era: Era) -> Self {
        Self { era, ..self }
    }

    pub fn beta(self) -> Self {
        Self {
            version: Version::Beta,
            ..self
        }
    }

    pub fn missing_hooks(self, missing_hooks: MissingHooks) -> Self {
        Self {
            missing_hooks,
            ..self
        }
    }

    pub fn run(self) -> Outcome {
        let inputs = Inputs {
            specs: Tree::memory(
                "specs",
                [
                    ("library/product.yaml", self.product),
                    ("library/Shelf.yaml", self.resource),
                ]
                .into_iter()
                .chain(self.other_resource.map(|text| ("library/Stand.yaml", text))),
            ),
            overrides: Tree::memory("overrides", self.overrides),
            apply_overrides: true,
            completions: Vec::new(),
            fallback_hooks: Some(Tree::memory("built in", self.built_in)),
            products: Vec::new(),
            era: Some(self.era),
        };
        let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let options = Options {
            api_version: self.version,
            missing_hooks: self.missing_hooks,
            runtime: embedded::RUNTIME,
        };
        let products = resolve(&inputs, options, &sources, &mut diagnostics);
        Outcome {
            products,
            report: diagnostics.render(&sources, false),
            diagnostics: diagnostics.to_json(&sources),
        }
    }

    /// The product, which must resolve with no diagnostic.
    pub fn product(self) -> ir::Product {
        let mut outcome = self.run();
        assert_eq!(outcome.report, "");
        outcome.products.remove(0)
    }

    pub fn resource(self) -> ir::Resource {
        self.product().resources.remove(0)
    }
}

impl Outcome {
    /// Asserts that the only diagnostic has this severity, is on this line and says all of `texts`.
    #[track_caller]
    fn reports(&self, severity: &str, line: u64, texts: &[&str]) {
        let [diagnostic] = self.diagnostics.as_array().unwrap().as_slice() else {
            panic!("expected one diagnostic:\n{}", self.report);
        };
        assert_eq!(
            (diagnostic["severity"].as_str(), diagnostic["line"].as_u64()),
            (Some(severity), Some(line)),
            "{}",
            self.report
        );
        for text in texts {
            assert!(
                self.report.contains(text),
                "no {text:?} in:\n{}",
                self.report
            );
        }
    }
}

#[track_caller]
fn field<'a>(resource: &'a ir::Resource, path: &str) -> &'a ir::Field {
    ir::attribute_at(&resource.fields, path).unwrap()
}

fn names(resource: &ir::Resource) -> Vec<&str> {
    ir::attributes(&resource.fields)
        .into_iter()
        .map(|field| field.name.as_str())
        .collect()
}

fn texts(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
