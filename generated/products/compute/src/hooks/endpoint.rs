/* Copied by tfsmith. Edit overrides/compute/hooks/endpoint.rs instead. */ //! The endpoints of network endpoint groups.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::import_by;

use super::common::{gather, missing_from};
use super::links::own_request;
use super::operation::perform;

const ENDPOINTS: &str = "network_endpoints";
/// The most endpoints that one request may carry.
const BATCH: usize = 500;

/// Imports by these forms, in which each of the `optional` attributes may be left empty.
#[hook]
pub fn import_endpoint(cx: &mut Context, forms: &[&str], optional: &[&str]) -> Result<()> {
    let forms = with_gaps(forms, optional);
    import_by(cx, &forms.iter().map(String::as_str).collect::<Vec<_>>())
}

fn with_gaps(forms: &[&str], optional: &[&str]) -> Vec<String> {
    let mut forms: Vec<_> = forms.iter().map(|form| (*form).to_owned()).collect();
    for name in optional {
        let placeholder = format!("{{{{{name}}}}}");
        let without: Vec<_> = forms
            .iter()
            .map(|form| form.replace(&placeholder, ""))
            .collect();
        forms.extend(without);
    }
    forms
}

/// Gathers the group's endpoints from every page.
#[hook(json("networkEndpoints"))]
pub fn decode_endpoints(cx: &mut Context, body: &mut Json) -> Result<()> {
    let items = gather(cx, own_request(cx, Method::Post)?, body.take(), "items")?;
    let endpoints: Vec<_> = items
        .iter()
        .filter_map(|item| item.get("networkEndpoint"))
        .collect();
    *body = json!({"networkEndpoints": endpoints});
    Ok(())
}

/// Sends all batches but the last, which is left in the request.
#[hook(json("networkEndpoints"))]
pub fn send_in_batches(cx: &mut Context, request: &mut Request) -> Result<()> {
    let endpoints = request.body.remove("networkEndpoints");
    let mut batches = endpoints.items("").chunks(BATCH);
    let last = batches.next_back().unwrap_or_default();
    for batch in batches {
        request.body = json!({"networkEndpoints": batch});
        perform(cx, request)?;
    }
    request.body = json!({"networkEndpoints": last});
    Ok(())
}

/// Detaches the endpoints that go, and leaves the request to attach those that come.
#[hook(fields("network_endpoints"))]
pub fn exchange_endpoints(cx: &mut Context, request: &mut Request) -> Result<()> {
    let difference =
        |list, other| Json::from_iter(missing_from(list, other).into_iter().map(exchanged));
    let (old, new) = (cx.prior(ENDPOINTS), cx.get(ENDPOINTS));
    let (gone, added) = (difference(old, new), difference(new, old));
    let detach = cx
        .resource()?
        .delete
        .context("endpoints cannot be detached")?;
    for batch in gone.items("").chunks(BATCH) {
        perform(
            cx,
            &cx.request(detach.method, detach.url)?
                .with_body(json!({"networkEndpoints": batch})),
        )?;
    }
    if added.is_empty() {
        request.skip();
    }
    request.body = json!({"networkEndpoints": added});
    send_in_batches(cx, request)
}

/// An endpoint as the official provider spells it in an update, which the API takes too.
fn exchanged(endpoint: &Value) -> Json {
    let mut fields = json!({"ip_address": endpoint.at("ip_address").as_str(), "port": endpoint.at("port").as_int()});
    if !endpoint.at("instance").is_empty() {
        fields.set("instance", endpoint.at("instance").as_str());
    }
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_optional_part_may_be_empty() {
        assert_eq!(
            with_gaps(&["g/{{a}}/{{b}}"], &["a", "b"]),
            ["g/{{a}}/{{b}}", "g//{{b}}", "g/{{a}}/", "g//"]
        );
    }
}
