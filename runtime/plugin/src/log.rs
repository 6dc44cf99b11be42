//! Sends `tracing` events to stderr, which Terraform merges into its own log.

use std::io::{self, Write};
use std::{env, fmt, panic};

use tracing::field::{Field, Visit};
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Metadata, Subscriber, span};

use crate::exchange;
use crate::secrets::{Secrets, is_direction_mark};

/// Logs at the level of `TF_LOG_PROVIDER` or else `TF_LOG`.
pub fn start() {
    let setting = ["TF_LOG_PROVIDER", "TF_LOG"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()));
    let level = setting.as_deref().map_or(LevelFilter::OFF, parse_level);
    if tracing::subscriber::set_global_default(Log { level }).is_err() {
        tracing::debug!("the provider has a log subscriber of its own");
    }
    // A panic's message may quote a value. It reaches the user as a diagnostic instead.
    panic::set_hook(Box::new(|panic| {
        if let Some(location) = panic.location() {
            tracing::error!("panic at {location}");
        }
    }));
}

/// Terraform takes any word that is no level, `JSON` included, for `TRACE`.
fn parse_level(setting: &str) -> LevelFilter {
    match setting.to_ascii_uppercase().as_str() {
        "OFF" => LevelFilter::OFF,
        "ERROR" => LevelFilter::ERROR,
        "WARN" => LevelFilter::WARN,
        "INFO" => LevelFilter::INFO,
        "DEBUG" => LevelFilter::DEBUG,
        _ => LevelFilter::TRACE,
    }
}

/// One line that steers neither a terminal nor a CI runner. Its escapes are JSON's, so JSON stays JSON.
pub(crate) fn inert(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        let steers = c.is_control()
            || is_direction_mark(c)
            || matches!(c, '\u{2028}' | '\u{2029}')
            || (c == '[' && line.ends_with("##"));
        match c {
            '\n' => line.push_str("\\n"),
            _ if steers => line.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => line.push(c),
        }
    }
    line
}

struct Log {
    level: LevelFilter,
}

impl Log {
    /// HTTP libraries put headers and bodies in their debug events, so only ours pass.
    fn admits(&self, level: Level, target: &str) -> bool {
        level <= self.level && (level <= Level::INFO || target.starts_with("tfsmith"))
    }
}

impl Subscriber for Log {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && self.admits(*metadata.level(), metadata.target())
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(self.level)
    }

    fn event(&self, event: &Event<'_>) {
        let mut message = Message::default();
        event.record(&mut message);
        // Terraform takes each line's level from its prefix.
        let level = event.metadata().level();
        // In an exchange, a short credential would also hide a status or a time that is spelt like it.
        let shown = match event.metadata().target() {
            exchange::TARGET => message.0,
            _ => Secrets::credentials().hide(&message.0),
        };
        let text: String = (shown.lines())
            .map(|line| format!("[{level}] {}\n", inert(line)))
            .collect();
        // With stderr closed there is nowhere left to report to.
        let _ = io::stderr().write_all(text.as_bytes());
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}

    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}

    fn enter(&self, _: &span::Id) {}

    fn exit(&self, _: &span::Id) {}
}

#[derive(Default)]
struct Message(String);

impl Visit for Message {
    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        match field.name() {
            "message" => self.0.insert_str(0, &format!("{value:?}")),
            name => self.0.push_str(&format!(" {name}={value:?}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_are_read_as_terraform_reads_them() {
        assert_eq!(parse_level("debug"), LevelFilter::DEBUG);
        assert_eq!(parse_level("off"), LevelFilter::OFF);
        assert_eq!(parse_level("JSON"), LevelFilter::TRACE);
        assert_eq!(parse_level("1"), LevelFilter::TRACE);
    }

    #[test]
    fn debug_events_of_other_libraries_stay_out() {
        let log = Log {
            level: LevelFilter::TRACE,
        };
        assert!(log.admits(Level::TRACE, "tfsmith_protocol"));
        assert!(log.admits(Level::WARN, "h2::codec"));
        assert!(!log.admits(Level::DEBUG, "h2::codec"));
    }
}
