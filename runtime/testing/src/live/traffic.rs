//! The requests that a provider makes for one call.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tfsmith_plugin::{Exchange, Value};
use tfsmith_protocol::Provider;

use super::turns::Turn;

/// How often a guess may get a 500, or be read for in vain, before a hasty call is stopped.
const REPEATS: usize = 3;
const LEAST_WAIT: Duration = Duration::from_secs(1);
/// How many characters of a body a finding shows.
const SHOWN: usize = 600;

/// When to stop a call that the provider would go on with for up to half a minute.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Haste {
    Never,
    /// Many servers answer a value that they do not like with a 500.
    AfterErrors,
    /// Also when reads do not show the write.
    AfterErrorsAndReads,
}

#[derive(Clone, Default)]
pub(super) struct Traffic {
    exchanges: Vec<Exchange>,
    pub was_cut_short: bool,
}

struct Watch {
    traffic: Traffic,
    haste: Haste,
    provider: Arc<dyn Provider>,
    /// Given up once the call only waits.
    turn: Option<Turn>,
    last_write: Instant,
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Makes calls to a provider of this process, which sends its requests from the caller's thread.
pub(super) fn of<T>(
    provider: &Arc<dyn Provider>,
    turn: Turn,
    haste: Haste,
    calls: impl FnOnce() -> T,
) -> (T, Traffic) {
    WATCH.set(Some(Watch {
        traffic: Traffic::default(),
        haste,
        provider: Arc::clone(provider),
        turn: Some(turn),
        last_write: Instant::now(),
    }));
    let outcome = calls();
    (
        outcome,
        WATCH.take().map(|watch| watch.traffic).unwrap_or_default(),
    )
}

pub(super) fn note(exchange: &Exchange) {
    WATCH.with_borrow_mut(|watch| {
        let Some(watch) = watch else { return };
        watch.traffic.exchanges.push(exchange.clone());
        if is_write(exchange) {
            watch.last_write = Instant::now();
        }
        let all = watch.traffic.exchanges.iter();
        if all.filter(|own| is_same_request(own, exchange)).count() > REPEATS + 1 {
            watch.turn = None;
        }
        if !watch.traffic.was_cut_short && watch.is_in_vain(exchange) {
            watch.traffic.was_cut_short = true;
            drop(watch.provider.stop());
        }
    });
}

impl Watch {
    fn is_in_vain(&self, last: &Exchange) -> bool {
        let all = self.traffic.exchanges.iter().rev();
        let is_alike = |own: &&Exchange| is_same_request(own, last) && own.status == last.status;
        match (self.haste, last.status) {
            (Haste::Never, _) => false,
            (_, Some(500)) => all.filter(is_alike).count() >= REPEATS,
            (Haste::AfterErrorsAndReads, Some(200)) if !is_write(last) => {
                let is_done = |write: &Exchange| write.status != Some(202);
                self.traffic.last_write().is_some_and(is_done)
                    && all
                        .take_while(|own| !is_write(own))
                        .filter(is_alike)
                        .count()
                        > REPEATS
                    && self.last_write.elapsed() > LEAST_WAIT
            }
            _ => false,
        }
    }
}

impl Traffic {
    /// The last write that the API answered with an error, and did not take later.
    pub fn refusal(&self) -> Option<&Exchange> {
        let place =
            (self.exchanges.iter()).rposition(|own| is_write(own) && own.status >= Some(400))?;
        let (refused, later) = self.exchanges[place..].split_first()?;
        (!later
            .iter()
            .any(|own| is_same_request(own, refused) && is_success(own)))
        .then_some(refused)
    }

    /// The first write that the API took.
    pub fn accepted(&self) -> Option<&Exchange> {
        self.writes().find(|own| is_success(own))
    }

    /// Whether the reply to that says that something new has been made.
    pub fn claims_creation(&self) -> bool {
        matches!(self.accepted().and_then(|own| own.status), Some(201 | 202))
    }

    /// The body of that reply.
    pub fn first_reply(&self) -> Value {
        self.accepted().map_or("", |own| &own.received).into()
    }

    /// Whether the API has not answered the last requests, or only through a gateway's error.
    pub fn ends_in_outage(&self) -> bool {
        let is_unanswered = |own: &&Exchange| matches!(own.status, None | Some(502..=504));
        self.exchanges
            .iter()
            .rev()
            .take_while(is_unanswered)
            .count()
            > REPEATS
    }

    /// Whether each write got an answer which shows that it did nothing.
    pub fn changed_nothing(&self) -> bool {
        self.writes()
            .all(|own| own.is_unsent || matches!(own.status, Some(400..=499 | 501)))
    }

    /// Whether the API has answered any of them as it does a known client.
    pub fn is_welcome(&self) -> bool {
        self.exchanges
            .iter()
            .any(|own| own.status.is_some_and(|status| status != 401))
    }

    pub fn last_write(&self) -> Option<&Exchange> {
        self.writes().next_back()
    }

    pub fn last(&self) -> Option<&Exchange> {
        self.exchanges.last()
    }

    fn writes(&self) -> impl DoubleEndedIterator<Item = &Exchange> {
        self.exchanges.iter().filter(|own| is_write(own))
    }

    /// The refused write, or else the last write and the read after it.
    pub fn shown(&self) -> Option<String> {
        let telling = match self.refusal() {
            Some(refused) => [Some(refused), None],
            None => [self.last_write(), self.last().filter(|own| !is_write(own))],
        };
        let lines = Vec::from_iter(telling.into_iter().flatten().map(show));
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

fn show(exchange: &Exchange) -> String {
    let cut = |body: &str| match body.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &body[..end]),
        None => body.to_owned(),
    };
    let status = (exchange.status).map_or("no reply:".to_owned(), |own| own.to_string());
    let request = format!(
        "{} {} {}",
        exchange.method,
        exchange.url,
        cut(&exchange.sent)
    );
    let reply = format!("-> {status} {}", cut(&exchange.received));
    format!("{}\n{}", request.trim_end(), reply.trim_end())
}

fn is_write(exchange: &Exchange) -> bool {
    exchange.method != "GET"
}

fn is_success(exchange: &Exchange) -> bool {
    matches!(exchange.status, Some(200..400))
}

fn is_same_request(one: &Exchange, other: &Exchange) -> bool {
    one.method == other.method && one.url == other.url
}
