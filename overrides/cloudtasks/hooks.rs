//! Cloud Tasks' hooks.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::duration_diff_suppress;

/// Zero means no limit, and the server leaves it out.
#[hook]
pub fn same_retry_limit(change: &Change) -> bool {
    (change.old.is_empty() && change.new.as_str() == "0s") || duration_diff_suppress(change)
}

/// The API answers with the host alone, so the parts that it was made of stay as they are.
#[hook]
pub fn read_routing_host(site: &Site, json: &Json) -> Result<Value> {
    if json.is_empty() {
        return Ok(Value::Null);
    }
    let mut routing = site.current().at("0").entries().clone();
    routing.insert("host".to_owned(), json.text("host").into());
    Ok(Value::List(vec![Value::Map(routing)]))
}

/// A queue starts out running, and is paused and resumed by methods of their own.
#[hook(fields("desired_state"))]
pub fn reach_desired_state(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let verb = match cx.text("desired_state") {
        _ if !cx.has_change("desired_state") => return Ok(()),
        "PAUSED" => ":pause",
        "RUNNING" if !cx.is_new() => ":resume",
        _ => return Ok(()),
    };
    let queue = "projects/{{project}}/locations/{{location}}/queues/{{name}}";
    cx.call(Method::Post, &[queue, verb].concat(), Json::Null)?;
    Ok(())
}
