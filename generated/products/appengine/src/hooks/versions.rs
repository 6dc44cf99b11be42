/* Copied by tfsmith. Edit overrides/appengine/hooks/versions.rs instead. */ //! What App Engine's versions need beyond their definitions.

use tfsmith_rest::hook::prelude::*;

/// Both environments share one collection, and a version is a standard one unless it says otherwise.
#[hook]
pub fn encode_flexible_version(_: &mut Context, body: &mut Json) -> Result<()> {
    body["env"] = "flex".into();
    Ok(())
}

/// A version with no kind of scaling comes back with `{"standardSchedulerSettings": {}}`, which is no block.
#[hook]
pub fn flatten_automatic_scaling(site: &Site, scaling: &Json) -> Result<Value> {
    let mut settings = scaling.as_object().into_iter().flatten();
    if settings.all(|(_, setting)| *setting == json!({})) {
        return Ok(Value::Null);
    }
    site.flatten(scaling)
}

/// Deletes the version, its whole service, or nothing, as the configuration chose.
#[hook(fields("noop_on_destroy", "delete_service_on_destroy", "project", "service"))]
pub fn delete_version(cx: &mut Context) -> Result<()> {
    if cx.get("noop_on_destroy").as_bool() {
        return Ok(());
    }
    if !cx.get("delete_service_on_destroy").as_bool() {
        return cx.standard_delete();
    }
    let _lock = cx.lock_resource()?;
    match cx.call(
        Method::Delete,
        "apps/{{project}}/services/{{service}}",
        Json::Null,
    ) {
        Ok(operation) => cx.wait(&operation).map(drop),
        // Another version of the service may have taken it along.
        Err(error) if ApiError::is(&error, 404) => Ok(()),
        Err(error) => Err(error),
    }
}

/// An application runs one operation at a time, and a new one cannot use its service agent at once.
#[hook]
pub fn is_app_busy(error: &ApiError) -> bool {
    let message = error.message.to_lowercase();
    match error.status {
        409 => message.contains("operation is already in progress"),
        404 => message.contains("unable to retrieve p4sa"),
        _ => false,
    }
}

/// Reads a deployment's image and build options, and keeps its sources, which are never returned.
#[hook(fields("deployment.zip", "deployment.files"))]
pub fn flatten_deployment(site: &Site, deployment: &Json) -> Result<Value> {
    let mut block = site.flatten(deployment)?.at("0").entries().clone();
    for source in ["zip", "files"] {
        block.insert(source.to_owned(), site.current().at("0").at(source).clone());
    }
    block.retain(|_, value| !value.is_empty());
    Ok(Value::List(Vec::from_iter(
        (!block.is_empty()).then_some(Value::Map(block)),
    )))
}
