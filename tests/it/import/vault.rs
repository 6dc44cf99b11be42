//! A provider made from the document that a real Vault serves, under real Terraform.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use tfsmith_plugin::Typing;

use super::live::server::{Api, Server, free_port};
use super::live::steps::{Kind, Object, Steps, provider};
use crate::support::Program;

const TOKEN: &str = "root";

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
    let server = start();
    // The document has the paths of what is mounted.
    server.write("POST", "sys/auth/userpass", &json!({"type": "userpass"}));
    let document = server.download(&server.url("sys/internal/specs/openapi"));
    let overrides = include_str!("vault/terraform.yaml");
    let terraform = provider("vault", &document, overrides, &TYPES)
        .env("VAULT_ENDPOINT", &server.api.endpoint)
        .env("VAULT_TOKEN", TOKEN);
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

/// A development server, which keeps all in memory and reports to nobody.
fn start() -> Server {
    let address = format!("127.0.0.1:{}", free_port());
    let mut command = Command::new(Program::VAULT.path());
    command
        .args(["server", "-dev", "-dev-no-store-token"])
        .args(["-dev-root-token-id", TOKEN, "-dev-listen-address", &address])
        .env_clear()
        .env("CHECKPOINT_DISABLE", "1")
        .env("OPTOUT_LICENSE_REPORTING", "true")
        // Its keyring library would start a session bus that outlives it.
        .env("DBUS_SESSION_BUS_ADDRESS", "/dev/null");
    let api = Api {
        endpoint: format!("http://{address}/v1"),
        authorization: format!("Bearer {TOKEN}"),
        object_at: "/data",
        update_verb: "POST",
    };
    // This mount is the last thing that it sets up.
    Server::start(command, TempDir::new().unwrap(), api, "secret/config")
}
