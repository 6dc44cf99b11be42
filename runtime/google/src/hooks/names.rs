//! Resource names such as `projects/p/shelves/top`, and the rules for their last part.

use tfsmith_rest::hook::prelude::*;

use crate::links::last_segment;

/// Sees no change where the API answers with a project's number and the user wrote its id.
#[hook]
pub fn project_number_diff_suppress(change: &Change) -> bool {
    same_but_for_project_number(&change.old.to_text(), &change.new.to_text())
}

fn same_but_for_project_number(old: &str, new: &str) -> bool {
    let (old, new): (Vec<_>, Vec<_>) = (old.split('/').collect(), new.split('/').collect());
    let is_project_number = |index: usize| {
        index > 0
            && old[index - 1].ends_with("projects")
            && old[index].parse::<u64>().is_ok()
            && !new[index].is_empty()
    };
    old.len() == new.len()
        && (0..old.len()).all(|index| old[index] == new[index] || is_project_number(index))
}

/// Reads the last part of the resource's `name`, for an id that the API has no field for.
#[hook(fields("name"))]
pub fn id_from_name(site: &Site, _json: &Json) -> Result<Value> {
    let answered = site.enclosing_json().text("name");
    let name = if answered.is_empty() {
        site.context().text("name")
    } else {
        answered
    };
    Ok(last_segment(name).into())
}

/// Takes the `name` and the id from the reply to a create.
#[hook(fields("name"))]
pub fn set_computed_name(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let name = ["name", "response.name"]
        .into_iter()
        .map(|path| reply.text(path))
        .find(|name| !name.is_empty());
    let name = name
        .context("the API's reply has no name, so the object may exist without being in state")?;
    cx.set("name", name)?;
    cx.set_id(name);
    Ok(())
}

/// A decoder that keeps the full name as `self_link`, and the user's short one as `name`.
#[hook(fields("name", "self_link"))]
pub fn long_name_to_self_link(cx: &mut Context, body: &mut Json) -> Result<()> {
    cx.set("self_link", body.text("name"))?;
    body.set("name", cx.text("name"));
    Ok(())
}

/// Plans the provider's default for the attribute `name`, in a resource that has one.
#[hook]
pub fn plan_default_if_present(client: &Client, plan: &mut Plan, name: &str) -> Result<()> {
    match plan.schema().attributes.iter().find(|own| own.name == name) {
        Some(attribute) => tfsmith_rest::hooks::plan_platform_default(client, plan, attribute.name),
        None => Ok(()),
    }
}

/// Identifies a set's member by the last part of its name.
#[hook]
pub fn self_link_name_hash(value: &Value) -> String {
    last_segment(value.as_str()).to_owned()
}

/// Refuses a name that is not an RFC 1035 label of `min` to `max` characters.
#[hook]
pub fn validate_rfc1035_name(value: &Value, min: usize, max: usize) -> Result<()> {
    let name = value.as_str();
    let is_label = name.starts_with(|first: char| first.is_ascii_lowercase())
        && !name.ends_with('-')
        && name
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
    ensure!(
        is_label && (min..=max).contains(&name.len()),
        "{name:?} must be {min} to {max} lowercase letters, digits and hyphens, start with a letter and not end with a hyphen"
    );
    Ok(())
}

/// Refuses what is neither a project's id, which may follow a domain, nor its number.
#[hook]
pub fn validate_project_id(value: &Value) -> Result<()> {
    const DOMAIN: &str = r"([-a-z0-9]{1,63}\.)*([a-z]([-a-z0-9]{0,61}[a-z0-9])?):";
    let pattern = format!("^({DOMAIN})?[a-z0-9]([-a-z0-9]{{0,61}}[a-z0-9])?$");
    ensure!(
        tfsmith_rest::hooks::matches_regex(value, &pattern).is_ok(),
        "{:?} is no project id, which has lower-case letters, digits and inner dashes",
        value.as_str()
    );
    Ok(())
}

/// An id has this pattern, and not the prefix that Google keeps for itself.
#[hook]
pub fn unreserved_id(value: &Value, pattern: &str) -> Result<()> {
    ensure!(
        !value.as_str().starts_with("gcp-"),
        "the prefix \"gcp-\" is reserved"
    );
    tfsmith_rest::hooks::matches_regex(value, pattern)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_stored_number_stands_for_any_project() {
        assert!(same_but_for_project_number(
            "projects/42/keys/k",
            "projects/mine/keys/k"
        ));
        assert!(!same_but_for_project_number(
            "projects/42/keys/k",
            "projects/mine/keys/other"
        ));
        assert!(!same_but_for_project_number(
            "projects/theirs/keys/k",
            "projects/mine/keys/k"
        ));
        assert!(!same_but_for_project_number("folders/42", "folders/43"));
        assert!(!same_but_for_project_number("projects/42", ""));
    }

    #[test]
    fn a_label_has_limits_on_its_letters_and_its_length() {
        let passes = |name: &str| validate_rfc1035_name(&name.into(), 2, 4).is_ok();
        assert_eq!(["a1", "a-b2"].map(passes), [true; 2]);
        assert_eq!(["a", "abcde", "1a", "a-", "aB", ""].map(passes), [false; 6]);
    }
}
