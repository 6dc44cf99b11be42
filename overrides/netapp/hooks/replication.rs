//! Replications, which calls of their own stop and resume.

use tfsmith_rest::hook::prelude::*;

const REPLICATION: &str =
    "projects/{{project}}/locations/{{location}}/volumes/{{volume_name}}/replications/{{name}}";

fn act(cx: &Context, verb: &str, body: Json) -> Result<()> {
    cx.wait(&cx.call(Method::Post, &format!("{REPLICATION}:{verb}"), body)?)
        .map(drop)
}

fn wait_if_asked(cx: &Context, wanted: &str) -> Result<()> {
    if !cx.get("wait_for_mirror").as_bool() {
        return Ok(());
    }
    cx.poll(|| {
        let replication = cx.call(Method::Get, REPLICATION, Json::Null)?;
        Ok(match replication.text("mirrorState") {
            state if state == wanted => Progress::Done,
            state => Progress::pending(format!("the mirror is {state}")),
        })
    })
}

/// `replication_enabled` follows the mirror, so that a stop from elsewhere shows as drift.
#[hook(fields("replication_enabled"), json("mirrorState"))]
pub fn decode_enabled(cx: &mut Context, body: &mut Json) -> Result<()> {
    match body.text("mirrorState") {
        "" => Ok(()),
        state => cx.set("replication_enabled", state != "STOPPED"),
    }
}

/// The first transfer goes on after the operation has ended.
#[hook(fields("wait_for_mirror"))]
pub fn wait_until_mirrored(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    wait_if_asked(cx, "MIRRORED")
}

/// Brings the mirror into the state that `replication_enabled` asks for.
#[hook(fields(
    "replication_enabled",
    "mirror_state",
    "force_stopping",
    "wait_for_mirror"
))]
pub fn stop_or_resume(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    match (
        cx.get("replication_enabled").as_bool(),
        cx.text("mirror_state"),
    ) {
        (true, "STOPPED") => {
            act(cx, "resume", Json::Null)?;
            wait_if_asked(cx, "MIRRORED")
        }
        (false, "MIRRORED" | "TRANSFERRING" | "PREPARING") => {
            let force = cx
                .get("force_stopping")
                .as_bool()
                .then(|| json!({"force": true}));
            act(cx, "stop", force.unwrap_or_default())?;
            wait_if_asked(cx, "STOPPED")
        }
        _ => Ok(()),
    }
}

/// Only a stopped replication can be deleted.
#[hook(fields("mirror_state"))]
pub fn stop_before_delete(cx: &mut Context, _request: &mut Request) -> Result<()> {
    if cx.text("mirror_state") == "STOPPED" {
        return Ok(());
    }
    act(cx, "stop", json!({"force": true}))
}

/// The volume that a replication made outlives it, unless the user asks otherwise.
#[hook(fields("delete_destination_volume", "destination_volume"))]
pub fn delete_destination(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.get("delete_destination_volume").as_bool() {
        return Ok(());
    }
    match cx.call(
        Method::Delete,
        "{{destination_volume}}?force=true",
        Json::Null,
    ) {
        Err(error) if ApiError::is(&error, 404) => Ok(()),
        operation => cx.wait(&operation?).map(drop),
    }
}
