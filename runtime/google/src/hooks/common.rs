//! Fields that are a bare name on one side and a path on the other.

use tfsmith_rest::hook::prelude::*;

use crate::links::{last_segment, relative_path};

/// Reads a path as its last segment.
#[hook]
pub fn name_from_self_link(site: &Site, json: &Json) -> Result<Value> {
    match json {
        Json::String(link) => Ok(last_segment(link).into()),
        other => site.flatten(other),
    }
}

/// Reads a link as its path from `projects/` on.
#[hook]
pub fn path_from_self_link(site: &Site, json: &Json) -> Result<Value> {
    match json.as_str().and_then(relative_path) {
        Some(path) => Ok(path.into()),
        None => site.flatten(json),
    }
}

/// Sends a path as its last segment.
#[hook]
pub fn resource_from_self_link(_site: &Site, value: &Value) -> Result<Json> {
    Ok(last_segment(value.as_str()).into())
}

/// Sees no change where both end in the same name, whatever comes before it.
#[hook]
pub fn compare_resource_names(change: &Change) -> bool {
    same_name(&change.old.to_text(), &change.new.to_text())
}

/// Sees no change where both are the same path from `projects/` on.
#[hook]
pub fn compare_self_link_relative_paths(change: &Change) -> bool {
    same_path(change.old.as_str(), change.new.as_str())
}

fn same_name(old: &str, new: &str) -> bool {
    last_segment(old) == last_segment(new)
}

fn same_path(old: &str, new: &str) -> bool {
    relative_path(old).is_some_and(|old| Some(old) == relative_path(new))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: &str = "https://example.com/v1/projects/p/shelves/top";

    #[test]
    fn names_are_compared_in_either_direction_without_their_parents() {
        assert!(same_name(LINK, "top"));
        assert!(same_name("top", LINK));
        assert!(same_name(LINK, "projects/q/shelves/top"));
        assert!(!same_name(LINK, "stop"));
        assert!(!same_name("", "top"));
    }

    #[test]
    fn paths_are_compared_without_their_host_and_version() {
        assert!(same_path(LINK, "projects/p/shelves/top"));
        assert!(same_path(LINK, &LINK.replace("v1", "v2")));
        assert!(!same_path(LINK, "projects/q/shelves/top"));
        assert!(!same_path(LINK, "top"));
        assert!(!same_path("top", "bottom"));
    }
}
