/* Copied by tfsmith. Edit overrides/sql/hooks/common.rs instead. */ //! Cloud SQL's operations, databases and external sources.

use tfsmith_rest::hook::prelude::*;

/// Its operations end with `status: DONE`, and list their errors.
#[hook]
pub fn wait_for_sql_operation(cx: &Context, reply: &Json) -> Result<Json> {
    let name = reply.text("name");
    let request = Request::new(
        Method::Get,
        cx.url("projects/{{project}}/operations/")? + name,
    );
    let done = tfsmith_google::hooks::poll_operation(cx, reply, &request, |operation| {
        operation["status"] == "DONE"
    })?;
    let messages: Vec<_> = done
        .items("error.errors")
        .iter()
        .map(|error| error.text("message"))
        .collect();
    ensure!(
        done["error"].is_null(),
        "the operation {name} failed: {}",
        messages.join("; ")
    );
    Ok(done)
}

/// A stopped instance cannot tell of its databases, which are still there.
#[hook(fields("instance"))]
pub fn skip_while_stopped(cx: &mut Context, request: &mut Request) -> Result<()> {
    let instance = cx
        .find("projects/{{project}}/instances/{{instance}}")?
        .unwrap_or_default();
    if instance["settings"].is_object() && instance.text("settings.activationPolicy") != "ALWAYS" {
        request.skip();
    }
    Ok(())
}

/// The API has one field for the host and the port.
#[hook(fields("host", "port"))]
pub fn join_address(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set(
        "onPremisesConfiguration.hostPort",
        cx.fill("{{host}}:{{port}}")?,
    );
    tfsmith_rest::hooks::remove_json(
        cx,
        body,
        &[
            "onPremisesConfiguration.host",
            "onPremisesConfiguration.port",
        ],
    )
}

/// Terraform has two.
#[hook(json("onPremisesConfiguration.host", "onPremisesConfiguration.port"))]
pub fn split_address(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let address = body.remove("onPremisesConfiguration.hostPort");
    if let Some((host, port)) = address.text("").rsplit_once(':') {
        body.set("onPremisesConfiguration.host", host);
        body.set("onPremisesConfiguration.port", port);
    }
    Ok(())
}
