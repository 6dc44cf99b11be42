//! Names that the provider makes up, in the official provider's form.

use std::sync::atomic::{AtomicU32, Ordering};

use tfsmith_rest::hook::prelude::*;
use time::OffsetDateTime;

/// After a longer prefix, a name of 63 characters has room only for the date and a short count.
const LONGEST_PREFIX: usize = 37;

/// An encoder that completes `name_prefix` where no name is set, so that a replacement can be created first.
#[hook(fields("name", "name_prefix"))]
pub fn name_from_prefix(cx: &mut Context, _body: &mut Json) -> Result<()> {
    match (cx.text("name"), cx.text("name_prefix")) {
        ("", "") => cx.set("name", unique_name("terraform-")),
        ("", prefix) => cx.set("name", unique_name(prefix)),
        _ => Ok(()),
    }
}

/// The prefix, the time and a count.
pub fn unique_name(prefix: &str) -> String {
    static COUNT: AtomicU32 = AtomicU32::new(1);
    name_at(
        prefix,
        OffsetDateTime::now_utc(),
        COUNT.fetch_add(1, Ordering::Relaxed),
    )
}

/// The prefix and the time to the second, as in `disk-20300131-120000`.
pub fn name_with_time(prefix: &str) -> String {
    let now = OffsetDateTime::now_utc();
    let (hour, minute, second) = now.to_hms();
    format!(
        "{prefix}-{}-{hour:02}{minute:02}{second:02}",
        date_digits(now)
    )
}

fn date_digits(time: OffsetDateTime) -> String {
    let (year, month, day) = time.to_calendar_date();
    format!("{year:04}{:02}{day:02}", u8::from(month))
}

fn name_at(prefix: &str, now: OffsetDateTime, count: u32) -> String {
    let date = date_digits(now);
    if prefix.len() > LONGEST_PREFIX {
        return format!("{prefix}{}{:03x}", &date[2..], count % 0x1000);
    }
    let (hour, minute, second, micros) = now.to_hms_micro();
    format!(
        "{prefix}{date}{hour:02}{minute:02}{second:02}{:04}{count:08x}",
        micros / 100
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_prefix_gets_a_short_ending() {
        let name = |prefix: &str| name_at(prefix, OffsetDateTime::UNIX_EPOCH, 26);
        assert_eq!(name("a-"), "a-1970010100000000000000001a");
        assert_eq!(name(&"a".repeat(37)).len(), 63);
        assert_eq!(name(&"a".repeat(38)), "a".repeat(38) + "70010101a");
    }
}
