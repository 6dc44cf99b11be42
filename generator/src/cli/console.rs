//! Results go to stdout; progress, diagnostics and errors go to stderr.
//!
//! Colour passes through `anstream`, which drops it off a terminal and under `NO_COLOR`.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::actions;
use crate::diagnostic::{Diagnostics, Severity, Sources};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// Prints a result.
pub(super) fn print(text: impl Display) -> Result<()> {
    print_verbatim(actions::inert_text(text.to_string()))
}

/// Prints workflow commands of our own, if GitHub Actions is there to read them.
pub(super) fn annotate(commands: &str) -> Result<()> {
    print_verbatim(if actions::is_watching() { commands } else { "" })
}

/// A reader that stops early, as `head` does, is no error.
fn print_verbatim(text: impl Display) -> Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    match write!(stdout, "{text}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to stdout"),
    }
}

pub(super) fn print_json(value: &impl Serialize) -> Result<()> {
    print_verbatim(actions::inert_json(serde_json::to_string_pretty(value)?) + "\n")
}

pub(super) fn print_yaml(value: &impl Serialize) -> Result<()> {
    print_verbatim(actions::inert_yaml(value)?)
}

/// Prints text, which may hold colour, to stderr.
pub(super) fn report(text: impl Display) {
    // There is nowhere left to say that stderr failed.
    let _ = anstream::stderr().write_all(actions::inert_text(text.to_string()).as_bytes());
}

/// Prints diagnostics, and fails if any is an error.
pub(super) fn report_or_stop(diagnostics: &Diagnostics, sources: &Sources) -> Result<()> {
    report(diagnostics.render(sources, true));
    let errors = diagnostics.count(Severity::Error);
    ensure!(
        errors == 0,
        "stopped after {} in the input",
        count(errors, "error")
    );
    Ok(())
}

/// A line of progress, aligned with Cargo's.
pub(super) fn status(verb: &str, text: impl Display) {
    report(format_args!("{GOOD}{verb:>12}{GOOD:#} {text}\n"));
}

/// The same for something that went wrong.
pub(super) fn failure(verb: &str, text: impl Display) {
    report(format_args!("{BAD}{verb:>12}{BAD:#} {text}\n"));
}

pub(super) fn warning(text: impl Display) {
    report(format_args!("{DOUBTFUL}warning{DOUBTFUL:#}: {text}\n"));
}

pub(super) fn error(text: impl Display) {
    report(format_args!("{BAD}error{BAD:#}: {text}\n"));
}

/// A progress bar that shows on a terminal only, and leaves no trace.
pub(super) fn progress(verb: &'static str, steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix:>12.cyan.bold} [{bar:25}] {pos}/{len} {wide_msg}")
            .expect("the template is valid")
            .progress_chars("=> ");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_prefix(verb)
        .with_finish(ProgressFinish::AndClear)
}

/// Does work that has no steps to count, and meanwhile shows how long it has taken, as [`progress`] would.
pub(super) fn during<T>(verb: &'static str, subject: impl Display, work: impl FnOnce() -> T) -> T {
    let style = ProgressStyle::with_template("{prefix:>12.cyan.bold} {msg} ({elapsed})")
        .expect("the template is valid");
    let progress = progress(verb, 0)
        .with_style(style)
        .with_message(subject.to_string());
    progress.enable_steady_tick(Duration::from_millis(250));
    work()
}

/// `1 product`, `2 products`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
