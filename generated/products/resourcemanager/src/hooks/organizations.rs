/* Copied by tfsmith. Edit overrides/resourcemanager/hooks/organizations.rs instead. */ //! Finding an organization.

use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

/// Reads it by its number, or searches for its domain.
#[hook]
pub fn look_up_organization(cx: &mut Context) -> Result<()> {
    let number = cx.text("organization").trim_start_matches("organizations/");
    let organization = match (cx.text("domain"), number) {
        ("", "") => bail!("set one of domain and organization"),
        ("", number) => cx.call(
            Method::Get,
            &format!("organizations/{}", escape_segment(number)),
            Json::Null,
        )?,
        (domain, _) => {
            let search = json!({"filter": format!("domain={domain}")});
            let found = cx.call(Method::Post, "organizations:search", search)?;
            owner_of(domain, found.items("organizations"))?.clone()
        }
    };
    cx.set_id(organization.text("name"));
    cx.flatten_body(&organization)
}

/// A search also finds an organization by its other domains.
fn owner_of<'a>(domain: &str, found: &'a [Json]) -> Result<&'a Json> {
    match found {
        [] => bail!("no organization has the domain {domain}"),
        [only] => Ok(only),
        _ => (found.iter().find(|own| own["displayName"] == domain)).with_context(|| {
            format!("several organizations match {domain}, and none has that name")
        }),
    }
}

#[test]
fn of_several_organizations_only_the_exact_one_counts() {
    let found = ["eu.example.com", "example.com"].map(|name| json!({"displayName": name}));
    assert_eq!(owner_of("example.com", &found).unwrap(), &found[1]);
    assert_eq!(owner_of("example.org", &found[..1]).unwrap(), &found[0]);
    assert!(owner_of("example.org", &found).is_err() && owner_of("example.org", &[]).is_err());
}
