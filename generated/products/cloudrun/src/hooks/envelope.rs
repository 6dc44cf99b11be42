/* Copied by tfsmith. Edit overrides/cloudrun/hooks/envelope.rs instead. */ //! Cloud Run's objects have the shape of Kubernetes objects, which say what they are and hold their own name.

use tfsmith_rest::hook::prelude::*;

/// Adds the type and the name of a service.
#[hook(fields("name"))]
pub fn encode_service(cx: &mut Context, body: &mut Json) -> Result<()> {
    identify(cx, body, "serving.knative.dev/v1", "Service");
    Ok(())
}

/// Adds the type and the name of a domain mapping.
#[hook(fields("name"))]
pub fn encode_domain_mapping(cx: &mut Context, body: &mut Json) -> Result<()> {
    identify(cx, body, "domains.cloudrun.com/v1", "DomainMapping");
    Ok(())
}

/// The server answers with the project's number, where users write its id.
#[hook(fields("project"), json("metadata.namespace"))]
pub fn decode_namespace(cx: &mut Context, body: &mut Json) -> Result<()> {
    if let Some(metadata) = body.get_mut("metadata").and_then(Json::as_object_mut) {
        metadata.insert("namespace".to_owned(), cx.fill("{{project}}")?.into());
    }
    Ok(())
}

fn identify(cx: &Context, body: &mut Json, api_version: &str, kind: &str) {
    body["apiVersion"] = api_version.into();
    body["kind"] = kind.into();
    body["metadata"]["name"] = cx.text("name").into();
}
