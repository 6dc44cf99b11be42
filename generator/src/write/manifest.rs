//! What a registry must know of each provider, and cannot tell from its archives.

use std::collections::BTreeMap;

use serde_json::json;

use super::Listing;
use crate::emit::Files;

/// A provider speaks protocol 6 as soon as one of its types has exact typing.
pub(crate) fn manifests(listing: &Listing) -> Files {
    let mut is_exact = BTreeMap::<_, bool>::new();
    for (name, member) in &listing.products {
        *is_exact.entry(&member.provider).or_default() |= listing.exact.contains(name);
    }
    let file = |(provider, is_exact)| {
        let protocol = if is_exact { "6.0" } else { "5.0" };
        let manifest = json!({"version": 1, "metadata": {"protocol_versions": [protocol]}});
        let path = format!("providers/{provider}/terraform-registry-manifest.json");
        (path, format!("{manifest:#}\n"))
    };
    is_exact.into_iter().map(file).collect()
}
