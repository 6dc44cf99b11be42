//! Topics.

use tfsmith_google::hooks::expand_reference;
use tfsmith_rest::hook::prelude::*;

/// A reservation is regional, and its path calls the region a location.
#[hook]
pub fn send_reservation(site: &Site, value: &Value) -> Result<Json> {
    let path = expand_reference(site, value, "reservations", "regional")?;
    Ok(path.text("").replacen("/regions/", "/locations/", 1).into())
}
