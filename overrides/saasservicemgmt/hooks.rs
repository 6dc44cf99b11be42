//! Operations on units, which are objects of their own.

use tfsmith_rest::hook::prelude::*;

const OPERATION: &str =
    "projects/{{project}}/locations/{{location}}/unitOperations/{{unit_operation_id}}";

/// Waits until the operation has run, if that is wanted.
#[hook(fields("wait_for_completion"), json("state"))]
pub fn await_completion(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.get("wait_for_completion").as_bool() {
        return Ok(());
    }
    cx.poll(|| progress(cx.call(Method::Get, OPERATION, Json::Null)?.text("state")))
}

fn progress(state: &str) -> Result<Progress> {
    match state.trim_start_matches("UNIT_OPERATION_STATE_") {
        "SUCCEEDED" => Ok(Progress::Done),
        "" | "UNKNOWN" | "PENDING" | "SCHEDULED" | "RUNNING" => Ok(Progress::pending(state)),
        _ => bail!("the unit operation ended as {state}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_success_ends_the_wait_without_an_error() {
        assert!(matches!(
            progress("UNIT_OPERATION_STATE_SUCCEEDED"),
            Ok(Progress::Done)
        ));
        assert!(matches!(
            progress("UNIT_OPERATION_STATE_SCHEDULED"),
            Ok(Progress::Pending(_))
        ));
        assert!(matches!(progress(""), Ok(Progress::Pending(_))));
        assert!(progress("UNIT_OPERATION_STATE_CANCELLED").is_err());
    }
}
