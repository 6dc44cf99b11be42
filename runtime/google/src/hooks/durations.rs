//! Durations that users may write in days, and that the APIs take in seconds.

use tfsmith_rest::hook::prelude::*;

/// A duration such as `30d`, in the seconds that the APIs want.
pub fn in_seconds(duration: &str) -> Option<String> {
    [('s', 1), ('m', 60), ('h', 3_600), ('d', 86_400)]
        .into_iter()
        .find_map(|(unit, seconds)| {
            let count: i64 = duration.strip_suffix(unit)?.parse().ok()?;
            Some(format!("{}s", count.checked_mul(seconds)?))
        })
}

/// Sends a number of minutes, hours or days as seconds.
#[hook]
pub fn send_in_seconds(_site: &Site, value: &Value) -> Result<Json> {
    match value.as_str() {
        "" => Ok(Json::Null),
        text => in_seconds(text)
            .map(Json::from)
            .with_context(|| format!("{text:?} is not a whole number followed by s, m, h or d")),
    }
}

/// Sees no change between the same duration in two units.
#[hook]
pub fn same_in_seconds(change: &Change) -> bool {
    let old = in_seconds(change.old.as_str());
    old.is_some() && old == in_seconds(change.new.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_durations_of_equal_length_are_the_same() {
        let same =
            |old: &str, new: &str| same_in_seconds(&Change::at("", &old.into(), &new.into()));
        assert!(same("172800s", "2d"));
        assert!(same("120m", "2h"));
        assert!(!same("60s", "1h"));
        assert!(!same("1.5h", "soon"));
        assert!(!same("", "9223372036854775807d"));
    }
}
