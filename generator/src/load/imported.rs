//! The mark on the files that `import` writes.

/// How each starts. A checksum of the rest follows.
pub(crate) const NOTICE: &str = "# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.\n# checksum: ";

/// Whether import wrote a file.
pub(crate) fn is_imported(text: &str) -> bool {
    let notice = NOTICE.lines().next().unwrap_or_default();
    text.trim_start_matches('\u{feff}').starts_with(notice)
}
