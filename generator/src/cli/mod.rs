//! The command line: each subcommand is a module with its `Arguments` and a `run`.

mod accept;
mod actions;
mod build;
mod cargo;
mod check;
mod checkout;
mod compare;
mod console;
mod diff;
mod emitted;
mod example;
mod fallback;
mod generate;
mod home;
mod import;
mod init;
mod inputs;
mod inspect;
mod live;
mod pack;
mod playground;
mod relay;
mod revision;
mod sandbox;
mod test;
mod tuning;

use std::fmt;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

/// Compiles YAML definitions of a REST API into a Terraform provider
#[derive(Parser)]
#[command(name = "tfsmith", version, after_help = AFTER_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  tfsmith init my-provider    Start a provider for your own API
  tfsmith sandbox             Try it under Terraform, with no account
  tfsmith build --release     Compile it, and print the binary's path

Exit status: 0 for success, 1 for findings and failures, 2 for a wrong call.";

#[derive(Subcommand)]
enum Command {
    Init(init::Arguments),
    Generate(generate::Arguments),
    Build(build::Arguments),
    Pack(pack::Arguments),
    Test(test::Arguments),
    Sandbox(sandbox::Arguments),
    Compare(compare::Arguments),
    Check(check::Arguments),
    Accept(accept::Arguments),
    Inspect(inspect::Arguments),
    Diff(diff::Arguments),
    /// Print the JSON Schema of definitions and overrides, for editors
    #[command(after_help = "Example:\n  tfsmith schema > definitions.schema.json")]
    Schema,
    Import(import::Arguments),
    /// Print a script that completes tfsmith's arguments in a shell
    #[command(after_help = "Example:\n  source <(tfsmith completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended that ran to its end.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Status {
    Success,
    /// It reported mistakes, stale output, failed tests or breaking changes.
    Findings,
}

/// The error for arguments that are wrong in a way that their parser cannot see.
#[derive(Debug)]
struct WrongCall(String);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ReportFormat {
    Text,
    Json,
}

/// Runs the `tfsmith` command with this process's arguments, and gives its exit status.
pub fn run() -> ExitCode {
    let result = match CommandLine::parse().command {
        Command::Init(arguments) => init::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Build(arguments) => build::run(&arguments),
        Command::Pack(arguments) => pack::run(&arguments),
        Command::Sandbox(arguments) => sandbox::run(&arguments),
        Command::Test(arguments) => test::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Accept(arguments) => accept::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Schema => {
            console::print(crate::definition::json_schema()).map(|()| Status::Success)
        }
        Command::Import(arguments) => import::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    match result {
        Ok(Status::Success) => ExitCode::SUCCESS,
        Ok(Status::Findings) => ExitCode::from(1),
        Err(error) => {
            console::error(format_args!("{error:#}"));
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "tfsmith", &mut script);
    console::print(String::from_utf8(script)?)?;
    Ok(Status::Success)
}

impl Status {
    fn success_if(condition: bool) -> Self {
        if condition {
            Self::Success
        } else {
            Self::Findings
        }
    }
}

impl fmt::Display for WrongCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

#[test]
fn the_arguments_are_consistent() {
    CommandLine::command().debug_assert();
}
