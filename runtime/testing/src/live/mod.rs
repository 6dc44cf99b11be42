//! The process behind `tfsmith test --live`: each type's life on a real API.
//!
//! A real server refuses many values that a schema allows, so the driver searches for some that it
//! takes, and blames a definition only with a value that the server is known to take. Whatever it
//! makes is in the journal before the request goes out.

mod advice;
mod blame;
mod changing;
mod claim;
mod creation;
mod draft;
mod journal;
mod judging;
mod leads;
mod lifecycle;
mod locating;
mod mark;
mod reading;
mod removal;
mod replacement;
mod session;
mod setback;
mod stage;
mod strays;
mod subject;
mod sweep;
mod test;
mod traffic;
mod turns;
mod updates;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Context, Result};
use tfsmith_model::live::{Event, Order};
use tfsmith_plugin::{Provider, Service, observe_exchanges, start_log};
use tfsmith_protocol::STACK_BYTES;

use journal::Journal;
use session::{Run, Session, Stop};
use turns::Turns;

/// How many tests may wait for the API beside those that work on it.
const WAITING: usize = 5;
/// Carries out the [`Order`] in the first line of this process's input, and prints a line with each
/// [`Event`]. The end of that input, or a signal, stops the tests, and the clean-up goes on.
pub fn live<C: Send + Sync + 'static>(provider: fn() -> Provider<C>) -> ExitCode {
    match start(provider) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn start<C: Send + Sync + 'static>(provider: fn() -> Provider<C>) -> Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let order: Order = serde_json::from_str(&line)
        .context("the input is no order from this release of tfsmith")?;
    let stop = Arc::new(Stop::default());
    let (on_signal, on_end) = (Arc::clone(&stop), Arc::clone(&stop));
    ctrlc::set_handler(move || on_signal.ask())?;
    thread::spawn(move || {
        // An input that breaks has ended too.
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        on_end.ask();
    });
    start_log();
    observe_exchanges(traffic::note);

    let Some(journal) = Journal::open(&order.journal, &|| stop.is_asked(), tell)? else {
        return Ok(());
    };
    let run = Run {
        order: &order,
        journal,
        stop: &stop,
        turns: Turns::new(order.jobs),
        is_welcome: AtomicBool::new(false),
        marks: AtomicUsize::new(0),
        stock: Mutex::default(),
        made_ids: Mutex::default(),
        given_up: Mutex::default(),
        tell: &tell,
    };
    // Each has a provider of its own, so that one can be stopped alone.
    let session = || Session::new(&run, Arc::new(Service::new(provider())));
    let own = session()?;
    sweep::all(&own);
    if !order.tested.is_empty() {
        strays::take_stock(&own)?;
        run.journal.begin(&order.run)?;
    }
    let sessions =
        (0..order.jobs.saturating_add(WAITING).min(order.tested.len())).map(|_| session());
    let outcome = test_all(&order, sessions.collect::<Result<_>>()?);
    let strays = strays::gather(&own);
    sweep::ours(&own);
    outcome.and(match strays? {
        true => run.journal.end_runs(),
        false => Ok(()),
    })
}

fn test_all(order: &Order, sessions: Vec<Session>) -> Result<()> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        for session in &sessions {
            let work = || {
                while let Some(name) = order.tested.get(next.fetch_add(1, Ordering::Relaxed))
                    && !session.run.stop.is_asked()
                {
                    tell(&Event::Tested(lifecycle::test(session, name)));
                }
            };
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)?;
        }
        Ok(())
    })
}

/// The clean-up must go on when nobody listens any more.
fn tell(event: &Event) {
    if let Ok(line) = serde_json::to_string(event) {
        let _ = writeln!(io::stdout().lock(), "\n{line}");
    }
}
