//! Waiting that ends when the time is up or Terraform asks the provider to stop.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tfsmith_plugin::{ErrorContext, Result, anyhow, bail, ensure};
use tokio::runtime::{Builder, Runtime};
use tokio::time::{sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::{Context, Method, NoAnswer};

/// How long a write may go on after a stop, and how long the search for its outcome may take.
const GRACE: Duration = Duration::from_secs(5);
const STOPPED: &str = "Terraform asked the provider to stop";
const TIMED_OUT: &str = "the operation timed out";

/// Runs a future to its end on the runtime that all requests share. It has no time limit:
/// in a handler, prefer [`Context::block_on`].
pub fn block_on<T>(future: impl Future<Output = Result<T>>) -> Result<T> {
    static RUNTIME: LazyLock<std::io::Result<Runtime>> = LazyLock::new(|| {
        Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()
    });
    match &*RUNTIME {
        Ok(runtime) => runtime.block_on(future),
        Err(error) => bail!("cannot start the network thread: {error}"),
    }
}

/// Whether the awaited thing has happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It has.
    Done,
    /// Not yet. The text says how things stand, and is shown if the wait ends first.
    Pending(String),
}

impl Progress {
    /// Not yet, for this reason.
    pub fn pending(status: impl Into<String>) -> Self {
        Self::Pending(status.into())
    }
}

/// Pauses that triple from 5 milliseconds to the platform's poll interval.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    pauses: u32,
}

impl Backoff {
    const FIRST: Duration = Duration::from_millis(5);

    /// Takes the next pause.
    pub fn wait(&mut self, context: &Context) -> Result<()> {
        context.sleep(self.advance(context))
    }

    pub(crate) fn advance(&mut self, context: &Context) -> Duration {
        let factor = 3_u32.saturating_pow(self.pauses);
        self.pauses = self.pauses.saturating_add(1);
        Self::FIRST
            .saturating_mul(factor)
            .min(context.client.platform.poll_interval())
    }
}

impl Context<'_> {
    /// Runs a future, and fails if the time is up or the provider is stopped first.
    pub fn block_on<T>(&self, future: impl Future<Output = Result<T>>) -> Result<T> {
        block_on(async {
            tokio::select! {
                biased;
                () = self.stop.cancelled() => Err(anyhow!(STOPPED)),
                () = sleep_until(self.deadline.into()) => Err(anyhow!(TIMED_OUT)),
                outcome = future => outcome,
            }
        })
    }

    /// Runs a future that sends one request, for at most `timeout`. One that is given up is a
    /// [`NoAnswer`]. After a stop a write gets a moment more, so that what it made is not lost.
    pub fn exchange<T>(
        &self,
        method: Method,
        timeout: Duration,
        future: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        self.ensure_running()?;
        let stopped = async {
            self.stop.cancelled().await;
            if method != Method::Get {
                sleep(GRACE).await;
            }
        };
        block_on(async {
            let cause = tokio::select! {
                biased;
                outcome = future => return outcome,
                () = stopped => STOPPED.to_owned(),
                () = sleep_until(self.deadline.into()) => TIMED_OUT.to_owned(),
                () = sleep(timeout) => format!("no reply came within {timeout:?}"),
            };
            Err(NoAnswer::lost(cause).into())
        })
    }

    /// Waits.
    pub fn sleep(&self, duration: Duration) -> Result<()> {
        self.block_on(async {
            sleep(duration).await;
            Ok(())
        })
    }

    /// Calls `check`, with growing pauses, until it is done or fails.
    pub fn poll(&self, mut check: impl FnMut() -> Result<Progress>) -> Result<()> {
        let mut backoff = Backoff::default();
        while let Progress::Pending(status) = check()? {
            backoff
                .wait(self)
                .with_context(|| format!("still waiting ({status})"))?;
        }
        Ok(())
    }

    /// Calls `find`, with growing pauses, until it gives something or fails. `what` names that thing.
    pub fn poll_for<T>(
        &self,
        what: &str,
        mut find: impl FnMut() -> Result<Option<T>>,
    ) -> Result<T> {
        let mut backoff = Backoff::default();
        loop {
            if let Some(found) = find()? {
                return Ok(found);
            }
            backoff
                .wait(self)
                .with_context(|| format!("still waiting for {what}"))?;
        }
    }

    pub(crate) fn ensure_running(&self) -> Result<()> {
        ensure!(!self.stop.is_cancelled(), STOPPED);
        ensure!(Instant::now() < self.deadline, TIMED_OUT);
        Ok(())
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.ensure_running().is_err()
    }

    pub(crate) fn extend_by_grace(&mut self) {
        self.deadline = self.deadline.max(Instant::now() + GRACE);
    }

    /// Runs a step that must have its chance even after a stop or a timeout.
    pub(crate) fn with_grace<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        if !self.is_interrupted() {
            return step(self);
        }
        let deadline = std::mem::replace(&mut self.deadline, Instant::now() + GRACE);
        let stop = std::mem::replace(&mut self.stop, CancellationToken::new());
        let outcome = step(self);
        (self.deadline, self.stop) = (deadline, stop);
        outcome
    }
}
