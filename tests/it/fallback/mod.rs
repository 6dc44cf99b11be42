//! Our provider with the official one behind it, under real Terraform.

mod api;
mod building;
mod calls;
mod failures;
mod guide;
mod mirror;
mod turns;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{Program, Run, Stage, checkout, scratch, tfsmith};

const SOURCE: &str = "hashicorp/google";
const PATIENCE: Duration = Duration::from_secs(120);

/// A type of ours.
const SERVICE: &str = include_str!("../../../overrides/cloudrun/examples/basic.tf");

/// A type of the fallback's, as the provider is built with Cloud Run alone.
fn rule(range: &str) -> String {
    format!(
        r#"
resource "google_app_engine_firewall_rule" "office" {{
  priority     = 1000
  action       = "ALLOW"
  source_range = "{range}"
}}
"#
    )
}

const RULE: &str = "google_app_engine_firewall_rule.office";

/// A provider of Cloud Run whose fallback is a script, which notes each start of the official one.
struct Watched {
    folder: TempDir,
}

impl Watched {
    fn new() -> Self {
        static OUTPUT: Mutex<()> = Mutex::new(());

        let watched = Self {
            folder: TempDir::new().unwrap(),
        };
        let (log, official) = (
            watched.path("starts"),
            Program::OFFICIAL_GOOGLE_PROVIDER.path(),
        );
        let variables = watched.path("variables");
        let script = format!(
            "#!/bin/sh\necho $$ $PPID >> {log:?}\nenv > {variables:?}\nexec {official:?}\n"
        );
        write_script(&watched.fallback(), &script);

        let _turn = OUTPUT.lock().unwrap_or_else(PoisonError::into_inner);
        let mut build = tfsmith(checkout());
        build.args(["build", "--product", "cloudrun", "--out"]);
        build.arg(scratch().join("with-fallback"));
        let built = Run::of(build.arg("--fallback").arg(watched.fallback()));
        fs::copy(built.succeeds().path(), watched.provider()).unwrap();
        fs::write(log, "").unwrap();
        watched
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn provider(&self) -> PathBuf {
        self.path("provider")
    }

    fn fallback(&self) -> PathBuf {
        self.path("fallback")
    }

    fn stage(&self) -> Stage {
        Stage::with(Program::TERRAFORM, &self.provider())
    }

    /// For each start, the process ids of the fallback and of the provider.
    fn starts(&self) -> Vec<[String; 2]> {
        let log = fs::read_to_string(self.path("starts")).unwrap();
        let pairs = log.lines().map(|line| line.split_once(' ').unwrap());
        pairs
            .map(|pair| [pair.0.to_owned(), pair.1.to_owned()])
            .collect()
    }

    #[track_caller]
    fn assert_all_end(&self) {
        let (starts, deadline) = (self.starts(), Instant::now() + PATIENCE);
        assert!(!starts.is_empty());
        while starts.iter().flatten().any(|id| is_running(id)) {
            assert!(Instant::now() < deadline, "one of {starts:?} still runs");
            thread::sleep(Duration::from_millis(20));
        }
    }
}

fn write_script(path: &Path, text: &str) {
    fs::write(path, text).unwrap();
    fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
}

/// An orphan that has ended may stay a zombie, in a container.
fn is_running(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

fn signal(name: &str, id: &str) {
    Run::of(Command::new("sh").args(["-c", "kill -s $0 -- $1", name, id])).succeeds();
}

/// A mirror that stands for the public registries, with the official provider.
fn write_registry(folder: &Path) {
    let official = Program::OFFICIAL_GOOGLE_PROVIDER.path();
    let platform = official.parent().unwrap().file_name().unwrap();
    for host in ["registry.terraform.io", "registry.opentofu.org"] {
        let package = folder
            .join(format!("{host}/{SOURCE}/7.33.0"))
            .join(platform);
        fs::create_dir_all(&package).unwrap();
        let copy = package.join(official.file_name().unwrap());
        (fs::hard_link(&official, &copy).or_else(|_| fs::copy(&official, &copy).map(drop)))
            .unwrap();
    }
}

/// A CLI configuration that takes every provider from one place.
fn installation(method: &str, key: &str, place: &str) -> String {
    format!("provider_installation {{\n  {method} {{ {key} = {place:?} }}\n}}\n")
}
