/* Copied by tfsmith. Edit overrides/servicenetworking/hooks/controls.rs instead. */ //! VPC Service Controls: a switch on a network, which the API names by its project's number.

use tfsmith_rest::hook::prelude::*;

fn network(cx: &Context) -> Result<String> {
    let number = tfsmith_google::hooks::project_number(cx, &cx.placeholder("project")?)?;
    Ok(format!(
        "projects/{number}/global/networks/{}",
        cx.text("network")
    ))
}

/// Turns the controls on or off, on create and on update alike.
#[hook(fields("enabled", "network", "service"))]
pub fn switch_controls(cx: &mut Context) -> Result<()> {
    let verb = if cx.get("enabled").as_bool() {
        "enable"
    } else {
        "disable"
    };
    let url = format!("services/{{{{service}}}}:{verb}VpcServiceControls");
    let started = cx.call(
        Method::Patch,
        &url,
        json!({"consumerNetwork": network(cx)?}),
    )?;
    tfsmith_google::hooks::wait_for_operation(cx, &started, "{{op_id}}")?;
    cx.refresh_id()
}

/// Reads the switch.
#[hook(fields("network", "service"))]
pub fn address_by_number(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.url = cx.url("services/{{service}}/")? + &network(cx)? + "/vpcServiceControls";
    Ok(())
}
