//! APIs that serve each location from a host of its own, such as `europe-west1-forge.googleapis.com`.

use tfsmith_rest::hook::prelude::*;

use tfsmith_rest::Platform;

use super::wait_for_operation;
use crate::platform::Google;

const LOCATION: &str = "{{location}}";

/// Sends the request to the host of the location that `field` is, or that its path names.
/// The location `home` has the plain host. A custom endpoint gets it only at `{{location}}`.
#[hook]
pub fn use_host_of(
    cx: &mut Context,
    request: &mut Request,
    field: Field,
    home: &str,
) -> Result<()> {
    let location = location_in(cx.text(field));
    request.url = locate(cx, &request.url, location, home)
        .with_context(|| format!("{field} does not tell which host to call"))?;
    Ok(())
}

/// Waits for an operation at the host of the location in its name, or else in `parent`.
/// The location `home` has the plain host.
#[hook]
pub fn wait_at_own_host(cx: &Context, reply: &Json, home: &str) -> Result<Json> {
    let name = reply.text("name");
    if name.is_empty() {
        return Ok(reply.clone());
    }
    let location = match location_in(name) {
        "" => location_in(cx.text("parent")),
        own => own,
    };
    let base = locate(cx, &cx.url("")?, location, home)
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

fn locate(cx: &Context, url: &str, location: &str, home: &str) -> Result<String> {
    let base = cx.platform::<Google>()?.base_url(cx.service());
    if base.contains(LOCATION) {
        return fill_location(url, &base, location);
    }
    if location.is_empty() || location == home {
        return Ok(url.to_owned());
    }
    // The domain differs between universes, so the first label tells the default host.
    let start = cx
        .service()
        .base_url
        .split_inclusive('.')
        .next()
        .unwrap_or_default();
    match url
        .strip_prefix("https://")
        .filter(|_| url.starts_with(start))
    {
        Some(rest) => Ok(format!("https://{}-{rest}", label(location)?)),
        None => Ok(url.to_owned()),
    }
}

/// `url` with the location, if it starts with `base` and has nothing at that placeholder.
fn fill_location(url: &str, base: &str, location: &str) -> Result<String> {
    Ok(match url.strip_prefix(&base.replace(LOCATION, "")) {
        Some(rest) => base.replace(LOCATION, label(location)?) + rest,
        None => url.to_owned(),
    })
}

fn label(location: &str) -> Result<&str> {
    let fits = location
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '-');
    ensure!(fits && !location.is_empty(), "{location:?} is no location");
    Ok(location)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str = "https://{{location}}-forge.example/v1/";

    #[test]
    fn only_a_host_that_lacks_its_location_gets_one() {
        let location = location_in("projects/p/locations/eu/anvils/a");
        let fill = |url| fill_location(url, BASE, location).unwrap();
        assert_eq!(
            fill("https://-forge.example/v1/a"),
            "https://eu-forge.example/v1/a"
        );
        assert_eq!(
            fill("https://us-forge.example/v1/a"),
            "https://us-forge.example/v1/a"
        );
    }

    #[test]
    fn a_location_is_one_label_of_the_host() {
        assert!(label("other.example").is_err());
        assert!(label(location_in("projects/p/anvils/a")).is_err());
    }
}
