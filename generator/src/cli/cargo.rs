//! Runs Cargo on an output workspace.
//!
//! Outputs share one build folder, so that dependencies compile once. Two things keep their code
//! apart: a crate's version holds a hash of its sources, and each output has a target folder of
//! its own for the final binaries.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::checkout;
use crate::emit::short_hash;

const NOT_STARTED: &str = "cannot run Cargo; building a provider needs Rust 1.95 or later";

pub(crate) struct Cargo {
    workspace: PathBuf,
    build_folder: PathBuf,
    target_folder: PathBuf,
}

impl Cargo {
    pub(crate) fn new(workspace: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Metadata {
            workspace_root: PathBuf,
            target_directory: PathBuf,
            build_directory: PathBuf,
        }

        let workspace = checkout::absolute(workspace)?;
        let mut command = cargo("metadata", &workspace);
        let output = capture(command.args(["--no-deps", "--format-version", "1"]))?;
        ensure!(
            output.status.success(),
            "Cargo cannot read {}",
            workspace.display()
        );
        let metadata: Metadata =
            serde_json::from_slice(&output.stdout).context("cannot read Cargo's metadata")?;

        let default = metadata.workspace_root.join("target");
        let checkout =
            checkout::around(&workspace).or_else(|| checkout::around(&env::current_dir().ok()?));
        let shared = |folder: PathBuf| match &checkout {
            Some(checkout) if folder == default => checkout.join("target"),
            _ => folder,
        };
        let mut target_folder = shared(metadata.target_directory);
        if target_folder != default {
            let name = short_hash([workspace.as_os_str().as_encoded_bytes()]);
            target_folder = target_folder.join("outputs").join(name);
        }
        Ok(Self {
            build_folder: shared(metadata.build_directory),
            target_folder,
            workspace,
        })
    }

    /// Builds packages that each hold one binary of their own name, and gives those in order.
    pub(crate) fn build(&self, packages: &[String], release: bool) -> Result<Vec<PathBuf>> {
        let mut command = self.command("build", packages);
        self.executables(command.args(release.then_some("--release")), packages)
    }

    pub(crate) fn build_example(&self, package: &str, name: &str) -> Result<PathBuf> {
        let mut command = self.command("build", &[package.to_owned()]);
        let built = self.executables(command.args(["--example", name]), &[name.to_owned()]);
        Ok(built?.remove(0))
    }

    /// Runs a build, and gives the programs of these names.
    fn executables(&self, build: &mut Command, names: &[String]) -> Result<Vec<PathBuf>> {
        #[derive(Deserialize)]
        struct Artifact {
            target: Target,
            executable: PathBuf,
        }
        #[derive(Deserialize)]
        struct Target {
            name: String,
        }

        let output = capture(build.arg("--message-format=json-render-diagnostics"))?;
        ensure!(
            output.status.success(),
            "the generated code in {} does not build",
            self.workspace.display()
        );

        let mut binaries: BTreeMap<_, _> = output
            .stdout
            .split(|byte| *byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<Artifact>(line).ok())
            .map(|artifact| (artifact.target.name, artifact.executable))
            .collect();
        names
            .iter()
            .map(|name| {
                binaries
                    .remove(name)
                    .with_context(|| format!("Cargo built no {name}"))
            })
            .collect()
    }

    /// Runs the packages' tests with Cargo's own output, and tells whether all passed.
    pub(crate) fn test(&self, packages: &[String], harness_arguments: &[OsString]) -> Result<bool> {
        let mut command = self.command("test", packages);
        keep_offline(&mut command)?;
        command
            .args(["--no-fail-fast", "--"])
            .args(harness_arguments);
        Ok(command.status().context(NOT_STARTED)?.success())
    }

    /// A Cargo subcommand on some packages of the output.
    pub(crate) fn command(&self, subcommand: &str, packages: &[String]) -> Command {
        let mut command = cargo(subcommand, &self.workspace);
        command.env("CARGO_BUILD_BUILD_DIR", &self.build_folder);
        command.arg("--target-dir").arg(&self.target_folder);
        for package in packages {
            command.args(["--package", package]);
        }
        command
    }
}

/// Cargo runs in the user's folder, so that their configuration and toolchain apply.
fn cargo(subcommand: &str, workspace: &Path) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.arg(subcommand);
    command
        .arg("--manifest-path")
        .arg(workspace.join("Cargo.toml"));
    command
        .arg("--config")
        .arg(workspace.join(".cargo/config.toml"));
    // `cargo run` sets these for tfsmith itself. Build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|start| text.starts_with(start))
            || text == "OUT_DIR"
        {
            command.env_remove(&name);
        }
    }
    command
}

/// Sends the tests' HTTPS requests to a proxy that hangs up, so that a hook which names a real
/// host cannot reach it. Cargo's own requests are not affected.
fn keep_offline(command: &mut Command) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let proxy = format!("http://{}", listener.local_addr()?);
    thread::spawn(move || listener.incoming().for_each(drop));
    for (name, value) in [("HTTPS_PROXY", proxy.as_str()), ("NO_PROXY", "127.0.0.1")] {
        command.args(["--config", &format!("env.{name}.value='{value}'")]);
        command.args(["--config", &format!("env.{name}.force=true")]);
    }
    Ok(())
}

fn capture(command: &mut Command) -> Result<Output> {
    command
        .stderr(Stdio::inherit())
        .output()
        .context(NOT_STARTED)
}
