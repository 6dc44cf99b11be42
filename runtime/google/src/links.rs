//! Self links and the names inside them.

/// What follows the last slash.
pub fn last_segment(link: &str) -> &str {
    link.rsplit_once('/').map_or(link, |(_, name)| name)
}

/// The link from `projects/` on, without its host and API version.
pub(crate) fn relative_path(link: &str) -> Option<&str> {
    link.find("projects/").map(|start| &link[start..])
}

/// The region that a zone lies in: `europe-west1` for `europe-west1-b`.
pub(crate) fn region_of(zone: &str) -> Option<&str> {
    let (region, _) = zone.rsplit_once('-')?;
    region.contains('-').then_some(region)
}
