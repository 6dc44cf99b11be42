//! Models from the Model Garden.

use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

use super::wait_in_region;

const ENDPOINT: &str = "projects/{{project}}/locations/{{location}}/endpoints/{{endpoint}}";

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
    match cx.call(Method::Delete, ENDPOINT, Json::Null) {
        Err(error) if ApiError::is_absence(&error) => Ok(()),
        operation => wait_in_region(cx, &operation?).map(drop),
    }
}

/// Only the number of replicas, and what it follows, can change.
#[hook(fields(
    "endpoint",
    "deployed_model_id",
    "deploy_config.dedicated_resources.autoscaling_metric_specs"
))]
pub fn rescale_deployment(cx: &mut Context) -> Result<()> {
    let id = cx.text("deployed_model_id");
    ensure!(!id.is_empty(), "the state names no deployed model");
    let mut all = cx.expand("deploy_config")?.remove("dedicatedResources");
    let (mut model, mut mask) = (json!({"id": id}), Vec::new());
    for (name, zero) in [
        ("min_replica_count", json!(0)),
        ("max_replica_count", json!(0)),
        ("required_replica_count", json!(0)),
        ("autoscaling_metric_specs", json!([])),
    ] {
        if cx.has_change(&format!("deploy_config.0.dedicated_resources.0.{name}")) {
            let field = camel_case(name);
            let path = format!("dedicatedResources.{field}");
            model.set(&path, all.get_mut(&field).map_or(zero, Json::take));
            mask.push(path);
        }
    }
    if mask.is_empty() {
        return Ok(());
    }
    let body = json!({"deployedModel": model, "updateMask": mask.join(",")});
    wait_in_region(
        cx,
        &cx.call(
            Method::Post,
            &format!("{ENDPOINT}:mutateDeployedModel"),
            body,
        )?,
    )
    .map(drop)
}

/// Only the reply tells whether a model was enabled, as no read follows.
#[hook(fields("enablement_state", "publisher_endpoint"))]
pub fn record_enablement(cx: &mut Context, reply: &mut Json) -> Result<()> {
    if reply["enablementState"] == "ENABLEMENT_STATE_FAILED" {
        cx.set_id("");
        bail!(
            "the API could not enable {}",
            cx.text("publisher_model_name")
        );
    }
    cx.flatten_field("enablement_state", reply)?;
    cx.flatten_field("publisher_endpoint", reply)
}
