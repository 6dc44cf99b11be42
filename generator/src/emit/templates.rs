//! The Tera templates: the built-in ones, with any that the user replaces.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context as _, Result, anyhow, ensure};
use serde::Serialize;
use tera::{Context, Kwargs, State, Tera};
use walkdir::WalkDir;

use crate::{embedded, read};

pub(crate) struct Templates(Tera);

impl Templates {
    /// Each `.tera` file in the folder replaces the built-in template at the same path.
    pub(crate) fn new(replacements: Option<&Path>) -> Result<Self> {
        let mut sources: BTreeMap<_, _> = embedded::TEMPLATES
            .iter()
            .map(|(name, text)| ((*name).to_owned(), (*text).to_owned()))
            .collect();
        if let Some(folder) = replacements {
            replace(&mut sources, folder)?;
        }
        let mut tera = Tera::new();
        tera.register_filter("quoted", |text: &str, _: Kwargs, _: &State| {
            // A JSON string is also a string in TOML and in YAML.
            serde_json::Value::from(text).to_string()
        });
        // As an editor on Windows may save them.
        let sources = (sources.iter()).map(|(name, text)| (name, text.replace("\r\n", "\n")));
        tera.add_raw_templates(sources)
            .map_err(|error| anyhow!("a template is not valid\n{error}"))?;
        Ok(Self(tera))
    }

    pub(crate) fn render(&self, name: &str, values: &impl Serialize) -> Result<String> {
        Context::from_serialize(values)
            .and_then(|context| self.0.render(name, &context))
            .map(super::compact)
            .map_err(|error| anyhow!("the template {name} failed\n{error}"))
    }
}

fn replace(sources: &mut BTreeMap<String, String>, folder: &Path) -> Result<()> {
    let mut replaced = false;
    for entry in WalkDir::new(folder).follow_links(true) {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "tera") {
            continue;
        }
        let name = path
            .strip_prefix(folder)?
            .to_string_lossy()
            .replace('\\', "/");
        let text = read::text(&path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            sources.insert(name, text).is_some(),
            "{} replaces no template; {}",
            path.display(),
            known()
        );
        replaced = true;
    }
    ensure!(
        replaced,
        "{} holds no template; {}",
        folder.display(),
        known()
    );
    Ok(())
}

fn known() -> String {
    let names = embedded::TEMPLATES.iter().map(|(name, _)| *name);
    let names: Vec<_> = names.filter(|name| !name.starts_with("init/")).collect();
    format!("the templates are {}", names.join(", "))
}
