//! Which failures are worth another attempt, for how long, and after what pause.

use std::time::{Duration, Instant};

use tfsmith_plugin::{Error, Result};

use crate::error::Silence;
use crate::{ApiError, Backoff, Context, NoAnswer, hook};

/// How long reads wait for the effect of a write that got a 202, and no job to follow.
const UNCONFIRMED: Duration = Duration::from_mins(5);

const FIRST_RATE_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_RATE_PAUSE: Duration = Duration::from_secs(16);

/// How long a platform goes on trying. The operation's time limit holds as well.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For the reply to one request.
    pub request: Duration,
    /// After errors that may pass.
    pub errors: Duration,
    /// After no reply, or one that is not the API's.
    pub outage: Duration,
    /// Under a rate limit, beyond any time that the API names.
    pub rate_limit: Duration,
    /// Before a resource's abort predicates overrule the platform's own retries.
    pub before_abort: Duration,
    /// For a read to show what was just written.
    pub first_read: Duration,
    /// After a create, while a refresh may still reach a replica that lacks the object.
    pub replication: Duration,
}

impl Patience {
    /// Enough to outlast a restart of the API, and little enough that a lasting error shows soon.
    pub const USUAL: Self = Self {
        request: Duration::from_secs(120),
        errors: Duration::from_secs(30),
        outage: Duration::from_secs(30),
        rate_limit: Duration::from_secs(300),
        before_abort: Duration::ZERO,
        first_read: Duration::from_secs(30),
        replication: Duration::ZERO,
    };
}

/// The attempts at one request so far.
#[derive(Default)]
pub(crate) struct Retries {
    /// Since when attempts fail in the present way, and whether that is a rate limit.
    trouble: Option<(Instant, bool)>,
    backoff: Backoff,
    rate_limits: u32,
}

impl Retries {
    /// Pauses if `error` is worth another attempt, and else gives it back.
    pub fn pause_or_fail(&mut self, context: &Context, error: Error) -> Result<()> {
        let reply = ApiError::of(&error);
        let is_limited = reply.is_some_and(ApiError::is_rate_limit);
        self.trouble
            .take_if(|(_, was_limited)| *was_limited != is_limited);
        let (since, _) = *self.trouble.get_or_insert((Instant::now(), is_limited));
        let patience_left = context.window(&error).saturating_sub(since.elapsed());
        let clock = &context.clock;
        if patience_left.is_zero()
            || context.hasty
            || clock.is_asked_to_stop()
            || clock.is_interrupted()
        {
            return Err(error);
        }
        let named = reply
            .and_then(|reply| reply.retry_after)
            .unwrap_or_default();
        if named > patience_left {
            return Err(error);
        }
        let pause = self
            .next_pause(context, is_limited)
            .min(patience_left)
            .max(named);
        if pause >= clock.time_left() {
            return Err(
                error.context("the operation timed out, as no time is left for another attempt")
            );
        }
        context.sleep(pause).map_err(|cause| error.context(cause))
    }

    fn next_pause(&mut self, context: &Context, is_limited: bool) -> Duration {
        if !is_limited {
            return self.backoff.advance(context);
        }
        let pause = FIRST_RATE_PAUSE.saturating_mul(2_u32.saturating_pow(self.rate_limits));
        self.rate_limits += 1;
        // Handlers that were refused together must not come back together.
        (pause.min(LONGEST_RATE_PAUSE)).mul_f64(1.0 + fastrand::f64() / 4.0)
    }
}

impl Context<'_> {
    /// For how long after its first failure a request that now fails like this is sent again.
    fn window(&self, error: &Error) -> Duration {
        let patience = self.patience();
        if let Some(error) = ApiError::of(error) {
            return self.window_after_reply(error, patience);
        }
        match NoAnswer::of(error).map(|error| error.silence) {
            // To give up on a wait would taint an object that may well be sound.
            Some(Silence::Outage) if self.clock.is_waiting() => Duration::MAX,
            Some(Silence::Outage | Silence::Stranger) => patience.outage,
            Some(Silence::Lasting) | None => Duration::ZERO,
        }
    }

    fn window_after_reply(&self, error: &ApiError, patience: Patience) -> Duration {
        let any = |tests: &[hook::ErrorTest]| tests.iter().any(|test| test(error));
        let is_usual = error.is_rate_limit() || self.client.platform.should_retry(error);
        match (any(self.abort), is_usual || any(self.retry)) {
            (true, _) if is_usual => patience.before_abort,
            (true, _) | (_, false) => Duration::ZERO,
            _ if self.clock.is_waiting() && matches!(error.status, 429 | 502..=504) => {
                Duration::MAX
            }
            _ => match error.retry_after {
                Some(named) => patience.rate_limit.saturating_add(named),
                None if error.is_rate_limit() => patience.rate_limit,
                None => patience.errors,
            },
        }
    }

    pub(crate) fn patience(&self) -> Patience {
        let usual = self.client.platform.patience();
        match self.is_unconfirmed {
            true => Patience {
                first_read: UNCONFIRMED,
                replication: UNCONFIRMED,
                ..usual
            },
            false => usual,
        }
    }

    /// Runs a step that sends one request, and again after failures that may pass.
    pub(crate) fn retrying<T>(
        &mut self,
        mut step: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut retries = Retries::default();
        loop {
            match step(self) {
                Ok(outcome) => return Ok(outcome),
                Err(error) => retries.pause_or_fail(self, error)?,
            }
        }
    }
}
