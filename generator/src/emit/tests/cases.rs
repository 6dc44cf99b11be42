//! What the test driver cannot see in a resource's schema. `tfsmith_testing` reads it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::hints::{self, Hint};
use super::policies;
use crate::ir::{self, Slot, api};

#[derive(Serialize)]
pub(super) struct Case {
    /// Its name in `api.json`.
    pub resource: String,
    pub import_forms: Vec<String>,
    /// Whether an import takes the resource's own id.
    pub imports_id: bool,
    pub reads: bool,
    /// Whether a read can find that the object is gone.
    pub can_vanish: bool,
    /// Whether a destroy leaves nothing to read.
    pub deletes: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data_source: Option<String>,
    /// By attribute path, with no indexes.
    pub attributes: BTreeMap<String, Hint>,
}

pub(super) fn of(product: &ir::Product) -> BTreeMap<&str, Case> {
    let policies = product
        .iam
        .iter()
        .filter(|iam| iam.missing_hooks.is_empty());
    (product.resources.iter())
        .filter(|resource| resource.missing_hooks.is_empty())
        .map(|resource| {
            let api = product.api.resources.get(&resource.name);
            (resource.type_name.as_str(), case(resource, api))
        })
        .chain(policies.flat_map(|iam| policies::cases(iam, &product.api.settings)))
        .collect()
}

fn case(resource: &ir::Resource, api: Option<&api::Resource>) -> Case {
    let life = &resource.lifecycle;
    let has_hook = |slot| resource.hooks.slots.contains_key(&slot);
    let importable = !life.import_forms.is_empty() && life.read.is_some();
    let is_faulty = |form: &String| api.is_some_and(|api| api.faulty_imports.contains(form));
    let forms = (life.import_forms.iter().map(ToString::to_string))
        .filter(|form| importable && !has_hook(Slot::CustomImport) && !is_faulty(form));
    let is_item = life.nested.is_some();
    let can_vanish = life.read.is_some() && (is_item || !api.is_some_and(|api| api.exists));
    let removes = life.delete.as_ref().is_some_and(|delete| {
        is_item || (delete.method == ir::Method::Delete && !has_hook(Slot::CustomDelete))
    });
    let hides_secret = (life.id.names())
        .any(|name| ir::attribute_at(&resource.fields, name).is_some_and(|field| field.sensitive));
    Case {
        resource: resource.name.clone(),
        import_forms: forms.collect(),
        imports_id: importable && !hides_secret && !is_faulty(&"id".to_owned()),
        reads: life.read.is_some(),
        can_vanish,
        deletes: can_vanish && removes,
        data_source: resource
            .data_source
            .as_ref()
            .map(|source| source.type_name.clone()),
        attributes: hints::of(resource, api),
    }
}
