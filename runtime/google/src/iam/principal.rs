//! The names of those who can hold a role, such as `user:jane@example.com`.

use tfsmith_plugin::{Result, ensure};

/// The principals that have no `kind:` before them.
const SPECIAL: [&str; 5] = [
    "allUsers",
    "allAuthenticatedUsers",
    "projectOwners",
    "projectReaders",
    "projectWriters",
];

/// The spelling that IAM stores: addresses in lower case, and federated identities as they are.
pub(crate) fn canonical(principal: &str) -> String {
    match principal.split_once(':') {
        None | Some(("principal" | "principalSet" | "principalHierarchy", _)) => {
            principal.to_owned()
        }
        Some((wrapper @ ("deleted" | "iamMember"), inner)) => {
            format!("{wrapper}:{}", canonical(inner))
        }
        Some((_, name)) if SPECIAL.contains(&name) => principal.to_owned(),
        Some((kind, name)) => format!("{kind}:{}", name.to_lowercase()),
    }
}

/// Refuses a principal that cannot be granted a role.
pub(crate) fn check(principal: &str) -> Result<()> {
    ensure!(
        !principal.starts_with("deleted"),
        "{principal:?} is a deleted principal, which Terraform cannot manage"
    );
    let has_kind = principal
        .split_once(':')
        .is_some_and(|(kind, name)| !kind.is_empty() && !name.is_empty());
    ensure!(
        has_kind || SPECIAL.contains(&principal),
        "{principal:?} is not an IAM principal: write its kind first, as in \"user:jane@example.com\", or use one of {}",
        SPECIAL.join(", ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_lose_their_case() {
        for (written, stored) in [
            (
                "serviceAccount:CI@Example.com",
                "serviceAccount:ci@example.com",
            ),
            (
                "deleted:serviceAccount:CI@x.com",
                "deleted:serviceAccount:ci@x.com",
            ),
            ("allAuthenticatedUsers", "allAuthenticatedUsers"),
            ("principalSet://pool/Team", "principalSet://pool/Team"),
            (
                "iamMember:principal://pool/Ann",
                "iamMember:principal://pool/Ann",
            ),
        ] {
            assert_eq!(canonical(written), stored);
        }
    }

    #[test]
    fn a_principal_needs_a_kind_and_must_exist() {
        for good in ["allUsers", "group:a@example.com"] {
            assert!(check(good).is_ok(), "{good}");
        }
        for bad in ["a@example.com", "user:", "deleted:user:a@example.com"] {
            assert!(check(bad).is_err(), "{bad}");
        }
    }
}
