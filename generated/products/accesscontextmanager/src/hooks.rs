/* Copied by tfsmith. Edit overrides/accesscontextmanager/hooks.rs instead. */ //! Access policies, and the resources that each manage one part of a policy.

use tfsmith_google::hooks::{PAGING, principal_hash};
use tfsmith_rest::hook::prelude::*;

/// The `accessPolicies/…` that a name starts with.
fn policy_of(name: &str) -> Result<String> {
    let parts = tfsmith_rest::match_form("accessPolicies/{{policy}}/{{%rest}}", name)
        .with_context(|| format!("{name:?} does not start with accessPolicies/{{policy}}/"))?;
    Ok(format!("accessPolicies/{}", parts[0].1))
}

/// Reads the policy that has the configured parent and scopes. That there is none is no error.
#[hook(fields("parent", "scopes"))]
pub fn pick_policy(cx: &mut Context) -> Result<()> {
    let request = cx.request(Method::Get, "accessPolicies?parent={{parent}}")?;
    let scopes = Vec::from_iter(cx.get("scopes").items().iter().map(to_json));
    let policies = Result::<Vec<_>>::from_iter(cx.items(request, PAGING, "accessPolicies"))?;
    let is_it =
        |own: &&Json| own.text("parent") == cx.text("parent") && own.items("scopes") == scopes;
    match policies.iter().find(is_it) {
        Some(policy) => cx.flatten_body(policy),
        None => Ok(()),
    }
}

/// Records the policy that `field` lies in, as the resource's lock is named after it.
#[hook(fields("access_policy_id"))]
pub fn note_policy(cx: &mut Context, _body: &mut Json, field: Field) -> Result<()> {
    cx.set("access_policy_id", policy_of(cx.text(field))?)
}

/// The API never returns the parent, so it is taken from the name.
#[hook(fields("name", "parent"))]
pub fn import_policy_child(cx: &mut Context) -> Result<()> {
    cx.match_import(&["{{%name}}"])?;
    cx.set("parent", policy_of(cx.text("name"))?)?;
    cx.refresh_id()
}

/// Imports all of a policy's levels or perimeters.
#[hook(fields("parent"))]
pub fn import_policy_collection(cx: &mut Context) -> Result<()> {
    if cx.id().is_empty() {
        cx.match_import(&[])?;
    } else {
        cx.set("parent", policy_of(cx.id())?)?;
    }
    cx.refresh_id()
}

/// A rule has no name, so its id is that of its perimeter.
#[hook(fields("perimeter", "access_policy_id"))]
pub fn import_perimeter_rule(cx: &mut Context) -> Result<()> {
    cx.match_import(&["{{%perimeter}}"])?;
    cx.set("access_policy_id", policy_of(cx.text("perimeter"))?)?;
    cx.refresh_id()
}

/// Both halves of the id hold slashes, but the perimeter's always has four parts.
#[hook(fields("resource", "access_policy_id"))]
pub fn import_perimeter_resource(cx: &mut Context, perimeter: Field) -> Result<()> {
    let id = cx.id().to_owned();
    cx.match_import(&[
        "accessPolicies/{{_policy}}/servicePerimeters/{{_perimeter}}/{{%resource}}",
    ])?;
    if let Some(name) = id.strip_suffix(&format!("/{}", cx.text("resource"))) {
        cx.set(perimeter, name)?;
    }
    cx.set("access_policy_id", policy_of(cx.text(perimeter))?)?;
    cx.refresh_id()
}

/// A whole collection is deleted by replacing it with an empty one.
#[hook(fields("parent"))]
pub fn replace_all_with_none(cx: &mut Context, collection: &str) -> Result<()> {
    let _lock = cx.lock_resource()?;
    let url = format!("{{{{parent}}}}/{collection}:replaceAll");
    let operation = cx.call(Method::Post, &url, json!({collection: []}))?;
    cx.wait(&operation).map(drop)
}

