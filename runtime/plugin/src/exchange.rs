//! What the provider sends and receives, for the log and for an observer.

use std::sync::OnceLock;
use std::time::Duration;

use tracing::Level;

use crate::log::inert;

/// The target of the events here, whose texts have no secret left to hide.
pub(crate) const TARGET: &str = module_path!();

/// How many bytes of a body a line holds. Terraform breaks a line of over 64 KiB into several.
const BODY_LIMIT: usize = 16 << 10;
/// The same for a URL or a cause.
const TEXT_LIMIT: usize = 2 << 10;

type Observer = Box<dyn Fn(&Exchange) + Send + Sync>;

static OBSERVER: OnceLock<Observer> = OnceLock::new();

/// One request and its reply. Credentials and sensitive values are masked in all of its texts.
#[derive(Clone, Debug)]
pub struct Exchange {
    /// The request's method.
    pub method: String,
    /// The request's URL, with its query.
    pub url: String,
    /// The reply's status, if there was a reply.
    pub status: Option<u16>,
    /// Whether it is certain that the request did not reach the server.
    pub is_unsent: bool,
    /// The reply's `Allow` header, or nothing.
    pub allow: String,
    /// How long the reply took.
    pub time: Duration,
    /// The request's body, compact if it is JSON, and empty if there is none.
    pub sent: String,
    /// The reply's body in the same form, or the cause if there was no reply.
    pub received: String,
}

/// Calls `observer` after every request of this process, whatever is logged. The first observer stays.
pub fn observe_exchanges(observer: impl Fn(&Exchange) + Send + Sync + 'static) {
    OBSERVER.get_or_init(|| Box::new(observer));
}

impl Exchange {
    /// Whether the log or an observer takes exchanges.
    pub fn is_wanted() -> bool {
        OBSERVER.get().is_some() || tracing::event_enabled!(Level::DEBUG)
    }

    /// Whether either takes their bodies.
    pub fn are_bodies_wanted() -> bool {
        OBSERVER.get().is_some() || tracing::event_enabled!(Level::TRACE)
    }

    /// Gives it to the observer, and logs it as a request for `subject`. Its texts must be masked.
    pub fn report(mut self, subject: &str) {
        for text in [&mut self.url, &mut self.sent, &mut self.received] {
            *text = inert(text);
        }
        let request = format!("{subject}: {} {}", self.method, cut(&self.url, TEXT_LIMIT));
        let (time, sent, received) = (self.time.as_millis(), &self.sent, &self.received);
        if !sent.is_empty() {
            tracing::trace!("{request} sent {}", cut(sent, BODY_LIMIT));
        }
        match self.status {
            Some(status) => tracing::debug!("{request} got HTTP {status} in {time} ms"),
            None => tracing::debug!(
                "{request} got no reply in {time} ms: {}",
                cut(received, TEXT_LIMIT)
            ),
        }
        if self.status.is_some() && !received.is_empty() {
            tracing::trace!("{request} received {}", cut(received, BODY_LIMIT));
        }
        if let Some(observer) = OBSERVER.get() {
            observer(&self);
        }
    }
}

fn cut(text: &str, limit: usize) -> String {
    match text.split_at(text.floor_char_boundary(limit)) {
        (whole, "") => whole.to_owned(),
        (start, rest) => format!("{start}… ({} more bytes)", rest.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_between_characters_and_says_what_is_left() {
        assert_eq!(cut("abé", 4), "abé");
        assert_eq!(cut("abéd", 3), "ab… (3 more bytes)");
    }
}
