//! IAM principals in a resource's own fields.

use tfsmith_rest::hook::prelude::*;

/// Identifies a principal by the spelling that IAM stores, in which addresses are in lower case.
#[hook]
pub fn principal_hash(value: &Value) -> String {
    crate::iam::principal::canonical(value.as_str())
}
