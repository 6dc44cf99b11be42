//! What the provider sends and receives, for the log and for an observer.

use std::sync::OnceLock;
use std::time::Duration;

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
