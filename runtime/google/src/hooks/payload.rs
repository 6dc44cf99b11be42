//! Versions of a secret or a parameter, whose data travels in base64.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::{read_base64, send_base64};

const IS_ENCODED: &str = "is_secret_data_base64";

/// Reads an object's `data` as the text of one attribute.
#[hook]
pub fn read_payload(site: &Site, json: &Json, field: Field) -> Result<Value> {
    Ok(Value::map([(field, read_base64(site, json.at("data"))?)]))
}

/// Sends a secret in base64, unless the user has encoded it.
#[hook(fields("is_secret_data_base64"))]
pub fn send_secret_data(site: &Site, value: &Value) -> Result<Json> {
    match site.context().get(IS_ENCODED).as_bool() {
        true => Ok(json!(value.as_str())),
        false => send_base64(site, value),
    }
}

/// Reads a version's secret with a request of its own, which only an enabled version answers.
#[hook(fields("secret_data", "is_secret_data_base64", "name"))]
pub fn read_secret_data(site: &Site, _json: &Json) -> Result<Value> {
    let cx = site.context();
    let mut secret = cx.get("secret_data").clone();
    if site.enclosing_json().text("state") == "ENABLED" {
        let accessed = call_version(cx, Method::Get, "{{name}}:access")?;
        secret = match accessed.at("payload.data") {
            Json::Null => secret,
            data if cx.get(IS_ENCODED).as_bool() => data.text("").into(),
            data => read_base64(site, data)?,
        };
    }
    Ok(Value::map([("secret_data", secret)]))
}

/// Enables or disables a version, as `enabled` says.
#[hook(fields("enabled", "name"))]
pub fn switch_version(cx: &mut Context) -> Result<()> {
    let url = if cx.get("enabled").as_bool() {
        "{{name}}:enable"
    } else {
        "{{name}}:disable"
    };
    call_version(cx, Method::Post, url).map(drop)
}

fn call_version(cx: &Context, method: Method, url: &str) -> Result<Json> {
    let mut request = cx.request(method, url)?;
    super::billing::bill_owner(cx, &mut request)?;
    cx.send(&request)
}

/// The same, for a version that was just added.
#[hook(fields("enabled", "name"))]
pub fn switch_new_version(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    switch_version(cx)
}

/// With the deletion policy `DISABLE`, a destroy keeps the version's data.
#[hook(fields("deletion_policy", "name"))]
pub fn disable_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "DISABLE" {
        request.url = cx.url("{{name}}:disable")?;
    }
    Ok(())
}
