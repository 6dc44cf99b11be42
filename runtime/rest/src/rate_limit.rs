//! The headers in which APIs say when to come back.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::Response;

/// A number of seconds from here on is a point in time, and no delay: it is over thirty years.
const EPOCH_SECONDS: f64 = 1e9;

/// How long the API asks us to wait.
pub(crate) fn delay(response: &Response) -> Option<Duration> {
    let milliseconds = || {
        let text = first(response, &["retry-after-ms", "x-ms-retry-after-ms"])?;
        Duration::try_from_secs_f64(text.parse::<f64>().ok()? / 1e3).ok()
    };
    milliseconds()
        .or_else(|| until(response, response.header("retry-after")?))
        .or_else(|| until(response, reset(response)?))
}

/// When a quota that is used up comes back. Many APIs name that time in every reply.
fn reset(response: &Response) -> Option<&str> {
    let remaining = first(
        response,
        &[
            "ratelimit-remaining",
            "x-ratelimit-remaining",
            "x-rate-limit-remaining",
        ],
    );
    let is_used_up = match remaining.or_else(|| parameter(response, ["r", "remaining"])) {
        Some(count) => count.parse() == Ok(0.0) && matches!(response.status, 403 | 429),
        None => response.status == 429,
    };
    let names = [
        "x-ratelimit-reset-after",
        "ratelimit-reset",
        "x-ratelimit-reset",
        "x-rate-limit-reset",
    ];
    first(response, &names)
        .or_else(|| parameter(response, ["t", "reset"]))
        .filter(|_| is_used_up)
}

fn first<'r>(response: &'r Response, names: &[&str]) -> Option<&'r str> {
    names.iter().find_map(|name| response.header(name))
}

/// A part of the `RateLimit` header, by its names in the IETF's later and earlier drafts.
fn parameter<'r>(response: &'r Response, names: [&str; 2]) -> Option<&'r str> {
    let parts = response.header("ratelimit")?.split([';', ',']);
    let mut pairs = parts.filter_map(|part| part.trim().split_once('='));
    pairs.find_map(|(name, value)| names.contains(&name).then_some(value))
}

/// The delay in a number of seconds, in seconds or milliseconds since 1970, or in a date.
fn until(response: &Response, text: &str) -> Option<Duration> {
    let time = match text.parse::<f64>() {
        Ok(seconds) if seconds < EPOCH_SECONDS => return Duration::try_from_secs_f64(seconds).ok(),
        Ok(count) => {
            let is_milliseconds = count >= EPOCH_SECONDS * 1e3;
            let seconds = if is_milliseconds { count / 1e3 } else { count };
            UNIX_EPOCH.checked_add(Duration::try_from_secs_f64(seconds).ok()?)?
        }
        Err(_) => httpdate::parse_http_date(text).ok()?,
    };
    // By the server's clock, as ours may be off.
    let date = response.header("date");
    let now = date.and_then(|date| httpdate::parse_http_date(date).ok());
    let delay = time.duration_since(now.unwrap_or_else(SystemTime::now));
    Some(delay.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(status: u16, headers: &[(&'static str, &str)]) -> Option<f64> {
        let date = [("date", "Tue, 14 Nov 2023 22:13:20 GMT")];
        let headers = (headers.iter().chain(&date))
            .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        let response = Response {
            status,
            headers: headers.collect(),
            body: Vec::new(),
        };
        delay(&response).map(|delay| delay.as_secs_f64())
    }

    #[test]
    fn each_usual_header_names_the_delay() {
        for header in [
            ("retry-after", "7"),
            ("retry-after", "Tue, 14 Nov 2023 22:13:27 GMT"),
            ("retry-after-ms", "7000"),
            ("ratelimit-reset", "7"),
            ("ratelimit", r#""day";r=0;t=7"#),
            ("ratelimit", "limit=9, remaining=0, reset=7"),
            ("x-ratelimit-reset", "1700000007"),
            ("x-ratelimit-reset-after", "7.0"),
            ("x-rate-limit-reset", "1700000007000"),
        ] {
            assert_eq!(seconds(429, &[header]), Some(7.0), "{header:?}");
        }
    }

    #[test]
    fn a_reset_counts_only_when_its_quota_is_used_up() {
        let reset = ("x-ratelimit-reset", "7");
        let left = |count| ("x-ratelimit-remaining", count);
        assert_eq!(seconds(403, &[reset, left("0")]), Some(7.0));
        assert_eq!(seconds(429, &[reset, left("12")]), None);
        assert_eq!(seconds(403, &[reset]), None);
        assert_eq!(seconds(500, &[reset, left("0")]), None);
    }

    #[test]
    fn nonsense_names_no_delay() {
        for text in ["soon", "-1", "NaN", "inf", "1e300"] {
            assert_eq!(seconds(429, &[("retry-after", text)]), None, "{text}");
        }
    }
}
