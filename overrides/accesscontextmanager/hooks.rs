//! Access policies, and the resources that each manage one part of a policy.

use tfsmith_google::hooks::principal_hash;
use tfsmith_rest::hook::prelude::*;

/// The `accessPolicies/…` that a name starts with.
fn policy_of(name: &str) -> Result<String> {
    let parts = tfsmith_rest::match_form("accessPolicies/{{policy}}/{{%rest}}", name)
        .with_context(|| format!("{name:?} does not start with accessPolicies/{{policy}}/"))?;
    Ok(format!("accessPolicies/{}", parts[0].1))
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

fn sorted_principals(list: &Value) -> Vec<String> {
    let mut principals: Vec<_> = list.items().iter().map(principal_hash).collect();
    principals.sort();
    principals
}

/// The API keeps neither the order of identities nor the case of their addresses.
#[hook]
pub fn same_identities(change: &Change, field: Field) -> bool {
    let proposed = change.proposed.at(field);
    proposed.is_known() && sorted_principals(proposed) == sorted_principals(change.prior.at(field))
}

/// Reads identities in IAM's spelling, and in the order of state if they are the same ones.
#[hook]
pub fn read_identities(site: &Site, json: &Json) -> Result<Value> {
    let read = site.flatten(json)?;
    let is_same = sorted_principals(&read) == sorted_principals(site.current());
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
}
