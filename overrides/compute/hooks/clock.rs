//! The time as digits, for names that must not repeat.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// The time in UTC as `YYYYMMDDhhmmss` and four digits of a second.
pub(super) fn timestamp() -> String {
    digits(
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default(),
    )
}

fn digits(since_epoch: Duration) -> String {
    let seconds = since_epoch.as_secs();
    let (mut year, mut month, mut day) = (1970_u64, 1, seconds / 86_400);
    loop {
        let is_leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            break;
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
    let (hour, minute, second) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    let (day, fraction) = (day + 1, since_epoch.subsec_micros() / 100);
    format!("{year}{month:02}{day:02}{hour:02}{minute:02}{second:02}{fraction:04}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leap_days_and_year_ends_fall_right() {
        assert_eq!(
            digits(Duration::from_millis(1_709_210_096_789)),
            "202402291234567890"
        );
        assert_eq!(
            digits(Duration::from_secs(1_735_689_600)),
            "202501010000000000"
        );
    }
}
