//! Finding an object with data sources.

use anyhow::{Context, Result, ensure};
use tfsmith_model::{Case, Type, Value, path};
use tfsmith_protocol::{Attribute, Provider, Subject};

use super::config::arguments;
use super::difference::listed;
use super::imports::import_id;
use super::run::Run;
use super::terraform::{published, read_data};
use crate::sample::{Sampler, Varied};
use crate::value::overlaid;

impl Run<'_> {
    /// Each data source must give what the resource has.
    pub fn lookups(&self, created: &Value) -> Result<()> {
        let provider = self.terraform.provider;
        let mut found = Vec::new();
        if let Some(name) = &self.case.data_source {
            found.extend(by_each_key(provider, name, self.case, created, usize::MAX)?);
        }
        if let Some(name) = &self.case.lookups.list
            && let Some(items) = list(provider, name, created, &Value::Null)?
        {
            found.push((name.clone(), only_item(name, items)?));
        }
        found.iter().try_for_each(|(name, found)| {
            let mut differences = self.read_differences(created, found);
            // A data source may leave out what a resource has, at any depth.
            differences.retain(|difference| has(found, &difference.path));
            let unread = &self.case.lookups.unread;
            differences.retain(|own| unread.iter().all(|name| name != path::first(&own.path)));
            ensure!(
                differences.is_empty(),
                "read the data source {name}: it differs:{}",
                listed(&differences, "the resource has", "the data source")
            );
            Ok(())
        })
    }
}

/// For a type with no resource: the object that the mock makes up is listed, and found by each key.
pub(super) fn made_up(provider: &dyn Provider, case: &Case, sampler: &Sampler) -> Result<()> {
    let mut known = sampler.config(&sampler.minimal(), &Varied::new())?;
    if let Some(name) = &case.lookups.list {
        let item = only_item(name, items(provider, name, &known)?)?;
        known = overlaid(&known, &item);
    }
    let Some(name) = &case.data_source else {
        return Ok(());
    };
    // The items of a list may lack the id, and the mock has an object for any.
    for (key, choice) in &case.lookups.choices {
        known.put(key, choice.as_str().into());
    }
    for own in &published(provider, Subject::DataSource(name))?.attributes {
        if own.required && known.field(&own.name).is_null() {
            known.put(
                &own.name,
                if own.ty == Type::String {
                    "1".into()
                } else {
                    Value::Int(1)
                },
            );
        }
    }
    for (name, found) in by_each_key(provider, name, case, &known, usize::MAX)? {
        let is_read = |(key, own): (&String, &Value)| {
            !own.is_null() && (key != "id" || found.entries().len() == 1)
        };
        ensure!(
            found.entries().iter().any(is_read),
            "the data source {name} gives nothing"
        );
    }
    Ok(())
}

/// What the data source finds with each of its first `most` keys, and words for that read.
pub(crate) fn by_each_key(
    provider: &dyn Provider,
    name: &str,
    case: &Case,
    known: &Value,
    most: usize,
) -> Result<Vec<(String, Value)>> {
    let block = published(provider, Subject::DataSource(name))?;
    let mut known = known.clone();
    for (name, sample) in sampled_arguments(case, &known).entries() {
        known.put(name, sample.clone());
    }
    let (keys, known) = (&case.lookups.keys, &known);
    let read = |key: Option<&String>| {
        let mut config = arguments(&block, known);
        for own in keys {
            config.put(
                own,
                if key == Some(own) {
                    known.field(own).clone()
                } else {
                    Value::Null
                },
            );
        }
        let about = key.map_or(name.to_owned(), |key| format!("{name} by `{key}`"));
        let found = read_data(provider, name, &config)
            .with_context(|| format!("read the data source {about}"))?;
        Ok((about, found))
    };
    match &keys[..] {
        [] => Ok(vec![read(None)?]),
        keys => (keys.iter().filter(|key| !known.field(key).is_null()))
            .take(most)
            .map(|key| read(Some(key)))
            .collect(),
    }
}

/// The definition's own values for the arguments that find an object, with null for one to leave out.
pub(crate) fn sampled_arguments(case: &Case, object: &Value) -> Value {
    Value::map(case.lookups.samples.iter().map(|(name, template)| {
        let text = (!template.is_empty()).then(|| import_id(template, object));
        (name, text.map_or(Value::Null, Value::from))
    }))
}

/// The objects that a data source lists beside a known one, unless a required filter is no attribute of that.
/// Optional filters get the values in `scope` that have their names and are of their types.
pub(crate) fn list(
    provider: &dyn Provider,
    name: &str,
    known: &Value,
    scope: &Value,
) -> Result<Option<Vec<Value>>> {
    let block = published(provider, Subject::DataSource(name))?;
    let required = block.attributes.iter().filter(|own| own.required);
    let fits = |own: &&Attribute| {
        matches!(
            (&own.ty, scope.field(&own.name)),
            (Type::String, Value::String(_)) | (Type::Number, Value::Int(_))
        )
    };
    let optional = block
        .attributes
        .iter()
        .filter(|own| own.optional && own.name != "id")
        .filter(fits);
    let config = Value::map(
        required
            .chain(optional)
            .map(|own| (&own.name, known.field(&own.name).clone())),
    );
    let is_whole = config.is_known() && !config.entries().values().any(Value::is_null);
    is_whole.then(|| items(provider, name, &config)).transpose()
}

fn items(provider: &dyn Provider, name: &str, config: &Value) -> Result<Vec<Value>> {
    let list = read_data(provider, name, config)
        .with_context(|| format!("read the data source {name}"))?;
    Ok(list.field("items").items().to_vec())
}

fn only_item(name: &str, mut items: Vec<Value>) -> Result<Value> {
    ensure!(
        items.len() == 1,
        "the data source {name} lists {} objects, and there is one",
        items.len()
    );
    Ok(items.remove(0))
}

/// Whether an object has an attribute or entry at a path, even one that is null.
fn has(object: &Value, path: &str) -> bool {
    let (above, name) = path::split_last(path);
    matches!(crate::value::get(object, above), Value::Map(entries) if entries.contains_key(name))
}
