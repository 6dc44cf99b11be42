//! Indexes, their endpoints, and their deployment to those.

use tfsmith_rest::hook::prelude::*;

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

/// A deployed index that names no region is in that of its endpoint.
#[hook(fields("region", "index_endpoint"))]
pub fn default_to_endpoints_region(cx: &mut Context, _body: &mut Json) -> Result<()> {
    if cx.text("region").is_empty() {
        super::locate(cx, "index_endpoint")?;
    }
    Ok(())
}

/// The request to undeploy names the index in its body.
#[hook(fields("deployed_index_id"))]
pub fn name_deployed_index(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = json!({"deployedIndexId": cx.text("deployed_index_id")});
    Ok(())
}
