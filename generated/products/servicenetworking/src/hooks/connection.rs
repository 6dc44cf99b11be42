/* Copied by tfsmith. Edit overrides/servicenetworking/hooks/connection.rs instead. */ //! Connections, which have no name: the API knows one by its service and its network.

use tfsmith_google::hooks::{
    bill_project, last_segment, network_parts, numbered_network, poll_operation, wait_for_operation,
};
use tfsmith_rest::hook::prelude::*;

/// Bills the network's project, and lets `service` be given as `services/<name>`.
fn address(cx: &Context, request: &mut Request) -> Result<()> {
    request.url = request.url.replacen("/services/services/", "/services/", 1);
    bill_project(cx, request, &network_parts(cx, cx.text("network"))?.0)
}

/// Puts the network into the body, with its project's number.
#[hook]
pub fn send_network(cx: &mut Context, request: &mut Request, field: &str) -> Result<()> {
    request
        .body
        .set(field, numbered_network(cx, cx.text("network"))?);
    address(cx, request)
}

/// The list is that of one network.
#[hook]
pub fn ask_for_network(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.set_query("network", numbered_network(cx, cx.text("network"))?);
    address(cx, request)
}

/// Gives the network's connection the spelling that state has.
#[hook]
pub fn recognize_network(cx: &mut Context, list: &mut Json) -> Result<()> {
    let (_, name) = network_parts(cx, cx.text("network"))?;
    for connection in list.items_mut("connections") {
        if last_segment(connection.text("network")) == name {
            connection.set("network", cx.text("network"));
        }
    }
    Ok(())
}

/// A new connection shows its known ranges beside those that are not known yet.
#[hook]
pub fn plan_ranges_as_written(_client: &Client, plan: &mut Plan) -> Result<()> {
    if plan.is_create() && !plan.config("reserved_peering_ranges").is_known() {
        plan.tell_null_from_zero("reserved_peering_ranges")?;
    }
    Ok(())
}

/// Waits for an operation at the cost of the network's project.
#[hook]
pub fn wait_for_connection(cx: &Context, reply: &Json) -> Result<Json> {
    let mut request = Request::new(Method::Get, cx.url("")? + reply.text("name"));
    address(cx, &mut request)?;
    let finished = poll_operation(cx, reply, &request, |operation| {
        operation["done"] == true || operation["name"].is_null() || !operation["error"].is_null()
    })?;
    wait_for_operation(cx, &finished, "{{op_id}}")
}

/// Creates the connection or, if allowed, updates one that is in the way.
#[hook]
pub fn connect(cx: &mut Context) -> Result<()> {
    let says = |outcome: &Result<()>, text| {
        outcome
            .as_ref()
            .is_err_and(|error| format!("{error:#}").contains(text))
    };
    let mut outcome = cx.standard_create();
    // The service's own account is made on first use, and takes a while to be known.
    let mut pause = tfsmith_rest::Backoff::default();
    while says(&outcome, "Request had invalid authentication credentials") && pause.wait(cx).is_ok()
    {
        outcome = cx.standard_create();
    }
    if says(
        &outcome,
        "Cannot modify allocated ranges in CreateConnection",
    ) && cx.get("update_on_creation_fail").as_bool()
    {
        outcome = cx.standard_update();
    }
    if outcome.is_ok() || !cx.id().is_empty() {
        cx.set_id(format!(
            "{}:{}",
            escape(cx.text("network")),
            escape(cx.text("service"))
        ));
    }
    outcome
}

/// The id is the network and the service, each of which may be escaped as in a query.
#[hook]
pub fn import_connection(cx: &mut Context) -> Result<()> {
    let parts: Option<Vec<_>> = cx.id().split(':').map(unescape).collect();
    let Some([network, service]) = parts.as_deref() else {
        bail!("the import id {:?} is not <network>:<service>", cx.id());
    };
    cx.set("network", network.as_str())?;
    cx.set("service", service.as_str())
}

fn escape(text: &str) -> String {
    tfsmith_rest::escape_component(text).replace("%20", "+")
}

/// Gives `None` for empty text and for a broken escape.
fn unescape(text: &str) -> Option<String> {
    let text = tfsmith_rest::unescape(&text.replace('+', " "));
    (!text.is_empty() && !text.contains(['%', char::REPLACEMENT_CHARACTER])).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_survives_its_place_in_an_id() {
        let link = "https://example.com/networks/a-b";
        assert_eq!(escape(link), "https%3A%2F%2Fexample.com%2Fnetworks%2Fa-b");
        assert_eq!(unescape(&escape(link)).as_deref(), Some(link));
        assert_eq!(unescape("a/b").as_deref(), Some("a/b"));
        assert_eq!(
            [unescape(""), unescape("a%2"), unescape("a%zz")],
            [None, None, None]
        );
        assert_eq!(unescape("a%FF"), None);
    }
}
