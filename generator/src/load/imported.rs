//! The mark on the files that `import` writes.

use sha2::{Digest, Sha256};

/// How each starts. A checksum of the rest follows.
pub(crate) const NOTICE: &str = "# Written by `tfsmith import`. Make changes in the product's override, which outlasts an import.\n# checksum: ";

/// Whether import wrote a file.
pub(crate) fn is_imported(text: &str) -> bool {
    let notice = NOTICE.lines().next().unwrap_or_default();
    text.trim_start_matches('\u{feff}').starts_with(notice)
}

pub(crate) fn marked(body: &str) -> String {
    format!("{NOTICE}{}\n{body}", checksum(body))
}

/// Whether a file is as import left it. `None` if it has no mark.
pub(crate) fn is_unedited(text: &str) -> Option<bool> {
    let (recorded, body) = text.strip_prefix(NOTICE)?.split_once('\n')?;
    Some(recorded == checksum(body))
}

fn checksum(body: &str) -> String {
    format!("{:.16x}", Sha256::digest(body.trim_end()))
}
