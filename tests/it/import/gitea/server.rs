//! A real Gitea with SQLite, on loopback, for as long as a test holds it.

use std::fs::{self, File};
use std::net::TcpListener;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use ureq::Agent;
use ureq::http::Request;

use crate::support::{Program, Run};

pub struct Gitea {
    process: Child,
    folder: TempDir,
    agent: Agent,
    pub url: String,
    pub token: String,
}

impl Gitea {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        // CI containers often have no other user than root.
        let settings = format!(
            "I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true\n\
             [server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {port}\nDISABLE_SSH = true\nOFFLINE_MODE = true\n\
             [database]\nDB_TYPE = sqlite3\n\
             [security]\nINSTALL_LOCK = true\n\
             [cron.update_checker]\nENABLED = false\n"
        );
        fs::write(folder.path().join("app.ini"), settings).unwrap();
        let gitea = |arguments: &str| {
            let mut command = Command::new(Program::GITEA.path());
            command
                .args(arguments.split(' '))
                .arg("--work-path")
                .arg(folder.path());
            command
                .arg("--config")
                .arg(folder.path().join("app.ini"))
                .env("HOME", folder.path());
            command
        };
        Run::of(&mut gitea("migrate")).succeeds();
        Run::of(&mut gitea("admin user create --admin --username baker --email baker@example.com --random-password --must-change-password=false")).succeeds();
        let token = Run::of(&mut gitea(
            "admin user generate-access-token --username baker --scopes all --raw",
        ));
        let token = token.succeeds().stdout.lines().last().unwrap().to_owned();
        let log = File::create(folder.path().join("log.txt")).unwrap();
        let process = gitea("web")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        let agent = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .build()
            .into();
        let mut server = Gitea {
            process,
            folder,
            agent,
            url: format!("http://127.0.0.1:{port}"),
            token,
        };
        server.wait_until_ready();
        server
    }

    fn wait_until_ready(&mut self) {
        let deadline = Instant::now() + Duration::from_secs(180);
        while self
            .agent
            .get(format!("{}/api/healthz", self.url))
            .call()
            .is_err()
        {
            let is_starting =
                self.process.try_wait().unwrap().is_none() && Instant::now() < deadline;
            assert!(
                is_starting,
                "Gitea did not start:\n{}",
                fs::read_to_string(self.folder.path().join("log.txt")).unwrap()
            );
            sleep(Duration::from_millis(100));
        }
    }

    /// The Swagger document that it serves.
    pub fn document(&self) -> String {
        let mut reply = self
            .agent
            .get(format!("{}/swagger.v1.json", self.url))
            .call()
            .unwrap();
        reply.body_mut().read_to_string().unwrap()
    }

    /// Calls the API behind Terraform's back. Gives the status, and the reply or null.
    pub fn call(&self, method: &str, path: &str, body: &Value) -> (u16, Value) {
        let request = Request::builder()
            .method(method)
            .uri(format!("{}/api/v1/{path}", self.url))
            .header("authorization", format!("token {}", self.token))
            .header("content-type", "application/json");
        let reply = match body {
            Value::Null => self.agent.run(request.body(()).unwrap()),
            body => self.agent.run(request.body(body.to_string()).unwrap()),
        };
        let mut reply = reply.unwrap();
        let text = reply.body_mut().read_to_string().unwrap();
        (
            reply.status().as_u16(),
            serde_json::from_str(&text).unwrap_or_default(),
        )
    }
}

impl Drop for Gitea {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