/// Has the API refuse the write if the perimeter changed since its list was read.
#[hook(fields("etag"))]
pub fn send_etag(cx: &mut Context, request: &mut Request) -> Result<()> {
    // Not every definition has the list in the mask, and the etag alone would change nothing.
    if let Some(nested) = cx.resource()?.nested {
        request.add_mask(&nested.keys.join("."));
    }
    if !cx.text("etag").is_empty() {
        request.body.set("etag", cx.text("etag"));
        request.add_mask("etag");
    }
    Ok(())
}

/// The API accepts a perimeter's `spec` only beside this flag.
#[hook]
pub fn use_dry_run_spec(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.set("use_explicit_dry_run_spec", true);
    Ok(())
}

/// The API leaves out an identity type that is unspecified.
#[hook]
pub fn unspecified_identity_type(change: &Change) -> bool {
    change.old.is_empty() && change.new.as_str() == "IDENTITY_TYPE_UNSPECIFIED"
}

fn sorted(list: &Value, spelling: fn(&Value) -> String) -> Vec<String> {
    let mut items: Vec<_> = list.items().iter().map(spelling).collect();
    items.sort();
    items
}

/// A rule keeps a list that its configuration leaves out, and an unknown list counts as empty.
fn same_items(change: &Change, field: Field, spelling: fn(&Value) -> String) -> bool {
    let (old, new) = (change.prior.at(field), change.proposed_or_prior(field));
    if new.is_known() {
        sorted(old, spelling) == sorted(new, spelling)
    } else {
        old.is_empty() && !change.prior.is_null()
    }
}

/// The API does not keep the order of a rule's resources.
#[hook(sees_unknown)]
pub fn same_resources(change: &Change, field: Field) -> bool {
    same_items(change, field, Value::to_text)
}

/// The API keeps neither the order of identities nor the case of their addresses.
#[hook(sees_unknown)]
pub fn same_identities(change: &Change, field: Field) -> bool {
    same_items(change, field, principal_hash)
}

/// Reads identities in IAM's spelling, and in the order of state if they are the same ones.
#[hook]
pub fn read_identities(site: &Site, json: &Json) -> Result<Value> {
    let read = site.flatten(json)?;
    let is_same = sorted(&read, principal_hash) == sorted(site.current(), principal_hash);
    let ordered = if is_same { site.current() } else { &read };
    Ok(Value::List(
        ordered
            .items()
            .iter()
            .map(|item| principal_hash(item).into())
            .collect(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_its_policy_or_an_error() {
        assert_eq!(
            policy_of("accessPolicies/7/accessLevels/a").unwrap(),
            "accessPolicies/7"
        );
        assert!(policy_of("level").is_err());
    }

    fn list(items: Json) -> Value {
        from_json(&items)
    }

    fn hides(hook: fn(&Change, Field) -> bool, old: Value, new: Value) -> bool {
        let [prior, proposed] = [old, new].map(|items| Value::map([("items", items)]));
        hook(&Change::at("items.0", &prior, &proposed), "items")
    }

    #[test]
    fn only_identities_may_differ_in_case() {
        let both = |hook, new| hides(hook, list(json!(["user:a@x", "user:b@x"])), list(new));
        assert!(both(same_resources, json!(["user:b@x", "user:a@x"])));
        assert!(both(same_identities, json!(["user:B@x", "user:a@x"])));
        assert!(!both(same_resources, json!(["user:B@x", "user:a@x"])));
    }

    #[test]
    fn a_list_is_cleared_by_an_empty_one_and_not_by_leaving_it_out() {
        assert!(hides(same_resources, list(json!(["a"])), Value::Null));
        assert!(!hides(same_resources, list(json!(["a"])), list(json!([]))));
    }

    #[test]
    fn an_unknown_list_is_hidden_only_from_a_rule_that_exists_without_one() {
        assert!(hides(same_identities, Value::Null, Value::Unknown));
        assert!(hides(
            same_identities,
            Value::Null,
            vec![Value::Unknown].into()
        ));
        assert!(!hides(same_identities, list(json!(["a"])), Value::Unknown));
        let new = Value::map([("items", Value::Unknown)]);
        assert!(!same_identities(
            &Change::at("items", &Value::Null, &new),
            "items"
        ));
    }
}
