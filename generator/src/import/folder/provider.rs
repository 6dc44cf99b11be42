//! The provider that a `product.yaml` names. Its address is the user's, even in an imported file.

use crate::definition::{Platform, Product};
use crate::import::earlier::parse;
use crate::load::imported::address_place;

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
