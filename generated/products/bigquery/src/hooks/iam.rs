/* Copied by tfsmith. Edit overrides/bigquery/hooks/iam.rs instead. */ //! A dataset's `access` as an IAM policy.

use tfsmith_rest::hook::prelude::*;

use super::access::predefined_role;

/// Where a policy carries the entries that name no principal, such as authorized views, from a read to its write.
const OTHER_ENTRIES: &str = "otherEntries";

const SPECIAL_GROUPS: [&str; 4] = [
    "allAuthenticatedUsers",
    "projectOwners",
    "projectReaders",
    "projectWriters",
];

/// Each kind of principal, and the key that an entry has for it.
const KINDS: [(&str, &str); 5] = [
    ("group", "groupByEmail"),
    ("domain", "domain"),
    ("iamMember", "iamMember"),
    ("user", "userByEmail"),
    ("serviceAccount", "userByEmail"),
];

#[hook]
pub fn policy_from_access(_cx: &mut Context, dataset: &mut Json) -> Result<()> {
    *dataset = policy(dataset.items("access"));
    Ok(())
}

#[hook]
pub fn access_from_policy(_cx: &mut Context, policy: &mut Json) -> Result<()> {
    *policy = json!({"access": access(policy)?});
    Ok(())
}

fn policy(access: &[Json]) -> Json {
    let (mut bindings, mut others) = (Vec::<Json>::new(), Vec::new());
    for entry in access {
        let role = predefined_role(entry.text("role"));
        let Some(member) = principal(entry).filter(|_| !role.is_empty()) else {
            others.push(entry);
            continue;
        };
        let condition = entry.at("condition");
        let is_same = |own: &&mut Json| own["role"] == role && own["condition"] == *condition;
        let binding = bindings.iter_mut().find(is_same);
        match binding.and_then(|own| own["members"].as_array_mut()) {
            Some(members) => members.push(member.into()),
            None => {
                bindings.push(json!({"role": role, "condition": condition, "members": [member]}))
            }
        }
    }
    json!({"bindings": bindings, OTHER_ENTRIES: others})
}

fn principal(entry: &Json) -> Option<String> {
    if let Some(group) = entry.at("specialGroup").as_str() {
        return Some(group.to_owned());
    }
    let mut kinds = KINDS.iter();
    let (kind, name) = kinds.find_map(|(kind, key)| Some((*kind, entry.at(key).as_str()?)))?;
    Some(match kind {
        "user" if name.starts_with("deleted:") => name.to_owned(),
        "user" if name.contains("gserviceaccount") => format!("serviceAccount:{name}"),
        _ => format!("{kind}:{name}"),
    })
}

fn access(policy: &Json) -> Result<Vec<Json>> {
    ensure!(
        policy.items("auditConfigs").is_empty(),
        "the policy of a dataset can have no audit configs"
    );
    let mut access = Vec::new();
    for binding in policy.items("bindings") {
        let role = binding.text("role");
        let predefined = predefined_role(role);
        ensure!(role == predefined, "write the role {role} as {predefined}");
        let members = binding.items("members").iter().filter_map(Json::as_str);
        // The API reports these, and refuses them in a write.
        for member in members.filter(|member| !member.starts_with("iamMember:deleted:")) {
            let (key, name) = grantee(member)?;
            let mut entry = json!({"role": role, key: name});
            if let Some(condition) = binding.get("condition") {
                entry.set("condition", condition.clone());
            }
            access.push(entry);
        }
    }
    access.extend_from_slice(policy.items(OTHER_ENTRIES));
    Ok(access)
}

/// The key and the value with which an entry names a principal.
fn grantee(member: &str) -> Result<(&'static str, &str)> {
    let found = match member.split_once(':') {
        None => SPECIAL_GROUPS
            .contains(&member)
            .then_some(("specialGroup", member)),
        Some(("deleted", _)) => Some(("userByEmail", member)),
        Some((kind, name)) => (KINDS.iter().find(|own| own.0 == kind)).map(|own| (own.1, name)),
    };
    found.with_context(|| format!("a dataset takes {member:?} only as \"iamMember:{member}\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(entries: &Json) -> Result<Json> {
        let mut policy = policy(entries.items(""));
        for binding in policy["bindings"].as_array_mut().into_iter().flatten() {
            binding.remove("condition");
        }
        Ok(access(&policy)?.into())
    }

    #[test]
    fn entries_of_one_role_and_condition_make_one_binding() {
        let condition = json!({"expression": "true"});
        let policy = policy(&[
            json!({"role": "READER", "userByEmail": "ci@p.iam.gserviceaccount.com"}),
            json!({"role": "READER", "groupByEmail": "a@example.com", "condition": condition}),
            json!({"role": "roles/bigquery.dataViewer", "specialGroup": "projectReaders"}),
        ]);
        assert_eq!(
            policy["bindings"][0]["members"],
            json!([
                "serviceAccount:ci@p.iam.gserviceaccount.com",
                "projectReaders"
            ])
        );
        assert_eq!(policy["bindings"][1]["condition"], condition);
    }

    #[test]
    fn views_and_routines_survive_and_deleted_members_do_not() -> Result<()> {
        let user = json!({"role": "roles/viewer", "userByEmail": "a@example.com"});
        let view = json!({"view": {"tableId": "t"}});
        let routine = json!({"role": "roles/viewer", "routine": {"routineId": "r"}});
        let deleted = json!({"role": "READER", "iamMember": "deleted:user:b@example.com?uid=1"});
        assert_eq!(
            rewritten(&json!([view, deleted, user, routine]))?,
            json!([user, view, routine])
        );
        Ok(())
    }

    #[test]
    fn a_basic_role_and_a_principal_with_no_key_are_refused() {
        for (role, member) in [
            ("OWNER", "user:a@example.com"),
            ("roles/viewer", "allUsers"),
        ] {
            let policy = json!({"bindings": [{"role": role, "members": [member]}]});
            assert!(access(&policy).is_err(), "{role} {member}");
        }
    }
}
