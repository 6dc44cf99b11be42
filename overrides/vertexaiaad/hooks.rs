//! Scopes of anomaly detection, whose state stands in for an operation.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::{poll_check_for_absence, poll_check_for_existence};

/// Done when the scope is active.
#[hook(json("state"))]
pub fn scope_is_active(written: &Json, read: Result<&Json, &ApiError>) -> Result<Progress> {
    match read {
        Ok(scope) if scope["state"] == "ACTIVE" => Ok(Progress::Done),
        Ok(scope) => pending_unless_failed(scope),
        Err(_) => poll_check_for_existence(written, read),
    }
}

/// Done when the scope is gone.
#[hook(json("state"))]
pub fn scope_is_gone(written: &Json, read: Result<&Json, &ApiError>) -> Result<Progress> {
    match read {
        Ok(scope) => pending_unless_failed(scope),
        Err(_) => poll_check_for_absence(written, read),
    }
}

fn pending_unless_failed(scope: &Json) -> Result<Progress> {
    let state = scope.text("state");
    ensure!(state != "FAILED", "the scope's state is {state}");
    Ok(Progress::pending(format!("the state is {state:?}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_wait_ends_at_its_own_goal_or_at_a_failure() {
        let (active, failed) = (json!({"state": "ACTIVE"}), json!({"state": "FAILED"}));
        let absent = ApiError::new(404, "no such scope");
        let is_done = |progress: Result<Progress>| {
            progress
                .ok()
                .map(|progress| matches!(progress, Progress::Done))
        };
        for (read, created, deleted) in [
            (Ok(&active), Some(true), Some(false)),
            (Err(&absent), Some(false), Some(true)),
            (Ok(&failed), None, None),
        ] {
            assert_eq!(is_done(scope_is_active(&Json::Null, read)), created);
            assert_eq!(is_done(scope_is_gone(&Json::Null, read)), deleted);
        }
    }
}
