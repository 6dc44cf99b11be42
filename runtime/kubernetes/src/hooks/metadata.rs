//! Labels and annotations, of which others own a part.

use std::sync::Arc;

use regex::Regex;
use tfsmith_rest::hook::prelude::*;

use crate::platform::Kubernetes;

/// Prefixes under `kubernetes.io` that are meant for users to set.
const USERS_PREFIXES: [&str; 2] = ["app.kubernetes.io", "service.beta.kubernetes.io"];

/// Reads labels, less those that Kubernetes owns or `ignore_labels` matches, unless they are in state.
#[hook]
pub fn read_labels(site: &Site, json: &Json) -> Result<Value> {
    let settings = &site.context().platform::<Kubernetes>()?.settings;
    read_managed(site, json, &settings.ignored_labels)
}

/// Reads annotations, less those that Kubernetes owns or `ignore_annotations` matches, unless they
/// are in state.
#[hook]
pub fn read_annotations(site: &Site, json: &Json) -> Result<Value> {
    let settings = &site.context().platform::<Kubernetes>()?.settings;
    read_managed(site, json, &settings.ignored_annotations)
}

fn read_managed(site: &Site, json: &Json, ignored: &[Arc<Regex>]) -> Result<Value> {
    let mut value = site.flatten(json)?;
    if let Value::Map(entries) = &mut value
        && !site.context().is_data_source()
    {
        let ours = site.current().entries();
        let is_ignored = |key: &str| ignored.iter().any(|pattern| pattern.is_match(key));
        entries.retain(|key, _| ours.contains_key(key) || !(is_internal(key) || is_ignored(key)));
    }
    Ok(value)
}

fn is_internal(key: &str) -> bool {
    let prefix = key.split_once('/').map_or(key, |(prefix, _)| prefix);
    (prefix.ends_with("kubernetes.io") && !USERS_PREFIXES.contains(&prefix))
        || key == "deprecated.daemonset.template.generation"
}

#[cfg(test)]
mod tests {
    use super::is_internal;

    #[test]
    fn kubernetes_owns_its_domain_but_for_the_prefixes_meant_for_users() {
        for key in [
            "kubernetes.io/metadata.name",
            "kubectl.kubernetes.io/restartedAt",
        ] {
            assert!(is_internal(key), "{key}");
        }
        for key in ["app", "app.kubernetes.io/name", "example.com/kubernetes.io"] {
            assert!(!is_internal(key), "{key}");
        }
    }
}
