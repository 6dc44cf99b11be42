/* Copied by tfsmith. Edit overrides/storage/hooks/iam.rs instead. */ //! The IAM policies of buckets and managed folders.

use tfsmith_rest::hook::prelude::*;

/// Drops what a reply says of itself, such as `kind` and `resourceId`, so that no write repeats it.
#[hook]
pub fn policy_of_reply(_cx: &mut Context, reply: &mut Json) -> Result<()> {
    const KEYS: [&str; 4] = ["auditConfigs", "bindings", "etag", "version"];
    if let Some(fields) = reply.as_object_mut() {
        fields.retain(|key, _| KEYS.contains(&key.as_str()));
    }
    Ok(())
}
