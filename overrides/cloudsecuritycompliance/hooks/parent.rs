//! An object lies in a `parent`, for which older configurations have an `organization`.

use tfsmith_rest::hook::prelude::*;

/// Names the object in its body, below its parent.
#[hook(fields("parent", "organization"))]
pub fn name_below_parent(cx: &mut Context, body: &mut Json) -> Result<()> {
    settle_parent(cx)?;
    body.set("name", cx.fill(cx.resource()?.id)?);
    Ok(())
}

/// Makes the request's URL again, as it was made before there was a parent.
#[hook(fields("parent", "organization"))]
pub fn address_below_parent(cx: &mut Context, request: &mut Request) -> Result<()> {
    settle_parent(cx)?;
    let resource = cx.resource()?;
    let steps = [
        Some(resource.create),
        resource.read,
        resource.update,
        resource.delete,
    ];
    let step = steps
        .into_iter()
        .flatten()
        .find(|step| step.method == request.method);
    request.url = cx.url(
        step.context("the request is none of the resource's own")?
            .url,
    )?;
    Ok(())
}

/// Sets both attributes after an import, so that a configuration may have either.
#[hook(fields("parent", "organization"))]
pub fn note_organization(cx: &mut Context) -> Result<()> {
    settle_parent(cx)?;
    if let Some(organization) = cx.text("parent").strip_prefix("organizations/") {
        cx.set("organization", organization.to_owned())?;
    }
    cx.refresh_id()
}

fn settle_parent(cx: &mut Context) -> Result<()> {
    match (cx.text("parent"), cx.text("organization")) {
        ("", "") => bail!("set parent or organization"),
        ("", organization) => cx.set("parent", format!("organizations/{organization}")),
        _ => Ok(()),
    }
}
