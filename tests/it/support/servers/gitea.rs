use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::{Api, Server, free_port};
use crate::support::{Program, Run};

/// A Gitea with SQLite, and the token of its one user.
pub fn gitea() -> (Server, String) {
    let (folder, port) = (TempDir::new().unwrap(), free_port());
    // CI containers often have no other user than root.
    let settings = format!(
        "I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true\n\
         [server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {port}\nDISABLE_SSH = true\nOFFLINE_MODE = true\n\
         [database]\nDB_TYPE = sqlite3\n\
         [security]\nINSTALL_LOCK = true\n\
         [cron.update_checker]\nENABLED = false\n"
    );
    let (home, config) = (folder.path(), folder.path().join("app.ini"));
    fs::write(&config, settings).unwrap();
    let gitea = |arguments: &str| {
        let mut command = Command::new(Program::GITEA.path());
        command.args(arguments.split(' ')).env("HOME", home);
        command.arg("--work-path").arg(home);
        command.arg("--config").arg(&config);
        command
    };
    let run = |arguments| Run::of(&mut gitea(arguments)).succeeds().stdout.clone();
    run("migrate");
    run(
        "admin user create --admin --username baker --email baker@example.com --random-password --must-change-password=false",
    );
    let printed = run("admin user generate-access-token --username baker --scopes all --raw");
    let token = printed.lines().last().unwrap().to_owned();
    let api = Api {
        endpoint: format!("http://127.0.0.1:{port}/api/v1"),
        authorization: format!("token {token}"),
        object_at: "",
        update_verb: "PATCH",
    };
    (Server::start(gitea("web"), folder, api, "user"), token)
}
