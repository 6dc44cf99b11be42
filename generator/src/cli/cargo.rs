//! Runs Cargo on an output workspace.
//!
//! Outputs share one build folder, so that dependencies compile once. Each has its own builds of
//! its own crates there, and a target folder of its own for the final binaries.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, slice, thread};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::relay::Relay;
use super::{checkout, tuning};
use crate::emit::{LOCATION, short_hash};

const NOT_STARTED: &str = "cannot run Cargo; building a provider needs Rust 1.95 or later";

pub(crate) struct Cargo {
    workspace: PathBuf,
    build_folder: PathBuf,
    target_folder: PathBuf,
    /// A hash of the workspace's path, if other outputs may use its build folder.
    number: Option<u32>,
    relay: Relay,
}

impl Cargo {
    pub(crate) fn new(workspace: &Path, relay: Relay) -> Result<Self> {
        #[derive(Deserialize)]
        struct Metadata {
            workspace_root: PathBuf,
            target_directory: PathBuf,
            build_directory: PathBuf,
        }

        let workspace = checkout::absolute(workspace)?;
        let mut command = cargo("metadata", &workspace);
        command.args(["--no-deps", "--format-version", "1"]);
        let output = (command.stderr(Stdio::inherit()).output()).context(NOT_STARTED)?;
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
        let name = short_hash([workspace.as_os_str().as_encoded_bytes()]);
        let mut target_folder = shared(metadata.target_directory);
        if target_folder != default {
            target_folder = target_folder.join("outputs").join(&name);
        }
        let build_folder = shared(metadata.build_directory);
        Ok(Self {
            number: (build_folder != default).then_some(u32::from_str_radix(&name[..8], 16)?),
            build_folder,
            target_folder,
            workspace,
            relay,
        })
    }

    /// Builds packages that each hold one binary of their own name, and gives those in order.
    pub(crate) fn build(&self, packages: &[String], release: bool) -> Result<Vec<PathBuf>> {
        if !(release && tuning::applies()) {
            return self.executables(&mut self.compilation("build", packages, release), packages);
        }
        // Only `cargo rustc` has flags for the last crate alone, and it takes one package.
        let mut binaries = Vec::new();
        for package in packages {
            let own = slice::from_ref(package);
            let mut command = self.compilation("rustc", own, release);
            command.args(["--bin", package, "--", tuning::RUSTC_FLAG]);
            binaries.extend(self.executables(&mut command, own)?);
        }
        Ok(binaries)
    }

    /// Whether this machine can run a binary. Cargo puts one for another target a folder deeper.
    pub(crate) fn is_native(&self, binary: &Path) -> bool {
        binary.ancestors().nth(2) == Some(&self.target_folder)
    }

    pub(crate) fn build_example(
        &self,
        package: &str,
        name: &str,
        release: bool,
    ) -> Result<PathBuf> {
        let mut command = self.compilation("build", &[package.to_owned()], release);
        let built = self.executables(command.args(["--example", name]), &[name.to_owned()]);
        Ok(built?.remove(0))
    }

    /// A subcommand that builds, for [`Self::executables`].
    fn compilation(&self, subcommand: &str, packages: &[String], release: bool) -> Command {
        let mut command = self.command(subcommand, packages);
        command.arg("--message-format=json-render-diagnostics");
        if release {
            command.arg("--release").args(tuning::cargo_flags());
        }
        command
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

        let mut messages = Vec::new();
        ensure!(
            (self.relay.run(build, &mut messages).context(NOT_STARTED)?).success(),
            "the generated code in {} does not build",
            self.workspace.display()
        );

        let mut binaries: BTreeMap<_, _> = messages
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
        command.args(["--no-fail-fast", "--"]);
        let chooses_colour =
            (harness_arguments.iter()).any(|word| word.to_string_lossy().starts_with("--color"));
        if !chooses_colour && AutoStream::choice(&io::stdout()) != ColorChoice::Never {
            command.arg("--color=always");
        }
        let status = (self.relay).run(command.args(harness_arguments), io::stdout());
        Ok(status.context(NOT_STARTED)?.success())
    }

    /// A Cargo subcommand on some packages of the output.
    fn command(&self, subcommand: &str, packages: &[String]) -> Command {
        let mut command = cargo(subcommand, &self.workspace);
        command.env("CARGO_BUILD_BUILD_DIR", &self.build_folder);
        command.arg("--target-dir").arg(&self.target_folder);
        for package in packages {
            command.args(["--package", package]);
        }
        if let Some(number) = self.number {
            build_apart(&mut command, number);
        }
        print_as_on_our_terminal(&mut command);
        command
    }
}

/// Copies a built program into a folder, where no later build replaces it.
pub(super) fn copy_program(program: &Path, folder: &Path) -> Result<PathBuf> {
    let copy = folder.join(program.file_name().unwrap_or_default());
    (fs::create_dir_all(folder).and_then(|()| fs::copy(program, &copy)))
        .with_context(|| format!("cannot write {}", copy.display()))?;
    Ok(copy)
}

/// Gives an output's crates file names of their own, so that outputs can be built and tested at
/// the same time, and need no rebuild in turn.
///
/// Those names hold a hash of each dependency's profile. The crate that all of them depend on is
/// empty, so its number of code generation units is free to stand for the output.
fn build_apart(command: &mut Command, number: u32) {
    for profile in ["dev", "release"] {
        let setting = format!("profile.{profile}.package.{LOCATION}.codegen-units");
        command.args(["--config", &format!("{setting}={}", number.max(1))]);
    }
}

/// Cargo prints to the relay's pipe, where it would show neither colour nor progress.
fn print_as_on_our_terminal(command: &mut Command) {
    let has_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let is_terminal = io::stderr().is_terminal();
    for (name, value, applies) in [
        ("CARGO_TERM_COLOR", "always", has_colour),
        ("CARGO_TERM_PROGRESS_WHEN", "always", is_terminal),
        ("CARGO_TERM_PROGRESS_WIDTH", "72", is_terminal),
    ] {
        if applies && env::var_os(name).is_none() {
            command.env(name, value);
        }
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
