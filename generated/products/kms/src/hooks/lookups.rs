/* Copied by tfsmith. Edit overrides/kms/hooks/lookups.rs instead. */ //! The data sources for a key's version and for a ciphertext.

use tfsmith_google::hooks::bill_project_in_url;
use tfsmith_rest::hook::prelude::*;

fn read_billed(cx: &mut Context, url: &str) -> Result<Json> {
    let mut request = cx.request(Method::Get, url)?;
    bill_project_in_url(cx, &mut request)?;
    cx.send(&request)
}

/// Only the key tells whether its versions have a public half.
#[hook(fields("crypto_key", "version", "public_key"))]
pub fn read_public_key(cx: &mut Context) -> Result<()> {
    let key = read_billed(cx, "{{crypto_key}}")?;
    if !matches!(
        key.text("purpose"),
        "ASYMMETRIC_SIGN" | "ASYMMETRIC_DECRYPT"
    ) {
        return Ok(());
    }
    let public = read_billed(cx, "{{crypto_key}}/cryptoKeyVersions/{{version}}/publicKey")?;
    let parts = ["pem", "algorithm"].map(|name| (name, public.text(name).into()));
    cx.set("public_key", Value::List(vec![Value::map(parts)]))
}

#[hook(fields("crypto_key", "plaintext"))]
pub fn send_plaintext(cx: &mut Context, request: &mut Request) -> Result<()> {
    let key = key_path(cx.text("crypto_key"), || cx.placeholder("project"))?;
    request.url = format!("{}{key}:encrypt", cx.url("")?);
    request.body = cx.expand_body()?;
    bill_project_in_url(cx, request)
}

fn key_path(name: &str, default_project: impl FnOnce() -> Result<String>) -> Result<String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/-_.:".contains(c);
    let (project, [location, ring, key]) = match Vec::from_iter(name.split('/'))[..] {
        _ if !name.chars().all(is_plain) || name.contains("..") => {
            bail!("{name:?} is no key's name")
        }
        [
            "projects",
            project,
            "locations",
            location,
            "keyRings",
            ring,
            "cryptoKeys",
            key,
        ]
        | [project, location, ring, key] => (project.to_owned(), [location, ring, key]),
        [location, ring, key] => (default_project()?, [location, ring, key]),
        _ => bail!(
            "crypto_key is {name:?}, which is neither a key's path nor [PROJECT/]LOCATION/RING/KEY"
        ),
    };
    Ok(format!(
        "projects/{project}/locations/{location}/keyRings/{ring}/cryptoKeys/{key}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_keys_name_gives_its_path() -> Result<()> {
        const PATH: &str = "projects/p/locations/eu/keyRings/r/cryptoKeys/k";
        let path = |name| key_path(name, || Ok("p".to_owned()));
        for name in [PATH, "p/eu/r/k", "eu/r/k"] {
            assert_eq!(path(name)?, PATH);
        }
        assert!(path("r/k").is_err() && path("eu/r/k?x").is_err());
        Ok(())
    }
}
