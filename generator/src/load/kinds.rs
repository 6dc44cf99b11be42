//! The keys that are the same for every Kubernetes kind, so that no definition need write them.

use std::sync::Arc;

use crate::definition::{Platform, Product, Resource, Verb};
use crate::diagnostic::Spanned;
use crate::model::Method;

const NAME: &str = "{{metadata.0.name}}";
const NAMESPACE: &str = "{{metadata.0.namespace}}";

/// Fills in those that are absent, before and after overrides. Other platforms stay as they are.
pub(super) fn complete(api: &mut Arc<Product>, merged: &mut Arc<Product>) {
    if merged.platform.map(|platform| platform.value) == Some(Platform::Kubernetes) {
        for product in [api, merged] {
            Arc::make_mut(product).resources.iter_mut().for_each(fill);
        }
    }
}

fn fill(resource: &mut Resource) {
    let Some(collection) = resource.base_url.clone() else {
        return;
    };
    let text = |text: String| Spanned::new(text, collection.span);
    let mut ids = vec![text(NAME.to_owned())];
    if collection.contains(NAMESPACE) {
        ids.insert(0, text(format!("{NAMESPACE}/{NAME}")));
    }
    (resource.self_link).get_or_insert(text(format!("{collection}/{NAME}")));
    resource.id_format.get_or_insert(ids[0].clone());
    if resource.import_format.is_empty() {
        resource.import_format = ids;
    }
    if resource.update_verb.is_none() {
        resource.update_verb = Some(Spanned::new(Verb::Method(Method::Patch), collection.span));
        (resource.update_content_type).get_or_insert(text("application/merge-patch+json".into()));
    }
}
