use std::process::Command;

use tempfile::TempDir;

use super::{Api, Server, free_port};
use crate::support::Program;

const TOKEN: &str = "root";

/// A development server, which keeps all in memory and reports to nobody, and its token.
pub fn vault() -> (Server, String) {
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
    let server = Server::start(command, TempDir::new().unwrap(), api, "secret/config");
    (server, TOKEN.to_owned())
}
