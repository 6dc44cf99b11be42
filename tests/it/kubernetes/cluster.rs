//! A real control plane on loopback: etcd, the API server and two controllers.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use crate::support::{Program, Run};

pub const TOKEN: &str = "test-token";

pub struct Cluster {
    pub host: String,
    processes: Vec<Child>,
    folder: TempDir,
}

impl Cluster {
    /// The cluster of the tests that are running. It stops when the last of them ends.
    pub fn shared() -> Arc<Self> {
        static RUNNING: Mutex<Weak<Cluster>> = Mutex::new(Weak::new());
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        running.upgrade().unwrap_or_else(|| {
            let cluster = Arc::new(Self::start());
            *running = Arc::downgrade(&cluster);
            cluster
        })
    }

    fn start() -> Self {
        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [port, store, peer] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let mut cluster = Self {
            host: format!("https://127.0.0.1:{port}"),
            processes: Vec::new(),
            folder: TempDir::new().unwrap(),
        };
        cluster.write_credentials();
        let store = format!("http://127.0.0.1:{store}");
        cluster.spawn(
            Program::ETCD,
            &format!(
                "--listen-client-urls={store} --advertise-client-urls={store}
                 --listen-peer-urls=http://127.0.0.1:{peer}"
            ),
        );
        cluster.spawn(
            Program::KUBE_APISERVER,
            &format!(
                "--etcd-servers={store} --secure-port={port} --cert-dir=. --bind-address=127.0.0.1
                 --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --anonymous-auth=false
                 --token-auth-file=tokens.csv --client-ca-file=client.crt
                 --service-cluster-ip-range=10.96.0.0/24 --service-account-issuer=https://localhost
                 --service-account-key-file=client.key --service-account-signing-key-file=client.key"
            ),
        );
        cluster.wait_for("/api/v1/namespaces/default");
        // Tests stand in for the controllers of service accounts, to choose when those act.
        cluster.spawn(
            Program::KUBE_CONTROLLER_MANAGER,
            "--kubeconfig=kubeconfig --controllers=namespace,clusterrole-aggregation
             --secure-port=0 --leader-elect=false",
        );
        cluster
    }

    fn write_credentials(&self) {
        let arguments = "req -x509 -newkey rsa:2048 -nodes -keyout client.key -out client.crt \
                         -subj /O=system:masters/CN=admin -addext basicConstraints=critical,CA:FALSE";
        Run::of(self.command(Program::OPENSSL).args(arguments.split(' '))).succeeds();
        let tokens = format!("{TOKEN},admin,admin,system:masters\n");
        fs::write(self.path("tokens.csv"), tokens).unwrap();
        let cluster = json!({"server": self.host, "certificate-authority": "apiserver.crt"});
        let kubeconfig = json!({
            "current-context": "test",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": {"token": TOKEN}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        });
        fs::write(self.path("kubeconfig"), kubeconfig.to_string()).unwrap();
    }

    fn command(&self, program: Program) -> Command {
        let mut command = Command::new(program.path());
        command.current_dir(&self.folder).env_clear();
        command
    }

    fn spawn(&mut self, program: Program, arguments: &str) {
        let mut options = File::options();
        let log = options.create(true).append(true).open(self.path("log"));
        let mut command = self.command(program);
        command
            .args(arguments.split_whitespace())
            .stderr(log.unwrap());
        self.processes.push(command.spawn().unwrap());
    }

    /// `kubeconfig`, `apiserver.crt`, `client.crt` or `client.key`.
    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    fn call(&self, method: &str, path: &str, media_type: &str, body: &Json) -> Run {
        let mut curl = self.command(Program::CURL);
        curl.args(["--silent", "--fail-with-body", "--cacert", "apiserver.crt"])
            .args(["--oauth2-bearer", TOKEN, "--request", method])
            .args([
                "--header",
                &format!("Content-Type: application/{media_type}"),
            ])
            .arg(format!("{}{path}", self.host));
        if !body.is_null() {
            curl.args(["--data-raw", &body.to_string()]);
        }
        Run::of(&mut curl)
    }

    /// The object at a path, or `None` if the server says that there is none.
    #[track_caller]
    pub fn get(&self, path: &str) -> Option<Json> {
        let reply = self.call("GET", path, "json", &Json::Null);
        (reply.json()["code"] != 404).then(|| reply.succeeds().json())
    }

    #[track_caller]
    pub fn create(&self, collection: &str, object: Json) {
        self.call("POST", collection, "json", &object).succeeds();
    }

    #[track_caller]
    pub fn patch(&self, path: &str, patch: Json) {
        self.call("PATCH", path, "merge-patch+json", &patch)
            .succeeds();
    }

    #[track_caller]
    pub fn edit(&self, path: &str, changes: &Json) {
        self.call("PATCH", path, "json-patch+json", changes)
            .succeeds();
    }

    /// Applies an object as another field manager, which takes over whatever it sets.
    #[track_caller]
    pub fn apply_as(&self, manager: &str, path: &str, object: &Json) {
        let path = format!("{path}?fieldManager={manager}&force=true");
        self.call("PATCH", &path, "apply-patch+yaml", object)
            .succeeds();
    }

    #[track_caller]
    pub fn delete(&self, path: &str) {
        self.call("DELETE", path, "json", &Json::Null).succeeds();
    }

    #[track_caller]
    pub fn wait_for(&self, path: &str) {
        self.wait_until(path, true);
    }

    #[track_caller]
    pub fn wait_for_absence(&self, path: &str) {
        self.wait_until(path, false);
    }

    #[track_caller]
    fn wait_until(&self, path: &str, is_there: bool) {
        let deadline = Instant::now() + Duration::from_mins(3);
        while (self.call("GET", path, "json", &Json::Null).status == Some(0)) != is_there {
            let log = || fs::read_to_string(self.path("log")).unwrap();
            assert!(
                Instant::now() < deadline,
                "{path} never came or went\n{}",
                log()
            );
            std::thread::sleep(Duration::from_millis(300));
        }
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for process in self.processes.iter_mut().rev() {
            process.kill().and_then(|()| process.wait()).ok();
        }
    }
}
