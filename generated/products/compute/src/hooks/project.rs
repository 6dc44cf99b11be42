/* Copied by tfsmith. Edit overrides/compute/hooks/project.rs instead. */ //! What a project has in Compute Engine: its metadata, and its part in a Shared VPC.

use tfsmith_rest::hook::prelude::*;

use super::links::{action, own_request};
use super::operation::perform;

/// How often a write starts again because someone else wrote first.
const METADATA_ATTEMPTS: u32 = 10;

/// Reads the project's metadata and writes it back edited, unless `edit` gives false.
fn edit_metadata(cx: &Context, edit: impl Fn(&mut Vec<Json>) -> Result<bool>) -> Result<()> {
    let _lock = cx.lock("projects/{{project}}/commoninstancemetadata")?;
    let mut attempts = 0;
    loop {
        attempts += 1;
        let metadata = &cx.send(&own_request(cx, Method::Get)?)?["commonInstanceMetadata"];
        let mut items = metadata.items("items").to_vec();
        if !edit(&mut items)? {
            return Ok(());
        }
        items.sort_by(|one, other| one.text("key").cmp(other.text("key")));
        let fields = [
            ("fingerprint", metadata["fingerprint"].clone()),
            ("items", items.into()),
        ];
        let body = fields
            .into_iter()
            .filter(|(_, value)| !value.is_empty())
            .collect();
        match perform(
            cx,
            &action(cx, "setCommonInstanceMetadata")?.with_body(body),
        ) {
            Err(error) if is_stale(&error) && attempts < METADATA_ATTEMPTS => {}
            outcome => return outcome,
        }
    }
}

/// Either the request or its operation finds that the fingerprint is no longer the current one.
fn is_stale(error: &tfsmith_plugin::Error) -> bool {
    let said = format!("{error:#}");
    ApiError::is(error, 412) || said.contains("fingerprint does not match")
}

/// Reads the list of keys and values as a map.
#[hook]
pub fn read_project_metadata(_site: &Site, json: &Json) -> Result<Value> {
    let items = json.items("items").iter();
    Ok(Value::map(
        items.map(|item| (item.text("key"), item.text("value").into())),
    ))
}

/// Leaves the project with these keys and no others.
#[hook(fields("metadata"))]
pub fn replace_project_metadata(cx: &mut Context) -> Result<()> {
    edit_metadata(cx, |items| {
        let entries = cx.get("metadata").entries().iter();
        *items = Vec::from_iter(
            entries.map(|(key, value)| json!({"key": key, "value": value.as_str()})),
        );
        Ok(true)
    })
}

/// Leaves the project with no keys.
#[hook]
pub fn clear_project_metadata(cx: &mut Context) -> Result<()> {
    edit_metadata(cx, |items| {
        items.clear();
        Ok(true)
    })
}

/// Adds a key or changes its value. A create does not take over a key that is there.
#[hook(fields("key", "value"))]
pub fn put_metadata_item(cx: &mut Context) -> Result<()> {
    let (key, value) = (cx.text("key"), cx.text("value"));
    edit_metadata(cx, |items| {
        match items.iter_mut().find(|item| item.text("key") == key) {
            Some(_) if cx.is_new() => {
                bail!(
                    "the key {key:?} is already present in the project's metadata: import it instead"
                )
            }
            Some(item) if item.text("value") == value => return Ok(false),
            Some(item) => item.set("value", value),
            None => items.push(json!({"key": key, "value": value})),
        }
        Ok(true)
    })
}

/// Removes a key, if it is still there.
#[hook(fields("key"))]
pub fn remove_metadata_item(cx: &mut Context) -> Result<()> {
    edit_metadata(cx, |items| {
        let count = items.len();
        items.retain(|item| item.text("key") != cx.text("key"));
        Ok(items.len() < count)
    })
}

/// For a type that has nothing to learn from that read, which may not show the change yet.
#[hook]
pub fn skip_read_after_write(cx: &mut Context, request: &mut Request) -> Result<()> {
    // A refresh has no configuration.
    if !cx.config("").is_null() {
        request.skip();
    }
    Ok(())
}

/// A decoder that takes the object for gone unless a field holds a filled template.
#[hook]
pub fn gone_unless_equal(
    cx: &mut Context,
    body: &mut Json,
    path: &str,
    template: &str,
) -> Result<()> {
    if body.text(path) != cx.fill(template)? {
        *body = Json::Null;
    }
    Ok(())
}

/// The API answers 400 for a project that is no longer attached.
#[hook]
pub fn detach_service_project(cx: &mut Context) -> Result<()> {
    let is_detached = |error: &ApiError| {
        error.status == 400 && error.body.text("error.errors.0.reason") == "invalidResourceUsage"
    };
    match cx.standard_delete() {
        Err(error) if ApiError::of(&error).is_some_and(is_detached) => Ok(()),
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_stale_fingerprint_is_worth_another_attempt() {
        assert!(is_stale(&ApiError::new(412, "Invalid fingerprint.").into()));
        assert!(is_stale(&anyhow!(
            "the operation failed: Supplied fingerprint does not match"
        )));
        assert!(!is_stale(&ApiError::new(403, "no permission").into()));
    }
}
