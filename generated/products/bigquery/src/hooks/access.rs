/* Copied by tfsmith. Edit overrides/bigquery/hooks/access.rs instead. */ //! The grants on a dataset, which the API stores in its own spelling.

use tfsmith_rest::hook::prelude::*;

/// The attributes, with their API fields, that the API may move an `iam_member` to.
const MEMBER_KINDS: &[(&str, &str)] = &[
    ("user_by_email", "userByEmail"),
    ("group_by_email", "groupByEmail"),
    ("domain", "domain"),
    ("special_group", "specialGroup"),
];
const ADDRESSES: [&str; 2] = ["user_by_email", "group_by_email"];

/// Each basic role, and the predefined one that the API stores under that name.
const BASIC_ROLES: [(&str, &str); 3] = [
    ("OWNER", "roles/bigquery.dataOwner"),
    ("WRITER", "roles/bigquery.dataEditor"),
    ("READER", "roles/bigquery.dataViewer"),
];

fn stored_role(role: &str) -> &str {
    let pair = BASIC_ROLES
        .iter()
        .find(|(_, predefined)| *predefined == role);
    pair.map_or(role, |(basic, _)| basic)
}

pub(super) fn predefined_role(role: &str) -> &str {
    let pair = BASIC_ROLES.iter().find(|(basic, _)| *basic == role);
    pair.map_or(role, |(_, predefined)| predefined)
}

fn without_kind(member: &str) -> &str {
    member.split_once(':').map_or(member, |(_, name)| name)
}

/// A grant is the same under either name of its role, and with its address in any case.
#[hook(fields("access.role", "access.user_by_email", "access.group_by_email"))]
pub fn grant_key(grant: &Value) -> String {
    let mut plain = grant.entries().clone();
    plain.insert(
        "role".into(),
        predefined_role(grant.at("role").as_str()).into(),
    );
    for name in ADDRESSES {
        plain.insert(name.into(), grant.at(name).as_str().to_lowercase().into());
    }
    set::block_text(&Value::Map(plain), &[])
}

/// Sends a role as the API will store it, so that the grant is found again.
#[hook]
pub fn send_role(_site: &Site, role: &Value) -> Result<Json> {
    Ok(stored_role(role.as_str()).into())
}

/// The API answers with the basic name of a role that has one.
#[hook]
pub fn same_role(change: &Change) -> bool {
    !change.new.is_empty() && change.old.as_str() == stored_role(change.new.as_str())
}

/// Sees no change in the case of an address, or in a member that the API moved.
#[hook(fields("api_updated_member", "iam_member", "user_by_email", "group_by_email"))]
pub fn same_grantee(change: &Change) -> bool {
    let same =
        |one: &str, other: &str| !one.is_empty() && one.to_lowercase() == other.to_lowercase();
    if change.prior.at("api_updated_member").as_bool() {
        let wanted = without_kind(change.proposed.at("iam_member").as_str());
        return MEMBER_KINDS
            .iter()
            .any(|(name, _)| same(change.prior.at(name).as_str(), wanted));
    }
    ADDRESSES.contains(&change.path) && same(change.old.as_str(), change.new.as_str())
}

/// The API moves an `iam_member` such as `user:…` to the field for its kind, and state must
/// follow for a read to find the grant.
#[hook(fields("api_updated_member", "iam_member", "role", "domain", "special_group"))]
pub fn follow_moved_member(cx: &mut Context, dataset: &mut Json) -> Result<()> {
    let moved = moved_member(dataset, stored_role(cx.text("role")), cx.text("iam_member"));
    cx.set("api_updated_member", moved.is_some())?;
    if let Some((attribute, name)) = moved {
        cx.set(attribute, name)?;
        cx.set("iam_member", "")?;
    }
    Ok(())
}

fn moved_member(dataset: &Json, role: &str, member: &str) -> Option<(&'static str, String)> {
    let grants = || {
        dataset
            .items("access")
            .iter()
            .filter(|grant| grant.text("role") == role)
    };
    if member.is_empty() || grants().any(|grant| grant.text("iamMember") == member) {
        return None;
    }
    grants().find_map(|grant| {
        MEMBER_KINDS.iter().find_map(|(attribute, field)| {
            let name = grant[field].as_str()?;
            name.eq_ignore_ascii_case(without_kind(member))
                .then(|| (*attribute, name.to_owned()))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grant_is_the_same_in_the_apis_spelling() {
        let key = |role: &str, user: &str| {
            grant_key(&from_json(&json!({"role": role, "user_by_email": user})))
        };
        assert_eq!(
            key("roles/bigquery.dataOwner", "A@x.com"),
            key("OWNER", "a@x.com")
        );
        assert_eq!(
            key("READER", "A@x.com"),
            "group_by_email:;role:roles/bigquery.dataViewer;user_by_email:a@x.com;"
        );
    }

    #[test]
    fn a_moved_member_is_found_under_its_role() {
        let dataset = json!({"access": [
            {"role": "READER", "groupByEmail": "g@x.com"},
            {"role": "READER", "iamMember": "allUsers"},
        ]});
        let moved = Some(("group_by_email", "g@x.com".to_owned()));
        assert_eq!(moved_member(&dataset, "READER", "group:g@x.com"), moved);
        assert_eq!(moved_member(&dataset, "OWNER", "group:g@x.com"), None);
        assert_eq!(moved_member(&dataset, "READER", "allUsers"), None);
    }

    #[test]
    fn a_moved_member_is_compared_with_the_configured_one() {
        let hides = |is_moved: bool, proposed: Json| {
            let prior = json!({"api_updated_member": is_moved, "user_by_email": "a@x.com"});
            same_grantee(&Change::at(
                "user_by_email",
                &from_json(&prior),
                &from_json(&proposed),
            ))
        };
        assert!(hides(true, json!({"iam_member": "user:A@x.com"})));
        assert!(!hides(true, json!({"iam_member": "user:b@x.com"})));
        assert!(!hides(true, json!({"user_by_email": "A@x.com"})));
        assert!(hides(false, json!({"user_by_email": "A@x.com"})));
    }
}
