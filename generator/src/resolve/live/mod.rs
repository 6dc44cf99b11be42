//! What a live test must know of each type: what its objects need, and which values to try.

mod guesses;
mod references;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::ir::{self, Creation, Slot};
use crate::model::live::Kind;
use references::Targets;

/// By type name, for the products of one provider. A type that lacks hooks has none.
pub(crate) fn kinds(products: &[&ir::Product]) -> BTreeMap<String, Kind> {
    let targets = Targets::of(products);
    let resources = products.iter().flat_map(|product| {
        (product.resources.iter()).filter_map(|own| Some((own, product.cases.get(&own.type_name)?)))
    });
    let kind = |(resource, case): (&ir::Resource, &ir::Case)| {
        let life = &resource.lifecycle;
        let kind = Kind {
            case: case.clone(),
            endpoint: String::new(),
            is_singleton: is_singleton(resource),
            has_delete: life.delete.is_some()
                || resource.hooks.slots.contains_key(&Slot::CustomDelete),
            is_wrapped: (life.operations())
                .any(|own| own.response_wrapper.is_some() || own.reply.is_some()),
            waits: life.task.is_some()
                || life.readiness.is_some()
                || life.operations().any(|own| own.wait.is_some()),
            attributes: guesses::of(resource, case, &targets),
        };
        (resource.type_name.clone(), kind)
    };
    resources.map(kind).collect()
}

/// An id with nothing in it that a test chooses or causes is that of an object which others share.
fn is_singleton(resource: &ir::Resource) -> bool {
    let life = &resource.lifecycle;
    let is_shared = |name: &str| life.defaulted.iter().any(|own| own == name);
    life.creation == Some(Creation::Singleton) || life.id.names().all(is_shared)
}
