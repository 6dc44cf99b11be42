//! Durations as Go writes them, which is how users write timeouts.

use std::time::Duration;

use anyhow::{Result, anyhow};

const UNITS: [(&str, u128); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("\u{b5}s", 1_000),
    ("\u{3bc}s", 1_000),
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("m", 60_000_000_000),
    ("h", 3_600_000_000_000),
];

/// Digits of a fraction past this many are below a nanosecond in every unit.
const FRACTION_DIGITS: usize = 18;

/// Parses a duration such as `90s`, `1h30m` or `1.5h`.
///
/// # Errors
/// If the text is no duration, is negative, or is longer than Go's limit of 292 years.
pub fn parse_duration(text: &str) -> Result<Duration> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let problem = match nanoseconds(unsigned) {
        Some(1..) if text.starts_with('-') => "it is negative",
        Some(total) => match i64::try_from(total) {
            Ok(total) => return Ok(Duration::from_nanos(total.unsigned_abs())),
            Err(_) => "it is too long",
        },
        None => "write numbers with the units h, m, s, ms, us or ns, such as \"1h30m\"",
    };
    Err(anyhow!("invalid duration {text:?}: {problem}"))
}

fn nanoseconds(mut rest: &str) -> Option<u128> {
    if rest == "0" {
        return Some(0);
    }
    let numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut total = 0u128;
    loop {
        let (number, tail) = rest.split_at(rest.find(|c| !numeric(c))?);
        let (unit, tail) = tail.split_at(tail.find(numeric).unwrap_or(tail.len()));
        let (_, scale) = UNITS.iter().find(|(name, _)| *name == unit)?;
        total = total.saturating_add(scaled(number, *scale)?);
        if tail.is_empty() {
            return Some(total);
        }
        rest = tail;
    }
}

fn scaled(number: &str, scale: u128) -> Option<u128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if fraction.contains('.') || (whole.is_empty() && fraction.is_empty()) {
        return None;
    }
    let value = |digits: &str| {
        digits.bytes().fold(0u128, |sum, digit| {
            sum.saturating_mul(10).saturating_add((digit - b'0').into())
        })
    };
    let fraction = &fraction[..fraction.len().min(FRACTION_DIGITS)];
    let part = value(fraction) * scale / 10u128.pow(fraction.len() as u32);
    Some(value(whole).saturating_mul(scale).saturating_add(part))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_go_reads() {
        for (text, nanoseconds) in [
            ("0", 0),
            ("-0s", 0),
            ("+5s", 5_000_000_000),
            ("1h30m", 5_400_000_000_000),
            ("1.5h", 5_400_000_000_000),
            (".5s", 500_000_000),
            ("5.s", 5_000_000_000),
            ("1m1m", 120_000_000_000),
            ("1ms2us3ns", 1_002_003),
            ("1µs", 1_000),
            (
                "0.3333333333333333333333333333333333333333333s",
                333_333_333,
            ),
            ("9223372036854775807ns", i64::MAX as u128),
        ] {
            assert_eq!(
                parse_duration(text).unwrap().as_nanos(),
                nanoseconds,
                "{text}"
            );
        }
    }

    #[test]
    fn names_what_is_wrong() {
        let error = |text| parse_duration(text).unwrap_err().to_string();
        for text in [
            "", "soon", "10", "1d", "s", ".s", "1.2.3s", "1h 30m", "1h30", "--1s",
        ] {
            assert!(error(text).contains("with the units"), "{text}");
        }
        assert_eq!(error("-1s"), "invalid duration \"-1s\": it is negative");
        assert!(error("9223372036854775808ns").ends_with("too long"));
        assert!(error(&format!("{}h", "9".repeat(60))).ends_with("too long"));
    }
}
