//! A provider made from the document that a real Vault serves, under real Terraform.

use serde_json::{Value, json};
use tfsmith_plugin::Typing;

use super::steps::{Kind, Object, Steps, provider};
use crate::support::vault;

const TYPES: [&str; 8] = [
    "--resource=AuthTokenRole",
    "--resource=IdentityEntity",
    "--resource=IdentityEntityAlias",
    "--resource=IdentityGroup",
    "--resource=OidcScope",
    "--resource=QuotaConfig",
    "--resource=SealStatus",
    "--resource=UserpassUser",
];

const OBJECTS: [Object; 6] = [
    Object {
        address: "vault_auth_token_role.it",
        path: "auth/token/roles/baker",
        import_id: "baker",
        kind: Kind::Ordinary {
            edited: "path_suffix",
            optional: "allowed_policies",
        },
    },
    Object {
        address: "vault_identity_entity.it",
        path: "identity/entity/name/ann",
        import_id: "ann",
        kind: Kind::Ordinary {
            edited: "policies",
            optional: "metadata",
        },
    },
    Object {
        address: "vault_identity_group.it",
        path: "identity/group/name/bakers",
        import_id: "bakers",
        kind: Kind::Ordinary {
            edited: "metadata",
            optional: "policies",
        },
    },
    Object {
        address: "vault_oidc_scope.it",
        path: "identity/oidc/scope/bakery",
        import_id: "bakery",
        kind: Kind::Ordinary {
            edited: "description",
            optional: "template",
        },
    },
    Object {
        address: "vault_quota_config.it",
        path: "sys/quotas/config",
        import_id: "sys/quotas/config",
        kind: Kind::Singleton {
            edited: "rate_limit_exempt_paths",
        },
    },
    Object {
        address: "vault_userpass_user.it",
        path: "auth/userpass/users/ann",
        import_id: "ann",
        kind: Kind::Ordinary {
            edited: "token_policies",
            optional: "token_ttl",
        },
    },
];

#[test]
fn terraform_creates_updates_imports_repairs_and_destroys() {
    let (server, token) = vault();
    // The document has the paths of what is mounted.
    server.write("POST", "sys/auth/userpass", &json!({"type": "userpass"}));
    let document = server.download(&server.url("sys/internal/specs/openapi"));
    let overrides = include_str!("vault/terraform.yaml");
    let terraform = provider("vault", &document, overrides, &TYPES)
        .env("VAULT_ENDPOINT", &server.api.endpoint)
        .env("VAULT_TOKEN", token);
    terraform.configure(include_str!("vault/main.tf"));
    let steps = Steps {
        server: &server,
        terraform: &terraform,
        objects: &OBJECTS,
    };

    steps.create();
    steps.update();
    let accessor = &server.get("sys/auth/userpass").unwrap()["accessor"];
    let alias = json!({"name": "annie", "mount_accessor": accessor});
    server.write("POST", "identity/entity-alias", &alias);
    let seal: Value = server
        .download(&server.url("sys/seal-status"))
        .parse()
        .unwrap();
    assert_eq!(
        steps.look_up(include_str!("vault/data.tf")),
        json!({
            "by_id": "annie",
            "by_name": "The second edition",
            "list": ["bakers"],
            "singleton": ["second"],
            "read_only": seal["cluster_id"],
        })
    );
    steps.remove_values();
    steps.import(Typing::Exact);
    steps.repair_changes();
    steps.repair_deletions();
    steps.destroy();
}
