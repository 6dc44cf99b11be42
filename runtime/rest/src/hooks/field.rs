//! Conversions of one field: first those that send it, then those that read it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::hook::prelude::*;

/// Sends a filled template in place of the value.
#[hook]
pub fn send_template(site: &Site, _value: &Value, template: &str) -> Result<Json> {
    site.fill(template).map(Json::String)
}

/// Sends the resource's id in place of the value, for an API that wants the full name.
#[hook]
pub fn send_id(site: &Site, _value: &Value) -> Result<Json> {
    site.fill(site.context().resource()?.id).map(Json::String)
}

/// Sends a value, or each of a list, that has no slash after a filled prefix, and any other as it is.
#[hook]
pub fn send_qualified(site: &Site, value: &Value, prefix: &str) -> Result<Json> {
    match value {
        Value::List(items) => items
            .iter()
            .map(|item| send_qualified(site, item, prefix))
            .collect(),
        Value::String(name) if !name.is_empty() && !name.contains('/') => {
            Ok(json!(site.fill(prefix)? + name))
        }
        other => Ok(crate::to_json(other)),
    }
}

/// Sends text that holds JSON as that JSON.
#[hook]
pub fn send_json_text(site: &Site, value: &Value) -> Result<Json> {
    match value.as_str() {
        "" => Ok(Json::Null),
        text => serde_json::from_str(text).with_context(|| format!("{} is not JSON", site.path())),
    }
}

/// Sends text in base64.
#[hook]
pub fn send_base64(_site: &Site, value: &Value) -> Result<Json> {
    Ok(json!(BASE64_STANDARD.encode(value.as_str())))
}

/// Sends true as `{}`, and false as null.
#[hook]
pub fn send_presence(_site: &Site, value: &Value) -> Result<Json> {
    Ok(if value.as_bool() {
        json!({})
    } else {
        Json::Null
    })
}

/// Reads any JSON as text.
#[hook]
pub fn read_json_text(_site: &Site, json: &Json) -> Result<Value> {
    Ok(if json.is_null() {
        Value::Null
    } else {
        crate::json_text(json).into()
    })
}

/// Reads base64 as the text that it holds.
#[hook]
pub fn read_base64(site: &Site, json: &Json) -> Result<Value> {
    let Some(encoded) = json.as_str() else {
        return Ok(Value::Null);
    };
    let bytes = BASE64_STANDARD
        .decode(encoded)
        .with_context(|| format!("{} is not base64", site.path()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned().into())
}

/// Reads whether the field is there.
#[hook]
pub fn read_presence(_site: &Site, json: &Json) -> Result<Value> {
    Ok((!json.is_null()).into())
}

/// Reads whether the field holds this text.
#[hook]
pub fn read_equals(_site: &Site, json: &Json, text: &str) -> Result<Value> {
    Ok((json == text).into())
}

/// Reads an absent or empty field as the attribute's default.
#[hook]
pub fn default_if_empty(site: &Site, json: &Json) -> Result<Value> {
    match site.scope.attributes.get(site.name())?.default {
        Some(default) if json.is_empty() => Ok(default.into()),
        _ => site.flatten(json),
    }
}

/// Reads an absent field as this text.
#[hook]
pub fn read_or(site: &Site, json: &Json, absent: &str) -> Result<Value> {
    if json.is_null() {
        Ok(absent.into())
    } else {
        site.flatten(json)
    }
}

/// Keeps the value in state while the API returns none, as it may for a secret.
#[hook]
pub fn keep_if_empty(site: &Site, json: &Json) -> Result<Value> {
    if json.is_empty() {
        Ok(site.current().clone())
    } else {
        site.flatten(json)
    }
}

/// Keeps the value in state, whatever the API returns.
#[hook]
pub fn keep_state(site: &Site, _json: &Json) -> Result<Value> {
    Ok(site.current().clone())
}

/// Reads a filled template in place of the field.
#[hook]
pub fn read_template(site: &Site, _json: &Json, template: &str) -> Result<Value> {
    site.fill(template).map(Value::String)
}

/// Sends nothing, for a field that a request of its own sets.
#[hook]
pub fn send_nothing(_site: &Site, _value: &Value) -> Result<Json> {
    Ok(Json::Null)
}
