//! Services.

use tfsmith_rest::hook::prelude::*;

/// The server adds the warehouse directory to the overrides.
#[hook]
pub fn keep_warehouse_directory(change: &Change) -> bool {
    match change.kind {
        ChangeKind::Entry(key) => key == "hive.metastore.warehouse.dir" && change.new.is_empty(),
        kind => kind == ChangeKind::Length,
    }
}
