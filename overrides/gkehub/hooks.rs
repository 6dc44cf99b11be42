//! Memberships.

use tfsmith_rest::hook::prelude::*;

const CLUSTER_SERVICE: &str = "//container.googleapis.com/";

/// State holds a cluster's full resource name, and users may write its id.
#[hook]
pub fn same_cluster(change: &Change) -> bool {
    change.old.as_str().strip_prefix(CLUSTER_SERVICE) == Some(change.new.as_str())
}

/// The API takes only a full resource name.
#[hook]
pub fn expand_cluster_link(_site: &Site, value: &Value) -> Result<Json> {
    let link = value.as_str();
    let service = if link.starts_with("//") {
        ""
    } else {
        CLUSTER_SERVICE
    };
    Ok(format!("{service}{link}").into())
}
