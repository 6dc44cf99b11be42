//! Which of the imported products a document is a newer version of. Its title cannot say, as titles change.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::document::Item;
use super::folder::Folder;
use super::openapi;
use super::template::blanked;

/// An imported product, some of whose resources the document creates.
struct Relative {
    name: String,
    /// Whether the document has most of its resources, at the same host.
    is_certain: bool,
}

/// The product in `out` that an OpenAPI document continues. To guess wrong would replace another API's resources.
pub(super) fn continued(root: Item, own_name: Option<&str>, out: &Path) -> Result<Option<String>> {
    let operations: HashSet<_> = openapi::labels(root).map(|label| blanked(&label)).collect();
    let own_host = host(&openapi::base_url(root));
    let mut relatives = Vec::new();
    for (name, folder) in Folder::imported(out)? {
        let earlier = folder.earlier();
        let shared = (earlier.sources())
            .filter(|source| operations.contains(&blanked(source)))
            .count();
        if shared > 0 && own_name == Some(&name) {
            return Ok(Some(name));
        }
        let has_most = shared * 2 >= earlier.sources().count();
        let has_host = earlier.base_url.as_deref().and_then(host) == own_host;
        if shared > 0 && (has_most || has_host) {
            let is_certain = has_most && has_host;
            relatives.push(Relative { name, is_certain });
        }
    }
    if relatives.iter().any(|relative| relative.is_certain) {
        relatives.retain(|relative| relative.is_certain);
    }
    match &relatives[..] {
        [] => Ok(None),
        [only] if only.is_certain => Ok(Some(only.name.clone())),
        _ => bail!(
            "the document may be a newer version of the product {}; give --name that name to update it, or another for a new product",
            Vec::from_iter(
                relatives
                    .iter()
                    .map(|relative| format!("`{}`", relative.name))
            )
            .join(" or ")
        ),
    }
}

fn host(base_url: &str) -> Option<String> {
    let (_, rest) = base_url.split_once("://")?;
    rest.split('/').next().map(str::to_ascii_lowercase)
}
