//! Services.

use tfsmith_rest::hook::prelude::*;

/// The server adds a limit on the CPU where there is none. Any other limit can be removed.
#[hook]
pub fn keep_default_cpu(change: &Change) -> bool {
    change.kind == ChangeKind::Entry("cpu") && change.new.is_empty() && !change.old.is_empty()
}
