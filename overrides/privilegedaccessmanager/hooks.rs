//! Entitlements.

use tfsmith_rest::hook::prelude::*;

/// A principal that no longer exists cannot be granted anything.
#[hook]
pub fn refuse_deleted_principal(value: &Value) -> Result<()> {
    ensure!(
        !value.as_str().starts_with("deleted:"),
        "{:?} is a deleted principal",
        value.as_str()
    );
    Ok(())
}
