//! Times as the APIs write them.

use tfsmith_plugin::{ErrorContext, Result};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// Whether a time such as `2030-01-31T12:00:00Z` is in the past.
pub fn has_passed(timestamp: &str) -> Result<bool> {
    let time = OffsetDateTime::parse(timestamp, &Rfc3339)
        .with_context(|| format!("{timestamp:?} is not a time"))?;
    Ok(time < OffsetDateTime::now_utc())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_the_past_from_the_future() {
        assert!(has_passed("2001-01-01T00:00:00.5Z").unwrap());
        assert!(!has_passed("9001-01-01T00:00:00+02:00").unwrap());
        assert!(has_passed("soon").is_err());
    }
}
