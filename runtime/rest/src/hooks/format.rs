//! Checks that text has a well-known form.

use std::net::IpAddr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::hook::prelude::*;

/// Refuses text that is none of these.
#[hook]
pub fn string_in_slice(value: &Value, allowed: &[&str], any_case: bool) -> Result<()> {
    let text = value.as_str();
    let is_it = |one: &&str| {
        if any_case {
            one.eq_ignore_ascii_case(text)
        } else {
            *one == text
        }
    };
    ensure!(
        allowed.iter().any(is_it),
        "{text:?} is not one of {}",
        allowed.join(", ")
    );
    Ok(())
}

/// Refuses empty text.
#[hook]
pub fn string_is_not_empty(value: &Value) -> Result<()> {
    ensure!(!value.as_str().is_empty(), "it must not be empty");
    Ok(())
}

/// Refuses text that is not base64. The text is not shown, as it is often a key.
#[hook]
pub fn string_is_base64(value: &Value) -> Result<()> {
    let unwrapped = value.as_str().replace(['\r', '\n'], "");
    ensure!(
        BASE64_STANDARD.decode(unwrapped).is_ok(),
        "it must be base64, with padding"
    );
    Ok(())
}

/// Refuses text that is not a duration such as `90s` or `1h30m`.
#[hook]
pub fn string_is_duration(value: &Value) -> Result<()> {
    tfsmith_plugin::parse_duration(value.as_str()).map(drop)
}

/// Refuses text that is not a time such as `2030-01-31T12:00:00Z`.
#[hook]
pub fn string_is_timestamp(value: &Value) -> Result<()> {
    const RFC_3339: &str = r"^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)$";
    let text = value.as_str();
    ensure!(
        crate::regex(RFC_3339)?.is_match(text),
        "{text:?} is not a time such as 2030-01-31T12:00:00Z"
    );
    Ok(())
}

/// Refuses text that is not an IPv4 or IPv6 address.
#[hook]
pub fn string_is_ip_address(value: &Value) -> Result<()> {
    let text = value.as_str();
    ensure!(
        text.parse::<IpAddr>().is_ok(),
        "{text:?} is not an IP address"
    );
    Ok(())
}

/// Refuses text that is not an address range such as `10.0.0.0/8`.
#[hook]
pub fn string_is_ip_range(value: &Value) -> Result<()> {
    let text = value.as_str();
    let range = text
        .split_once('/')
        .and_then(|(address, bits)| Some((address.parse().ok()?, bits.parse::<u8>().ok()?)));
    let fits = matches!(
        range,
        Some((IpAddr::V4(_), ..=32) | (IpAddr::V6(_), ..=128))
    );
    ensure!(fits, "{text:?} is not an address range such as 10.0.0.0/8");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_check_takes_its_form_and_refuses_a_near_miss() {
        let cases: [(tfsmith_plugin::Validate, _, _); 7] = [
            (|value| string_in_slice(value, &["A"], false), "A", "a"),
            (string_is_not_empty, " ", ""),
            (string_is_base64, "aGk=\n", "aGk"),
            (string_is_duration, "1.5s", "1.5"),
            (
                string_is_timestamp,
                "2030-01-31T12:00:00.5+01:00",
                "2030-13-01T12:00:00Z",
            ),
            (string_is_ip_address, "::1", "10.0.0"),
            (string_is_ip_range, "fd00::/64", "10.0.0.0/64"),
        ];
        for (check, good, bad) in cases {
            assert!(check(&good.into()).is_ok(), "{good}");
            assert!(check(&bad.into()).is_err(), "{bad}");
        }
    }
}
