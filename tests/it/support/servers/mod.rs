//! A real server on loopback, for as long as a test holds it.

mod gitea;
mod vault;

use std::fs::{self, File};
use std::net::TcpListener;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use ureq::Agent;
use ureq::http::Request;

pub use gitea::gitea;
pub use vault::vault;

pub struct Server {
    process: Child,
    folder: TempDir,
    agent: Agent,
    pub api: Api,
}

/// How a server is called.
pub struct Api {
    pub endpoint: String,
    /// The value of the `Authorization` header.
    pub authorization: String,
    /// The JSON pointer to the object in a reply.
    pub object_at: &'static str,
    pub update_verb: &'static str,
}

fn free_port() -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.local_addr().unwrap().port()
}

impl Server {
    /// Runs a command with `folder` as its home, and waits until a read of the path `probe` succeeds.
    pub fn start(mut command: Command, folder: TempDir, api: Api, probe: &str) -> Self {
        let log = File::create(folder.path().join("log.txt")).unwrap();
        command.env("HOME", folder.path());
        command.stdout(log.try_clone().unwrap()).stderr(log);
        let agent = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false);
        let mut server = Self {
            process: command.spawn().unwrap(),
            agent: agent.build().into(),
            folder,
            api,
        };
        server.wait_for(probe);
        server
    }

    fn wait_for(&mut self, probe: &str) {
        let deadline = Instant::now() + Duration::from_secs(180);
        while !matches!(
            self.send("GET", &self.url(probe), &Value::Null),
            Ok((200, _))
        ) {
            assert!(
                self.process.try_wait().unwrap().is_none() && Instant::now() < deadline,
                "the server did not start:\n{}",
                fs::read_to_string(self.folder.path().join("log.txt")).unwrap()
            );
            sleep(Duration::from_millis(100));
        }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}/{path}", self.api.endpoint)
    }

    #[track_caller]
    pub fn download(&self, url: &str) -> String {
        let (status, text) = self.send("GET", url, &Value::Null).unwrap();
        assert_eq!(status, 200, "{url}: {text}");
        text
    }

    /// The object at a path, unless there is none.
    #[track_caller]
    pub fn get(&self, path: &str) -> Option<Value> {
        match self.send("GET", &self.url(path), &Value::Null).unwrap() {
            (404, _) => None,
            (200, text) => {
                let reply: Value = serde_json::from_str(&text).unwrap();
                Some(reply.pointer(self.api.object_at).unwrap().clone())
            }
            (status, text) => panic!("{path}: {status} {text}"),
        }
    }

    /// Changes something behind Terraform's back.
    #[track_caller]
    pub fn write(&self, method: &str, path: &str, body: &Value) {
        let (status, text) = self.send(method, &self.url(path), body).unwrap();
        assert!(status < 300, "{method} {path}: {status} {text}");
    }

    fn send(&self, method: &str, url: &str, body: &Value) -> Result<(u16, String), ureq::Error> {
        let request = Request::builder()
            .method(method)
            .uri(url)
            .header("authorization", &self.api.authorization)
            .header("content-type", "application/json");
        let mut reply = match body {
            Value::Null => self.agent.run(request.body(())?)?,
            body => self.agent.run(request.body(body.to_string())?)?,
        };
        Ok((reply.status().as_u16(), reply.body_mut().read_to_string()?))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
