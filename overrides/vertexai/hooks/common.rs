//! Regions and operations, and the hooks of resources that need only one.

use tfsmith_rest::hook::prelude::*;

/// An operation is served by the region in its name, whichever the provider's is.
#[hook]
pub fn wait_in_region(cx: &Context, reply: &Json) -> Result<Json> {
    let region = reply
        .text("name")
        .split('/')
        .skip_while(|step| *step != "locations")
        .nth(1);
    let region = region.filter(|region| {
        region
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '-')
    });
    let base = cx.base_url();
    let base = region.map_or(base.clone(), |region| base.replace("{{region}}", region));
    tfsmith_google::hooks::wait_for_operation(cx, reply, &(base + "{{op_id}}"))
}

/// The configuration is always there, so a destroy releases its database.
#[hook]
pub fn unprovision(cx: &mut Context) -> Result<()> {
    let body = json!({"ragManagedDbConfig": {"unprovisioned": {}}});
    let url = "projects/{{project}}/locations/{{region}}/ragEngineConfig";
    match cx.call(Method::Patch, url, body) {
        Err(error) if ApiError::is_absence(&error) => Ok(()),
        operation => wait_in_region(cx, &operation?).map(drop),
    }
}

/// The region is the parent's where its name has one, and otherwise the provider's.
#[hook(fields("region"))]
pub fn locate(cx: &mut Context, parent: Field) -> Result<()> {
    if cx.text(parent).contains("/locations/") {
        tfsmith_google::hooks::locate_by_parent(cx, "region", parent)?;
    }
    Ok(())
}

/// The same before a write.
#[hook(fields("region"))]
pub fn locate_write(cx: &mut Context, _body: &mut Json, parent: Field) -> Result<()> {
    locate(cx, parent)
}

/// An import by id leaves the short name in the identity, though state holds the path.
#[hook(fields("name"))]
pub fn identify_by_short_name(cx: &mut Context) -> Result<()> {
    let short = cx
        .text("name")
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .to_owned();
    if cx.data().identity().at("name").is_null() {
        cx.data_mut().set_identity("name", short)?;
    }
    Ok(())
}
