/* Copied by tfsmith. Edit overrides/compute/hooks/common.rs instead. */ //! What several kinds of object share: labels, fingerprints, pages and lists.

use tfsmith_google::hooks::PAGING;
use tfsmith_rest::hook::prelude::*;

use super::links::{action, own_request};
use super::operation::perform;

/// A create ignores labels, so they follow in a request that needs the new object's fingerprint.
/// If that fails, state shows the object as it is.
#[hook(fields("labels", "terraform_labels", "effective_labels"))]
pub fn set_labels_after_create(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if cx.get("effective_labels").is_empty() {
        return Ok(());
    }
    let wanted =
        ["labels", "terraform_labels", "effective_labels"].map(|name| (name, cx.get(name).clone()));
    let labels = cx.expand("effective_labels")?;
    let object = cx.fetch()?.context("a read does not find the new object")?;
    cx.flatten_body(&object)?;
    let body = json!({"labels": labels, "labelFingerprint": object.text("labelFingerprint")});
    perform(cx, &action(cx, "setLabels")?.with_body(body))?;
    (wanted.into_iter()).try_for_each(|(name, value)| cx.set(name, value))
}

/// Sends the fingerprint that the object has now.
#[hook]
pub fn send_current_fingerprint(cx: &mut Context, request: &mut Request) -> Result<()> {
    let object = cx.send(&own_request(cx, Method::Get)?)?;
    if let Some(fingerprint) = object.get("fingerprint") {
        request.body.set("fingerprint", fingerprint.clone());
    }
    Ok(())
}

/// Puts the body in a list under `key`, for a method that takes several objects.
#[hook]
pub fn wrap_in_list(_cx: &mut Context, body: &mut Json, key: &str) -> Result<()> {
    *body = json!({key: [body.take()]});
    Ok(())
}

/// Gives the request the body of a create, for a method that removes what that one added.
#[hook]
pub fn send_create_body(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = cx.encode(cx.expand_body()?)?;
    Ok(())
}

/// Sends an absent field as null, which is how a patch clears it.
#[hook]
pub fn null_if_absent(_cx: &mut Context, body: &mut Json, parent: &str, key: &str) -> Result<()> {
    if let Some(Json::Object(fields)) = body.at_mut(parent) {
        fields.entry(key).or_insert(Json::Null);
    }
    Ok(())
}

/// The items under `key` in `page`, which is the reply to `request`, and in every later page.
pub(super) fn gather(cx: &Context, request: Request, page: Json, key: &str) -> Result<Vec<Json>> {
    cx.items(request, PAGING, key).after(page)?.collect()
}

/// The items under `key` in every page.
pub(super) fn list(cx: &Context, request: Request, key: &str) -> Result<Vec<Json>> {
    cx.items(request, PAGING, key).collect()
}

/// Whether this version of the API has the attribute.
pub(super) fn has_attribute(cx: &Context, name: &str) -> bool {
    cx.data()
        .schema()
        .attributes
        .iter()
        .any(|attribute| attribute.name == name)
}

pub(super) fn is_beta(cx: &Context) -> bool {
    cx.service().base_url.contains("beta")
}

/// Whether a planned value is surely unset, which an unknown one is not.
pub(super) fn is_unset(value: &Value) -> bool {
    value.is_known() && value.is_empty()
}

/// A value without its empty parts, so that null and zero compare as one.
pub(super) fn essence(value: &Value) -> Value {
    match value {
        Value::List(items) => Value::List(items.iter().map(essence).collect()),
        Value::Map(entries) => {
            let set = entries.iter().filter(|(_, entry)| !is_unset(entry));
            Value::map(set.map(|(name, entry)| (name, essence(entry))))
        }
        _ => value.clone(),
    }
}

/// The items of one list that another lacks.
pub(super) fn missing_from<'a>(list: &'a Value, other: &Value) -> Vec<&'a Value> {
    let key = |item: &Value| format!("{:?}", essence(item));
    let present: std::collections::HashSet<_> = other.items().iter().map(key).collect();
    list.items()
        .iter()
        .filter(|item| !present.contains(&key(item)))
        .collect()
}

/// A list's texts in sorted order, for a set's key.
pub(super) fn sorted(list: &Value, normalize: fn(&str) -> &str) -> Vec<&str> {
    let mut texts: Vec<_> = list
        .items()
        .iter()
        .map(|item| normalize(item.as_str()))
        .collect();
    texts.sort_unstable();
    texts
}

/// Sees no change where the API answers `old` to a configuration that says `new`.
#[hook]
pub fn answered_as(change: &Change, new: &str, old: &str) -> bool {
    change.old.as_str() == old && change.new.as_str() == new
}

/// For an attribute whose value is never used.
#[hook(sees_unknown)]
pub fn never_differs(_change: &Change) -> bool {
    true
}

/// For an attribute that is never read, and so is empty after an import or an upgrade.
#[hook(sees_unknown)]
pub fn keep_when_never_stored(change: &Change) -> bool {
    !change.prior.is_null() && change.old.is_empty()
}

/// The one-letter names in the order in which a set with this key for each holds them.
#[cfg(test)]
pub(super) fn in_set_order(names: &str, key: impl Fn(char) -> String) -> String {
    let mut names: Vec<_> = names.chars().collect();
    names.sort_by_key(|name| set::code(&key(*name)).to_string());
    names.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn null_and_zero_make_no_other_item() {
        let old = Value::from(json!([{"name": "a", "port": 0}, {"name": "b"}]));
        let new = Value::from(json!([{"name": "a", "port": null}]));
        assert_eq!(missing_from(&old, &new), [old.at("1")]);
        assert!(missing_from(&new, &old).is_empty());
    }
}
