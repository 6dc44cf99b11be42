//! Looks a name up in the tables of an `upstream.yaml`.

use indexmap::IndexMap;

use super::call::Call;
use crate::definition::{Hooks, Upstream};

/// A hook as a definition names it.
pub(super) struct Wanted<'c> {
    pub whole: &'c str,
    pub call: Option<&'c Call>,
    pub resource: &'c str,
}

pub(super) struct Binding<'a, 'c> {
    pub targets: &'a Hooks,
    /// The call whose constants a bare target takes over.
    pub original: Option<&'c Call>,
}

impl<'c> Wanted<'c> {
    /// A resource's own tables come first. Among equals, a variant comes before the plain table.
    pub fn find<'a>(&self, upstream: &'a Upstream, lineage: &[&str]) -> Option<Binding<'a, 'c>> {
        let of_resource = upstream.resource_variants(self.resource, lineage);
        let variants = upstream.variants(lineage).map(|variant| &variant.hooks);
        (of_resource.map(|resource| &resource.hooks))
            .chain(variants)
            .chain([&upstream.hooks])
            .find_map(|table| self.in_table(table))
    }

    fn in_table<'a>(&self, table: &'a IndexMap<String, Hooks>) -> Option<Binding<'a, 'c>> {
        let by_key = || Some((table.get(&self.call?.key)?, self.call));
        // Inline code can be long, so a key may give only how it starts.
        let starts = |key: &str| {
            (key.strip_suffix("...")).is_some_and(|start| self.whole.starts_with(start))
        };
        let by_start = || Some((table.iter().find(|(key, _)| starts(key))?.1, None));
        let (targets, original) = (table.get(self.whole).map(|targets| (targets, None)))
            .or_else(by_key)
            .or_else(by_start)?;
        Some(Binding { targets, original })
    }
}
