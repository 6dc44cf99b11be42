//! The mark on the files that `import` writes.

use std::ops::Range;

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

/// Whether a file is as import left it, apart from the provider's address. `None` if it has no mark.
pub(crate) fn is_unedited(text: &str) -> Option<bool> {
    let text = with_address(text, "");
    let (recorded, body) = text.strip_prefix(NOTICE)?.split_once('\n')?;
    Some(recorded == checksum(body))
}

fn checksum(body: &str) -> String {
    format!("{:.16x}", Sha256::digest(body.trim_end()))
}

/// A `product.yaml` with these lines in place of those of its address.
pub(crate) fn with_address(text: &str, lines: &str) -> String {
    let mut text = text.to_owned();
    text.replace_range(address_place(&text), lines);
    text
}

/// Where the address and the comments above it stand, or else the end of `provider`.
pub(crate) fn address_place(text: &str) -> Range<usize> {
    const KEY: &str = "\nprovider:\n";
    let Some(mut end) = text.find(KEY).map(|at| at + KEY.len()) else {
        return 0..0;
    };
    let mut start = end;
    let lines = text[end..].split_inclusive('\n');
    for line in lines.take_while(|line| line.starts_with(' ')) {
        end += line.len();
        if line.trim_start().starts_with("address:") {
            return start..end;
        } else if !line.trim_start().starts_with('#') {
            start = end;
        }
    }
    end..end
}
