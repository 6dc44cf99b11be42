//! Operations, endpoints and indexes.

use tfsmith_rest::hook::prelude::*;

const ENDPOINT: &str = "projects/{{project}}/locations/{{location}}/endpoints/{{endpoint}}";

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

/// Waits for the deployment, and records the endpoint and the model that it made.
#[hook(fields("endpoint", "deployed_model_id", "deployed_model_display_name"))]
pub fn record_deployment(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    const SERVICE_CONNECT: &str = "endpoint_config.0.private_service_connect_config.0";
    let deployed = wait_in_region(cx, cx.reply()).inspect_err(|_| cx.set_id(""))?;
    let (_, id) = deployed
        .text("endpoint")
        .rsplit_once('/')
        .context("the finished operation names no endpoint")?;
    cx.set("endpoint", id)?;
    cx.set_id(deployed.text("endpoint"));

    let endpoint = cx.call(Method::Get, ENDPOINT, Json::Null)?;
    let model = endpoint
        .items("deployedModels")
        .first()
        .context("the new endpoint has no model")?;
    cx.set("deployed_model_id", model.text("id"))?;
    cx.set("deployed_model_display_name", model.text("displayName"))?;
    if !cx.get(SERVICE_CONNECT).is_null() {
        cx.set(
            &format!("{SERVICE_CONNECT}.service_attachment"),
            model.text("privateEndpoints.serviceAttachment"),
        )?;
    }
    Ok(())
}

/// An endpoint that serves a model cannot be deleted.
#[hook(fields("endpoint", "deployed_model_id"))]
pub fn undeploy_and_delete(cx: &mut Context) -> Result<()> {
    let model = json!({"deployedModelId": cx.text("deployed_model_id")});
    wait_in_region(
        cx,
        &cx.call(Method::Post, &format!("{ENDPOINT}:undeployModel"), model)?,
    )?;
    wait_in_region(cx, &cx.call(Method::Delete, ENDPOINT, Json::Null)?).map(drop)
}

/// The API takes no other change together with one to an index's contents.
#[hook(fields("display_name", "description", "effective_labels", "metadata"))]
pub fn update_index(cx: &mut Context) -> Result<()> {
    let settings = [
        ("display_name", "displayName"),
        ("description", "description"),
        ("effective_labels", "labels"),
    ];
    let body = cx.expand_fields(&[
        "display_name",
        "description",
        "effective_labels",
        "metadata",
    ])?;
    for group in [&settings[..], &[("metadata", "metadata")]] {
        let mut request = cx.request(
            Method::Patch,
            "projects/{{project}}/locations/{{region}}/indexes/{{name}}",
        )?;
        tfsmith_rest::hooks::mask_changes(cx, &mut request, group)?;
        if !request.mask.is_empty() {
            request.set_query("updateMask", request.mask.join(","));
            cx.wait(&cx.send(&request.with_body(body.clone()))?)?;
        }
    }
    Ok(())
}

/// The API leaves out a configuration that is off, and never returns the automation settings.
#[hook(fields("private_service_connect_config.enable_private_service_connect"))]
pub fn read_service_connect(site: &Site, json: &Json) -> Result<Value> {
    const AUTOMATION: &str = "psc_automation_configs";
    let mut block = tfsmith_rest::hooks::read_as_block(site, json)?
        .at("0")
        .entries()
        .clone();
    if let (Some(read), Some(stored)) = (
        block.get_mut(AUTOMATION),
        site.current().at("0").entries().get(AUTOMATION),
    ) {
        read.clone_from(stored);
    }
    Ok(vec![block.into()].into())
}

/// A read gives the whole endpoint, and a finished deployment gives only the index's id.
#[hook(fields("deployed_index_id", "index_endpoint"))]
pub fn pick_deployed_index(cx: &mut Context, body: &mut Json) -> Result<()> {
    if body["deployedIndexes"].is_null() && !body["deployedIndexId"].is_null() {
        body.move_to("deployedIndexId", "name");
        return Ok(());
    }
    let id = cx.text("deployed_index_id");
    *body = body
        .items("deployedIndexes")
        .iter()
        .find(|index| index["id"] == id)
        .cloned()
        .unwrap_or_default();
    if !body.is_null() {
        body.set("deployedIndexId", id);
        body.set("indexEndpoint", cx.text("index_endpoint"));
    }
    Ok(())
}

/// The request to undeploy names the index in its body.
#[hook(fields("deployed_index_id"))]
pub fn name_deployed_index(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = json!({"deployedIndexId": cx.text("deployed_index_id")});
    Ok(())
}

/// The configuration is always there, so a destroy releases its database.
#[hook]
pub fn unprovision(cx: &mut Context) -> Result<()> {
    let body = json!({"ragManagedDbConfig": {"unprovisioned": {}}});
    wait_in_region(
        cx,
        &cx.call(
            Method::Patch,
            "projects/{{project}}/locations/{{region}}/ragEngineConfig",
            body,
        )?,
    )
    .map(drop)
}

/// With the deletion policy `FORCE`, an engine's sessions and memories go with it.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "FORCE" {
        request.set_query("force", true);
    }
    Ok(())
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
