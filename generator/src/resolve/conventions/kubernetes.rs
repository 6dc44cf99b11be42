//! Kubernetes, where every resource is a kind.

use serde_json::json;

use super::{Conventions, Mock, plain};
use crate::definition::{Resource, Verb};
use crate::diagnostic::Spanned;
use crate::ir::{Encoding, Method, Platform, Typing, api};

const NAME: &str = "{{metadata.0.name}}";
const NAMESPACE: &str = "{{metadata.0.namespace}}";

/// For kinds that stand in for those of the official provider.
pub(super) const CONVENTIONS: Conventions = Conventions {
    platform: Platform::Kubernetes,
    provider_name: Some("kubernetes"),
    namespace: "hashicorp",
    declared_authentication: false,
    implied_keys: Some(implied_keys),
    identity: false,
    kinds: true,
    default_timeouts: false,
    reads_virtual_defaults: false,
    other_placeholders: &["namespace"],
    endpoint_variables: |_, _| ["kube_host", "kube_config_path"].map(str::to_owned).into(),
    mock: Mock {
        settings: |_| json!({ "host": "{{endpoint}}", "token": "mock-token" }),
        behaviour,
        complete,
    },
    tests_clearing: false,
    makes_examples: false,
    further_servers: false,
    strict_mock: false,
    ..plain::CONVENTIONS
};

/// For kinds that follow the API's own schema.
pub(super) const TYPED: Conventions = Conventions {
    provider_name: None,
    namespace: plain::CONVENTIONS.namespace,
    typing: Typing::Exact,
    applies: true,
    implied_keys: Some(keys_of_an_apply),
    default_timeouts: true,
    tests_clearing: true,
    makes_examples: true,
    mock: Mock {
        behaviour: || api::Conventions {
            omit_zero: false,
            ..behaviour()
        },
        ..CONVENTIONS.mock
    },
    ..CONVENTIONS
};

fn keys_of_an_apply(resource: &mut Resource) {
    let span = resource.name.span;
    let patch = Spanned::new(Verb::Method(Method::Patch), span);
    resource.create_verb.get_or_insert(patch);
    resource.update_verb.get_or_insert(patch);
    let media_type = Encoding::Apply.media_type().to_owned();
    (resource.content_type).get_or_insert(Spanned::new(media_type, span));
    resource.upsert.0.get_or_insert(Spanned::new(true, span));
    implied_keys(resource);
}

fn implied_keys(resource: &mut Resource) {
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

fn behaviour() -> api::Conventions {
    api::Conventions {
        omit_zero: true,
        error: json!({
            "apiVersion": "v1",
            "kind": "Status",
            "status": "Failure",
            "code": "{{status}}",
            "reason": "{{reason}}",
            "message": "{{message}}",
            "details": { "kind": "objects" },
        }),
        job: plain::job(),
        ..api::Conventions::default()
    }
}

fn complete(resource: &mut api::Resource) {
    for name in ["apiVersion", "kind"] {
        resource.fields.entry(name.to_owned()).or_default();
    }
    resource.version = Some("metadata.resourceVersion".to_owned());
    resource.name_prefix = Some("metadata.generateName".to_owned());
    resource.sets = Some(json!({ "metadata": { "resourceVersion": "v{{write_count}}" } }));
    for name in ["name", "namespace"] {
        (resource.identity.entry(name.to_owned())).or_insert(format!("metadata.{name}"));
    }
}
