//! APIs that serve each location from a host of its own, such as `europe-west1-forge.googleapis.com`.

use tfsmith_rest::hook::prelude::*;

use super::wait_for_operation;

/// Sends the request to the host of the location that `field` is, or that its path names.
/// The location `home` has the plain host. A custom endpoint stays as it is.
#[hook]
pub fn use_host_of(
    cx: &mut Context,
    request: &mut Request,
    field: Field,
    home: &str,
) -> Result<()> {
    let location = location_in(cx.text(field));
    request.url = at_location(&request.url, cx.service().base_url, location, home)
        .with_context(|| format!("{field} does not tell which host to call"))?;
    Ok(())
}

/// Waits for an operation at the host of the location in its name. `home` has the plain host.
#[hook]
pub fn wait_at_own_host(cx: &Context, reply: &Json, home: &str) -> Result<Json> {
    let name = reply.text("name");
    if name.is_empty() {
        return Ok(reply.clone());
    }
    let base = at_location(&cx.url("")?, cx.service().base_url, location_in(name), home)
        .with_context(|| format!("cannot find the host of the operation {name}"))?;
    wait_for_operation(cx, reply, &(base + "{{op_id}}"))
}

fn location_in(text: &str) -> &str {
    if !text.contains('/') {
        return text;
    }
    let mut segments = text
        .split('/')
        .skip_while(|segment| *segment != "locations");
    segments.nth(1).unwrap_or_default()
}

/// `url` with the location in its host, if that is the host of `default_base` and has none yet.
fn at_location(url: &str, default_base: &str, location: &str, home: &str) -> Result<String> {
    let default_base = default_base.replace("{{location}}", "");
    let start = default_base.split_inclusive('.').next().unwrap_or_default();
    let Some(rest) = url.strip_prefix(start) else {
        return Ok(url.to_owned());
    };
    let label = start.trim_start_matches("https://");
    if !label.starts_with('-') && (location.is_empty() || location == home) {
        return Ok(url.to_owned());
    }
    ensure!(
        !location.is_empty()
            && location
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '-'),
        "{location:?} is no location"
    );
    Ok(format!(
        "https://{location}-{}{rest}",
        label.trim_start_matches('-')
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str = "https://forge.example/v1/";
    const LOCATED: &str = "https://{{location}}-forge.example/v1/";

    #[test]
    fn only_the_default_host_gets_the_location() {
        for (url, base, location, expected) in [
            (PLAIN, PLAIN, "eu", "https://eu-forge.example/v1/"),
            (PLAIN, PLAIN, "global", PLAIN),
            (
                "https://-forge.example/v1/a",
                LOCATED,
                "projects/p/locations/global/b/c",
                "https://global-forge.example/v1/a",
            ),
            (
                "https://us-forge.example/v1/",
                LOCATED,
                "eu",
                "https://us-forge.example/v1/",
            ),
            ("http://localhost/v1/", LOCATED, "", "http://localhost/v1/"),
        ] {
            assert_eq!(
                at_location(url, base, location_in(location), "global").unwrap(),
                expected
            );
        }
    }

    #[test]
    fn a_location_is_one_label_of_the_host() {
        assert!(at_location(PLAIN, PLAIN, "other.example#", "").is_err());
        assert!(at_location("https://-forge.example/", LOCATED, "", "").is_err());
    }
}
