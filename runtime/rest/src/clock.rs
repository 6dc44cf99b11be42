//! When a handler must give up: at its time limit, or because Terraform asked it to stop.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tfsmith_plugin::{Data, Result, ensure};
use tokio::time::sleep_until;
use tokio_util::sync::CancellationToken;

pub(crate) const STOPPED: &str = "Terraform asked the provider to stop";
pub(crate) const TIMED_OUT: &str = "the operation timed out";

/// As in the Go providers, the time limit holds for the requests together, and anew for each wait.
#[derive(Clone)]
pub(crate) struct Clock {
    timeout: Duration,
    stop: CancellationToken,
    times: Arc<Mutex<Times>>,
}

struct Times {
    deadline: Instant,
    is_waiting: bool,
    /// How long the handler may go on after a stop, and when it first saw one.
    grace: Duration,
    stopped_at: Option<Instant>,
}

/// A wait with a time limit of its own, which lasts until this is dropped.
#[must_use = "the wait ends when this is dropped"]
pub struct Waiting {
    clock: Clock,
    /// What was left of the handler's time. A wait inside another one has none to give back.
    outer_time: Option<Duration>,
}

impl Clock {
    pub fn start(data: &Data) -> Self {
        let times = Times {
            deadline: Instant::now() + data.timeout(),
            is_waiting: false,
            grace: Duration::ZERO,
            stopped_at: None,
        };
        Self {
            timeout: data.timeout(),
            stop: data.stop_token().clone(),
            times: Arc::new(Mutex::new(times)),
        }
    }

    pub fn deadline(&self) -> Instant {
        self.times().deadline
    }

    pub fn time_left(&self) -> Duration {
        self.deadline().saturating_duration_since(Instant::now())
    }

    /// Gives the handler its whole time again.
    pub fn restart(&self) {
        self.times().deadline = Instant::now() + self.timeout;
    }

    /// Gives back time that must not count.
    pub fn extend(&self, time: Duration) {
        self.times().deadline += time;
    }

    pub fn begin_wait(&self) -> Waiting {
        let outer_time = (!self.is_waiting()).then(|| self.time_left());
        if outer_time.is_some() {
            self.restart();
            self.times().is_waiting = true;
        }
        Waiting {
            clock: self.clone(),
            outer_time,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.times().is_waiting
    }

    /// Lets the handler go on for this long after a stop.
    pub fn outlast_stop(&self, grace: Duration) {
        self.times().grace = grace;
    }

    /// Whether Terraform has asked for a stop, which may have yet to take effect.
    pub fn is_asked_to_stop(&self) -> bool {
        self.stop.is_cancelled()
    }

    /// Ends when a stop takes effect.
    pub async fn stopped(&self) {
        self.stop.cancelled().await;
        sleep_until(self.end_of_grace().into()).await;
    }

    pub fn ensure_not_stopped(&self) -> Result<()> {
        ensure!(
            !self.is_asked_to_stop() || self.end_of_grace() > Instant::now(),
            STOPPED
        );
        Ok(())
    }

    pub fn ensure_running(&self) -> Result<()> {
        self.ensure_not_stopped()?;
        ensure!(!self.time_left().is_zero(), TIMED_OUT);
        Ok(())
    }

    pub fn is_interrupted(&self) -> bool {
        self.ensure_running().is_err()
    }

    fn end_of_grace(&self) -> Instant {
        let mut times = self.times();
        *times.stopped_at.get_or_insert_with(Instant::now) + times.grace
    }

    fn times(&self) -> MutexGuard<'_, Times> {
        self.times.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        let Some(outer_time) = self.outer_time else {
            return;
        };
        let (mut times, now) = (self.clock.times(), Instant::now());
        times.is_waiting = false;
        // A wait that ran out of time leaves the handler none either.
        if now < times.deadline {
            times.deadline = now + outer_time;
        }
    }
}
