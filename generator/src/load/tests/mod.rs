mod layouts;
mod overrides;
mod products;
mod repairs;
mod shapes;
mod strays;

use serde_json::Value as Json;

use super::*;
use crate::definition::{Field, Resource};

const PRODUCT: (&str, &str) = ("library/product.yaml", "name: Library");

fn tree(label: &str, files: &[(&str, &str)]) -> Tree {
    Tree::memory(
        label,
        files.iter().map(|(path, text)| (*path, (*text).to_owned())),
    )
}

fn inputs(specs: &[(&str, &str)], overrides: &[(&str, &str)]) -> Inputs {
    Inputs {
        specs: tree("specs", specs),
        overrides: tree("overrides", overrides),
        apply_overrides: true,
        completions: Vec::new(),
        fallback_hooks: None,
        products: Vec::new(),
        era: None,
    }
}

/// What was loaded, and each diagnostic on one line with its labels and its help.
fn run(inputs: &Inputs) -> (Loaded, Vec<String>) {
    let (sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let loaded = load(inputs, &sources, &mut diagnostics);
    report_strays(inputs, &loaded.outlines, &mut diagnostics);
    let text = |value: &Json| value.as_str().unwrap().to_owned();
    let located = |part: &Json| match part["file"]
        .as_str()
        .and_then(|path| path.rsplit('/').next())
    {
        Some(file) => format!(
            "{file}:{}:{} {}",
            part["line"],
            part["column"],
            text(&part["message"])
        ),
        None => text(&part["message"]),
    };
    let line = |found: &Json| {
        let mut parts = vec![format!("{}: {}", text(&found["severity"]), located(found))];
        parts.extend(found["labels"].as_array().unwrap().iter().map(located));
        parts.extend(found["help"].as_array().unwrap().iter().map(text));
        parts.join(" | ")
    };
    let report = diagnostics.to_json(&sources);
    (
        loaded,
        report.as_array().unwrap().iter().map(line).collect(),
    )
}

/// The one product of inputs that have no flaw.
fn clean(inputs: &Inputs) -> LoadedProduct {
    let (mut loaded, messages) = run(inputs);
    assert_eq!(messages, [""; 0]);
    assert_eq!(loaded.products.len(), 1);
    loaded.products.remove(0)
}

fn field<'a>(resource: &'a Resource, path: &str) -> &'a Field {
    let (mut fields, mut found) = (resource.properties.as_slice(), None);
    for name in path.split('.') {
        found = fields.iter().find(|field| *field.name == name);
        fields = found
            .unwrap_or_else(|| panic!("there is no {path}"))
            .children();
    }
    found.unwrap()
}

fn words<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// All that a product says, without where it says it.
fn content(product: &Product) -> Json {
    serde_json::to_value(product).unwrap()
}
