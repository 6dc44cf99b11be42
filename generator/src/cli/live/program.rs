//! The generated program that drives a provider against its API.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use crate::cli::console;
use crate::cli::generate::Generated;
use crate::emit::{self, tests};
use crate::model::live::{Event, Order};

pub(super) struct Program(PathBuf);

pub(super) fn build(generated: &Generated, provider: &str) -> Result<Program> {
    let (package, example) = (
        emit::provider_package(provider),
        tests::live_tester(provider),
    );
    Ok(Program(
        generated
            .cargo()?
            .build_example(&package, &example, false)?,
    ))
}

impl Program {
    /// Tells whether the program ran to its end.
    pub fn carry_out(
        &self,
        order: &Order,
        interrupts: &Interrupts,
        mut take: impl FnMut(Event),
    ) -> Result<bool> {
        let mut watched = interrupts.lock();
        if watched.came {
            return Ok(true);
        }
        let mut child = (Command::new(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped()))
        .spawn()
        .with_context(|| format!("cannot start {}", self.0.display()))?;
        let (input, output) = (child.stdin.as_mut().zip(child.stdout.take()))
            .context("the live test has no input or output")?;
        writeln!(input, "{}", serde_json::to_string(order)?)
            .context("cannot start the live test")?;
        watched.child = Some(child);
        drop(watched);

        // A hook may print too.
        let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        (lines.filter_map(|line| serde_json::from_slice(&line).ok())).for_each(&mut take);
        let mut child = interrupts
            .lock()
            .child
            .take()
            .context("the live test is gone")?;
        Ok(child.wait()?.success())
    }
}

/// Ctrl-C and SIGTERM. The first closes the program's input, which has it clean up, and the second kills it.
pub(super) struct Interrupts(Arc<Mutex<Watched>>);

#[derive(Default)]
struct Watched {
    came: bool,
    child: Option<Child>,
}

impl Interrupts {
    pub fn catch() -> Result<Self> {
        let (ours, handlers) = {
            let watched = Arc::default();
            (Self(Arc::clone(&watched)), Self(watched))
        };
        ctrlc::set_handler(move || {
            let mut watched = handlers.lock();
            watched.came = true;
            let Some(child) = &mut watched.child else {
                return;
            };
            match child.stdin.take() {
                Some(_) => console::status(
                    "Stopping",
                    "and destroying what was made; interrupt again to leave that to the next run",
                ),
                // It may have ended by itself.
                None => drop(child.kill()),
            }
        })?;
        Ok(ours)
    }

    pub fn came(&self) -> bool {
        self.lock().came
    }

    fn lock(&self) -> MutexGuard<'_, Watched> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
