//! Internal ranges.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::pause_after;

const RETRIES: u32 = 11;

/// A range counts as in use for up to a minute after its subnetwork has let go of it.
#[hook]
pub fn delete_once_released(cx: &mut Context) -> Result<()> {
    for _ in 0..RETRIES {
        match cx.standard_delete() {
            Err(error) if format!("{error:#}").contains("already being used") => {
                pause_after(cx, &mut Json::Null, 5)?;
            }
            outcome => return outcome,
        }
    }
    cx.standard_delete()
}
