//! Magic Modules' example configurations, from the templates beside its folder of products.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::LazyLock;

use heck::ToKebabCase;
use regex::Regex;

use super::tree::Tree;
use crate::definition::{Era, Product, Resource, Step, Text, Version};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::read::{Entry, Node};

const TEMPLATES: &str = "templates/terraform";

/// A configuration for a resource's page.
#[derive(Clone, Debug)]
pub(crate) struct LoadedSample {
    pub name: String,
    pub min_version: Option<Spanned<Version>>,
    pub text: String,
}

/// A step that a page shows.
struct Shown<'a> {
    step: Step,
    label: &'a Text,
    /// Where its template is, unless it names one.
    folder: String,
}

/// Definitions that were copied without their templates have none, which is no mistake.
pub(super) fn load(
    specs: &Tree,
    folder: &str,
    product: &Product,
    era: Era,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<String, Vec<LoadedSample>> {
    let templates = specs.list(&format!("../{TEMPLATES}"));
    if !templates.is_ok_and(|listing| listing.folders.contains("samples")) {
        return BTreeMap::new();
    }
    let of_resource = |resource: &Resource| {
        let read = |shown: Shown| {
            let name = &shown.step.name;
            let text = shown.configuration(specs).map_err(|problem| {
                diagnostics.warning(
                    name.span,
                    format!("the sample `{name}` is left out: {problem}"),
                );
            });
            Some(LoadedSample {
                name: name.value.clone(),
                min_version: shown.step.min_version,
                text: text.ok()?,
            })
        };
        let samples = shown(resource, folder, era).into_iter().filter_map(read);
        (resource.name.value.clone(), samples.collect())
    };
    product.resources.iter().map(of_resource).collect()
}

/// A mapping under `samples` is a slip for the key of that name in `upstream.yaml`.
pub(super) fn drop_mapping(resource: &mut Node, diagnostics: &mut Diagnostics) {
    if (resource.get("samples")).is_some_and(|samples| !samples.entries().is_empty())
        && let Some(Entry { key, .. }) = resource.remove("samples")
    {
        diagnostics
            .warning(key.span, "`samples` has no effect here")
            .help("give each field its `sample`");
    }
}

fn shown<'a>(resource: &'a Resource, product: &str, era: Era) -> Vec<Shown<'a>> {
    // From this era on, one of Magic Modules' own examples is a sample of one step.
    let examples = resource.examples.iter().filter(|example| {
        era >= Era::V7_43
            && example.primary_resource_id.is_some()
            && !example.exclude_docs.is_true()
    });
    let mut shown = Vec::from_iter(examples.map(|example| Shown {
        step: Step {
            name: example.name.clone(),
            config_path: example.config_path.clone(),
            min_version: example.min_version,
            resource_id_vars: example.vars.clone(),
            test_env_vars: example.test_env_vars.clone(),
            ..Step::default()
        },
        label: &example.primary_resource_id,
        folder: format!("{TEMPLATES}/examples"),
    }));
    for sample in &resource.samples {
        for (index, step) in sample.steps.iter().enumerate() {
            if step.include_step_doc.is_true()
                || (index == 0 && !sample.exclude_basic_doc.is_true())
            {
                let versions = [sample.min_version, step.min_version].into_iter().flatten();
                shown.push(Shown {
                    step: Step {
                        min_version: versions.max_by_key(|version| version.value),
                        ..step.clone()
                    },
                    label: &sample.primary_resource_id,
                    folder: format!("{TEMPLATES}/samples/services/{product}"),
                });
            }
        }
    }
    shown
}

impl Shown<'_> {
    fn configuration(&self, specs: &Tree) -> Result<String, String> {
        let name = &self.step.name;
        let path = match self
            .step
            .config_path
            .as_ref()
            .filter(|path| !path.is_empty())
        {
            Some(path) => path.value.clone(),
            None => format!("{}/{name}.tf.tmpl", self.folder),
        };
        // What is read here gets published, and the name becomes that of a file.
        if !is_file_name(name) {
            return Err("its name cannot be a file's".to_owned());
        }
        if !path.starts_with("templates/") || !path.split('/').all(is_file_name) {
            return Err(format!("{path} is not below `templates/`"));
        }
        let template = specs
            .text(&format!("../{path}"))
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => format!("there is no {path}"),
                _ => format!("cannot read {path}: {error}"),
            })?;
        let filled = self.fill(&template)?;
        let lines = filled.lines().filter(|line| !is_snippet_mark(line));
        Ok(Vec::from_iter(lines).join("\n").trim().to_owned() + "\n")
    }

    /// These templates only ever insert variables, so nothing else of Go's language is known here.
    fn fill(&self, template: &str) -> Result<String, String> {
        let (mut filled, mut rest) = (String::new(), template);
        while let Some((before, after)) = rest.split_once("{{") {
            let action = ACTION.captures(after).ok_or_else(|| {
                let line = after.lines().next().unwrap_or_default();
                format!("its template does more than insert a variable, in `{{{{{line}`")
            })?;
            let part = |names: [&str; 2]| names.iter().find_map(|name| action.name(name));
            let value = match (part(["indexed", "dotted"]), part(["key", "member"])) {
                (Some(table), Some(key)) => self.variable(table.as_str(), key.as_str()),
                _ => match action.name("text") {
                    Some(text) => text.as_str().to_owned(),
                    None => self
                        .label
                        .as_ref()
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                },
            };
            filled += before;
            filled += &value;
            rest = &after[action[0].len()..];
        }
        Ok(filled + rest)
    }

    /// One that the step lacks is empty, as in Magic Modules.
    fn variable(&self, table: &str, key: &str) -> String {
        let Step {
            resource_id_vars,
            vars,
            test_env_vars,
            ..
        } = &self.step;
        let value = match table {
            "ResourceIdVars" => resource_id_vars.get(key).cloned(),
            "Vars" => vars.get(key).or(resource_id_vars.get(key)).cloned(),
            _ => (test_env_vars.get(key)).map(|what| format!("my-{}", what.to_kebab_case())),
        };
        value.unwrap_or_default()
    }
}

/// What may follow `{{`: a variable in either spelling, the resource's label, or quoted text.
static ACTION: LazyLock<Regex> = LazyLock::new(|| {
    let tables = "ResourceIdVars|Vars|TestEnvVars";
    let forms = [
        format!(r#"index +\$?\.(?<indexed>{tables}) +"(?<key>[^"]*)""#),
        format!(r"\$?\.(?<dotted>{tables})\.(?<member>[[:word:]]+)"),
        r"\$?\.PrimaryResourceId".to_owned(),
        r#""(?<text>[^"\\]*)""#.to_owned(),
    ];
    Regex::new(&format!(r"^ *(?:{}) *\}}\}}", forms.join("|"))).expect("the pattern is valid")
});

fn is_file_name(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':'])
}

/// Comments such as `# [START name]` tell other tools where to cut.
fn is_snippet_mark(line: &str) -> bool {
    let line = line.trim();
    ["# [START ", "# [END "]
        .iter()
        .any(|start| line.starts_with(start))
        && line.ends_with(']')
}
