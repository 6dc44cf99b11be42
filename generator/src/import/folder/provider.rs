//! The provider that a `product.yaml` names. Its address is the user's, even in an imported file.

use std::ops::Range;

use crate::definition::{Platform, Product};
use crate::import::earlier::parse;

pub(super) struct Provider {
    pub name: String,
    pub platform: Platform,
    pub authentication: serde_json::Value,
    /// The line that gives its address, below any comments on it. Empty if it has none.
    pub address: String,
}

impl Provider {
    pub fn of(text: &str) -> Option<Self> {
        let product = parse::<Product>(text);
        let provider = product.provider.as_ref()?;
        let address = provider.address.as_ref().map(|address| {
            let lines = text[address_place(text)].lines();
            let lines = String::from_iter(lines.map(|line| format!("  {}\n", line.trim())));
            match lines.lines().last() {
                Some(line) if line.contains(&address.value) => lines,
                _ => format!("  address: {:?}\n", address.value),
            }
        });
        Some(Self {
            name: provider.name.value.clone(),
            platform: product.platform(),
            authentication: serde_json::to_value(&product.authentication).unwrap_or_default(),
            address: address.unwrap_or_default(),
        })
    }
}

/// A `product.yaml` with these lines in place of those of its address.
pub(super) fn with_address(text: &str, lines: &str) -> String {
    let mut text = text.to_owned();
    text.replace_range(address_place(&text), lines);
    text
}

/// Where the address and the comments above it stand, or else the end of `provider`.
fn address_place(text: &str) -> Range<usize> {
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
