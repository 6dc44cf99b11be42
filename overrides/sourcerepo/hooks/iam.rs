//! The names of objects in IAM resources.

use tfsmith_rest::hook::prelude::*;

/// State holds a repository's path, and users write its name, which may have slashes of its own.
#[hook]
pub fn sourcerepo_diff_suppress(change: &Change) -> bool {
    let steps: Vec<_> = change.old.as_str().splitn(4, '/').collect();
    matches!(steps[..], ["projects", _, "repos", name] if name == change.new.as_str())
}
