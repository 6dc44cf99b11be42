//! Operations.

use tfsmith_google::hooks::wait_for_operation;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::error_mentions;

const REFUSALS_FORGIVEN: u32 = 3;

/// Just after this API was enabled, some of its servers still say that it is not.
#[hook]
pub fn wait_while_api_starts(cx: &Context, reply: &Json) -> Result<Json> {
    let is_early = |error: &ApiError| error_mentions(error, 403, "has not been used in project");
    let mut refusals = 0;
    cx.poll_for("the operation", || {
        match wait_for_operation(cx, reply, "{{op_id}}") {
            Err(error)
                if refusals < REFUSALS_FORGIVEN && ApiError::of(&error).is_some_and(is_early) =>
            {
                refusals += 1;
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    })
}
