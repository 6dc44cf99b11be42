//! Colab Enterprise's hooks.

use tfsmith_google::hooks::has_passed;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

/// The server may choose an execution's id, and tells it in the operation's name.
#[hook(fields("notebook_execution_job_id"))]
pub fn learn_execution_id(cx: &mut Context, result: &mut Json) -> Result<()> {
    let names = [cx.reply().text("name"), result.text("name")];
    let form = "{{%parent}}/notebookExecutionJobs/{{%rest}}";
    let parts = names.iter().find_map(|name| match_form(form, name));
    let id = parts.and_then(|parts| Some(parts.last()?.1.split('/').next()?.to_owned()));
    cx.set(
        "notebook_execution_job_id",
        id.context("the API's reply does not name the execution")?,
    )?;
    cx.refresh_id()
}

/// A runtime is assigned from a template, which the request names beside it.
#[hook(json("notebookRuntimeTemplateRef.notebookRuntimeTemplate"))]
pub fn encode_runtime(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let reference = body.remove("notebookRuntimeTemplateRef");
    *body = json!({
        "notebookRuntimeTemplate": reference.text("notebookRuntimeTemplate"),
        "notebookRuntime": body.take(),
    });
    Ok(())
}

fn command_runtime(cx: &Context, verb: &str) -> Result<()> {
    let runtime = "projects/{{project}}/locations/{{location}}/notebookRuntimes/{{name}}:";
    let operation = cx.call(Method::Post, &[runtime, verb].concat(), Json::Null)?;
    cx.wait(&operation)
        .with_context(|| format!("cannot {verb} the runtime"))?;
    Ok(())
}

/// A runtime starts out running.
#[hook(fields("desired_state"))]
pub fn stop_if_desired(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    match cx.text("desired_state") {
        "STOPPED" => command_runtime(cx, "stop"),
        _ => Ok(()),
    }
}

/// A runtime can only be started, stopped and upgraded. One that has expired needs the upgrade to run.
#[hook(fields(
    "desired_state",
    "state",
    "auto_upgrade",
    "is_upgradable",
    "expiration_time",
    "notebook_runtime_type"
))]
pub fn update_runtime(cx: &mut Context) -> Result<()> {
    match cx.text("desired_state") {
        desired if desired.is_empty() || desired == cx.text("state") => {}
        "RUNNING" => command_runtime(cx, "start")?,
        "STOPPED" => command_runtime(cx, "stop")?,
        other => bail!("desired_state is {other:?}, not RUNNING or STOPPED"),
    }
    let wanted = cx.get("auto_upgrade").as_bool() && cx.get("is_upgradable").as_bool();
    let can_expire = cx.text("notebook_runtime_type") == "USER_DEFINED";
    if wanted || (can_expire && has_passed(cx.text("expiration_time"))?) {
        command_runtime(cx, "upgrade")?;
    }
    Ok(())
}

/// The request that a schedule repeats needs a parent. Unless set, that is in the provider's region.
#[hook(json("createNotebookExecutionJobRequest"))]
pub fn encode_schedule(cx: &mut Context, body: &mut Json) -> Result<()> {
    for kind in [
        "createNotebookExecutionJobRequest",
        "createPipelineJobRequest",
    ] {
        let request = body.get_mut(kind).filter(|request| request.is_object());
        if let Some(request) = request.filter(|request| request.text("parent").is_empty()) {
            request.set(
                "parent",
                cx.fill("projects/{{project}}/locations/{{region}}")?,
            );
        }
    }
    Ok(())
}

/// A schedule starts out active, and is paused and resumed by methods of their own.
#[hook(fields("desired_state", "state"))]
pub fn reach_schedule_state(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let verb = match cx.text("desired_state") {
        desired if desired.is_empty() || desired == cx.text("state") => return Ok(()),
        "PAUSED" => ":pause",
        // A failure here would taint a schedule that works.
        _ if cx.is_new() => return Ok(()),
        "ACTIVE" => ":resume",
        other => bail!("desired_state is {other:?}, not ACTIVE or PAUSED"),
    };
    let schedule = "projects/{{project}}/locations/{{location}}/schedules/{{name}}";
    cx.call(Method::Post, &[schedule, verb].concat(), Json::Null)?;
    Ok(())
}
