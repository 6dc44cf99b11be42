/* Copied by tfsmith. Edit overrides/servicenetworking/hooks/dns.rs instead. */ //! Peered DNS domains.

use tfsmith_rest::hook::prelude::*;

/// Their URL has the project's number, which `parent` keeps.
#[hook]
pub fn address_domains(cx: &mut Context, request: &mut Request) -> Result<()> {
    let number = tfsmith_google::hooks::project_number(cx, &cx.placeholder("project")?)?;
    let (service, network) = (cx.text("service"), cx.text("network"));
    cx.set(
        "parent",
        format!("services/{service}/projects/{number}/global/networks/{network}"),
    )?;
    request.url = cx.url("{{parent}}/peeredDnsDomains")?;
    Ok(())
}
