//! Filestore's hooks.

use tfsmith_rest::hook::prelude::*;

/// `location` replaced `zone`, which still counts where it is unset.
#[hook(fields("location", "zone"))]
pub fn default_to_zone(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("location").is_empty() {
        let zone = cx.placeholder("zone")?;
        ensure!(!zone.is_empty(), "set location, or the provider's zone");
        cx.set("location", zone)?;
        request.url = cx.url(cx.resource()?.create.url)?;
    }
    Ok(())
}

/// A replica starts out ready, and is paused and resumed by methods of their own.
#[hook(fields("desired_replica_state", "effective_replication.replicas.state"))]
pub fn reach_replica_state(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let state = if cx.is_new() {
        "READY"
    } else {
        cx.text("effective_replication.0.replicas.0.state")
    };
    let verb = match (state, cx.text("desired_replica_state")) {
        _ if !cx.has_change("desired_replica_state") => return Ok(()),
        ("READY", "PAUSED") => ":pauseReplica",
        ("PAUSED", "READY") => ":resumeReplica",
        _ => return Ok(()),
    };
    let instance = "projects/{{project}}/locations/{{location}}/instances/{{name}}";
    cx.wait(&cx.call(Method::Post, &[instance, verb].concat(), Json::Null)?)?;
    Ok(())
}
