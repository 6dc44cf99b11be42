//! Data sources that read one version of a secret or a parameter.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

use crate::links::{last_segment, relative_path};

/// Where `field` is a path of this form, spreads it over the attributes that the form names.
/// One that is set to something else is an error, as is one that nothing gives a value.
#[hook]
pub fn take_path_apart(cx: &mut Context, field: Field, form: &str) -> Result<()> {
    let text = cx.text(field).to_owned();
    let parts = relative_path(&text).and_then(|path| match_form(form, path));
    for (name, value) in parts.into_iter().flatten() {
        let own = cx.text(name);
        ensure!(
            name == field || own.is_empty() || own == value,
            "{field} is in the {name} {value}, and `{name}` is {own}"
        );
        cx.set(name, value)?;
    }
    for (name, _) in match_form(form, form).into_iter().flatten() {
        ensure!(
            !cx.placeholder(name)?.is_empty(),
            "set `{name}`, or give {field} as a whole path"
        );
    }
    Ok(())
}

/// Asks for the latest version where none is named.
#[hook(fields("version"))]
pub fn latest_by_default(cx: &mut Context) -> Result<()> {
    match cx.text("version") {
        "" => cx.set("version", "latest"),
        _ => Ok(()),
    }
}

/// Puts the version's number in the place of its alias.
#[hook(fields("version", "name"))]
pub fn note_version(cx: &mut Context) -> Result<()> {
    cx.set("version", last_segment(cx.text("name")).to_owned())
}

/// Reads a secret's data, which has a request of its own.
#[hook(fields("secret_data", "is_secret_data_base64"))]
pub fn access_version(cx: &mut Context) -> Result<()> {
    let version = cx.resource()?.read.context("the version has no URL")?.url;
    let accessed = cx.call(Method::Get, &format!("{version}:access"), Json::Null)?;
    cx.set("secret_data", data_of(cx, &accessed["payload"])?)
}

/// The same, unless the user has asked for the version's other facts alone.
#[hook(fields("fetch_secret_data"))]
pub fn access_unless_declined(cx: &mut Context) -> Result<()> {
    match cx.get("fetch_secret_data").as_bool() {
        true => access_version(cx),
        false => Ok(()),
    }
}

/// Reads a payload as its text.
#[hook]
pub fn read_accessed_data(site: &Site, json: &Json) -> Result<Value> {
    data_of(site.context(), json).map(Value::from)
}

/// A disabled version comes without its data, which must not pass for empty.
#[hook(fields("disabled", "name"))]
pub fn refuse_disabled_version(cx: &mut Context) -> Result<()> {
    ensure!(
        !cx.get("disabled").as_bool(),
        "{} is disabled",
        cx.text("name")
    );
    cx.set("disabled", false)
}

fn data_of(cx: &Context, payload: &Json) -> Result<String> {
    let encoded = payload.text("data");
    if cx.get("").field("is_secret_data_base64").as_bool() {
        return Ok(encoded.to_owned());
    }
    let bytes = BASE64_STANDARD
        .decode(encoded)
        .context("the API's data is not base64")?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
