//! Tests on an API's error, to retry it, to give up on it, or to take the object for gone.

use crate::hook::prelude::*;

/// Whether it has this status.
#[hook]
pub fn error_is(error: &ApiError, status: u16) -> bool {
    error.status == status
}

/// Whether it has this status and its body holds this text, in any case.
#[hook]
pub fn error_mentions(error: &ApiError, status: u16, text: &str) -> bool {
    let said = format!("{} {}", error.message, error.body).to_lowercase();
    error.status == status && said.contains(&text.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_the_status_and_the_text_must_match() {
        let error = ApiError::new(409, "Shelf is Busy").with_body(json!({"reason": "locked"}));
        assert!(error_mentions(&error, 409, "is busy") && error_mentions(&error, 409, "LOCKED"));
        assert!(!error_mentions(&error, 400, "is busy") && !error_mentions(&error, 409, "full"));
    }
}
