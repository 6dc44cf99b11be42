//! References to other objects, which users write as names, paths or self links.

use tfsmith_rest::from_json;
use tfsmith_rest::hook::prelude::*;

use crate::links::{last_segment, relative_path};

/// Sees no change where both are the same path, or where the new one is the old one's bare name.
#[hook]
pub fn compare_self_link_or_resource_name(change: &Change) -> bool {
    same_object(&change.old.to_text(), &change.new.to_text())
}

fn same_object(old: &str, new: &str) -> bool {
    last_segment(old) == new
        || relative_path(old).is_some_and(|old| Some(old) == relative_path(new))
}

/// Identifies a set's member by its path from `projects/` on.
#[hook]
pub fn self_link_relative_path_hash(value: &Value) -> String {
    let link = value.as_str();
    relative_path(link).unwrap_or(link).to_owned()
}

/// Orders a set of references, which unlike other sets of text has the SDK's default hash.
#[hook]
pub fn reference_hash(value: &Value) -> String {
    format!("{};", value.as_str())
}

/// Reads a link, or a list of them, with Compute Engine's API version as `v1`.
#[hook]
pub fn self_link_to_v1(_site: &Site, json: &Json) -> Result<Value> {
    Ok(from_json(&map_texts(json, &|link| Ok(at_v1(link)))?))
}

fn at_v1(link: &str) -> String {
    let parts = link.split_once("/compute/").and_then(|(host, rest)| {
        let (_version, path) = rest.split_once('/')?;
        path.starts_with("projects/").then_some((host, path))
    });
    parts.map_or_else(
        || link.to_owned(),
        |(host, path)| format!("{host}/compute/v1/{path}"),
    )
}

/// Sends a reference, or a list of them, as a path from `projects/` on. `scope` is `global`,
/// `regional` or `zonal`. What a reference leaves out is taken from the resource or the provider.
#[hook]
pub fn expand_reference(site: &Site, value: &Value, collection: &str, scope: &str) -> Result<Json> {
    let default = |name: &str| site.context().placeholder(name);
    map_texts(&tfsmith_rest::to_json(value), &|reference| {
        reference_path(reference, collection, scope, &default)
    })
}

/// The path that [`expand_reference`] sends. `default` gives the `project`, `region` or `zone`.
pub fn reference_path(
    reference: &str,
    collection: &str,
    scope: &str,
    default: &dyn Fn(&str) -> Result<String>,
) -> Result<String> {
    let (words, setting): (&[_], _) = match scope {
        "global" => (&[], ""),
        "regional" => (&["regions", "locations"], "region"),
        "zonal" => (&["zones"], "zone"),
        _ => bail!("the scope of a reference is global, regional or zonal, not {scope:?}"),
    };
    // Only a path through the collection, in the right kind of place, says more than a name.
    let whole = reference.rsplit_once(&format!("/{collection}/"));
    let located = whole.and_then(|(above, name)| match words {
        [] => Some((above.strip_suffix("global")?, "", name)),
        _ => words.iter().find_map(|word| {
            let (above, place) = above.rsplit_once(&format!("{word}/"))?;
            Some((above, place, name))
        }),
    });
    let (above, place, name) = located.unwrap_or(("", "", last_segment(reference)));
    if name.is_empty() {
        return Ok(String::new());
    }
    let project = match above.split_once("projects/") {
        Some((_, project)) => project.trim_end_matches('/').to_owned(),
        None => default("project")?,
    };
    let place = match (words.first(), place) {
        (None, _) => "global".to_owned(),
        (Some(word), "") => format!("{word}/{}", default(setting)?),
        (Some(word), place) => format!("{word}/{place}"),
    };
    Ok(format!("projects/{project}/{place}/{collection}/{name}"))
}

fn map_texts(json: &Json, rewrite: &dyn Fn(&str) -> Result<String>) -> Result<Json> {
    match json {
        Json::String(text) => rewrite(text).map(Json::String),
        Json::Array(items) => items.iter().map(|item| map_texts(item, rewrite)).collect(),
        other => Ok(other.clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: &str = "https://example.com/compute/beta/projects/p/regions/r/shelves/top";

    #[test]
    fn a_link_equals_its_path_and_its_name_but_no_other_path() {
        assert!(same_object(LINK, "top"));
        assert!(same_object(LINK, "projects/p/regions/r/shelves/top"));
        assert!(!same_object(LINK, "projects/q/regions/r/shelves/top"));
        assert!(!same_object("top", LINK));
        assert!(!same_object("a/top", "b/top"));
    }

    #[test]
    fn only_the_version_of_a_compute_link_is_rewritten() {
        assert_eq!(at_v1(LINK), LINK.replace("beta", "v1"));
        for other in [
            "top",
            "https://example.com/beta/projects/p",
            "a/compute/b/c",
        ] {
            assert_eq!(at_v1(other), other);
        }
    }

    #[test]
    fn a_reference_takes_only_its_missing_parts_from_the_defaults() {
        for (reference, scope, path) in [
            ("top", "global", "projects/PROJECT/global/shelves/top"),
            ("top", "zonal", "projects/PROJECT/zones/ZONE/shelves/top"),
            (
                "regions/r/shelves/top",
                "regional",
                "projects/PROJECT/regions/r/shelves/top",
            ),
            (LINK, "regional", "projects/p/regions/r/shelves/top"),
            (
                "projects/p/locations/l/zones/z/shelves/top",
                "zonal",
                "projects/p/locations/l/zones/z/shelves/top",
            ),
            (LINK, "global", "projects/PROJECT/global/shelves/top"),
            ("top/", "global", ""),
            ("projects/p/global/shelves/", "global", ""),
            // The API refuses this, where an empty reference would clear the field.
            (
                "projects/p/global/shelves/top/",
                "global",
                "projects/p/global/shelves/top/",
            ),
            ("", "global", ""),
        ] {
            let default = |name: &str| Ok(name.to_uppercase());
            assert_eq!(
                reference_path(reference, "shelves", scope, &default).unwrap(),
                path
            );
        }
    }

    #[test]
    fn a_number_below_a_reference_can_change() {
        let [prior, proposed] = [1, 2].map(|port| Value::from(json!({"port": port})));
        let change = Change::at("port", &prior, &proposed);
        assert!(!compare_self_link_or_resource_name(&change));
        assert!(!crate::hooks::compare_resource_names(&change));
    }
}
