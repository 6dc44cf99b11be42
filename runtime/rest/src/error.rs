//! The two ways in which a request fails.

use std::fmt;
use std::time::Duration;

use http::StatusCode;
use tfsmith_plugin::Error;

use crate::{Json, JsonPath, Platform, Response, rate_limit};

/// A reply whose status is no success.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ApiError {
    /// The HTTP status.
    pub status: u16,
    /// What the API said.
    pub message: String,
    /// The whole body: its JSON, or else its text.
    pub body: Json,
    /// How long the API asks us to wait.
    pub retry_after: Option<Duration>,
}

impl ApiError {
    /// An error with no body.
    pub fn new(status: u16, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
            body: Json::Null,
            retry_after: None,
        }
    }

    /// The same error with this body.
    #[must_use]
    pub fn with_body(self, body: Json) -> Self {
        Self { body, ..self }
    }

    /// The API's error behind `error`, if that is its cause.
    pub fn of(error: &Error) -> Option<&Self> {
        error.downcast_ref()
    }

    /// Whether the cause of `error` is a reply with this status.
    pub fn is(error: &Error, status: u16) -> bool {
        Self::of(error).is_some_and(|error| error.status == status)
    }

    /// Whether the cause of `error` is the API's word that the object is not there.
    pub fn is_absence(error: &Error) -> bool {
        Self::of(error).is_some_and(Self::says_absent)
    }

    /// Whether the status is 404 or 410.
    pub fn says_absent(&self) -> bool {
        matches!(self.status, 404 | 410)
    }

    /// Whether it is a 400 in place of a 404, as in "No engine at kv/".
    pub(crate) fn refuses_as_absent(&self) -> bool {
        const PHRASES: [&str; 4] = ["not found", "not find", "not exist", "no such"];
        let message = self.message.to_lowercase();
        let is_none_there = message.starts_with("no ") && message.contains(" at ");
        self.status == 400 && (is_none_there || PHRASES.iter().any(|own| message.contains(own)))
    }

    /// Some APIs answer 403 to a client that is too quick, and say when to come back.
    pub(crate) fn is_rate_limit(&self) -> bool {
        self.status == 429 || (self.status == 403 && self.retry_after.is_some())
    }

    /// Whether the message or any other part of the body holds `text`.
    pub fn mentions(&self, text: &str) -> bool {
        self.message.contains(text) || self.body.to_string().contains(text)
    }

    pub(crate) fn from_response(platform: &dyn Platform, response: &Response) -> Self {
        let text = String::from_utf8_lossy(&response.body);
        let body = serde_json::from_str(&text).unwrap_or_else(|_| Json::from(text.as_ref()));
        Self {
            status: response.status,
            message: platform
                .error_message(&body)
                .unwrap_or_else(|| text.trim().to_owned()),
            body,
            retry_after: rate_limit::delay(response),
        }
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "HTTP {}", self.status)?;
        let status = StatusCode::from_u16(self.status).ok();
        if let Some(reason) = status.and_then(|status| status.canonical_reason()) {
            write!(formatter, " {reason}")?;
        }
        if !self.message.is_empty() {
            write!(formatter, ": {}", self.message)?;
        }
        Ok(())
    }
}

impl std::error::Error for ApiError {}

/// The message of an error body in a common form: Google's, OAuth's, JSON:API's, RFC 9457's.
pub(crate) fn usual_message(body: &Json) -> Option<String> {
    const PLACES: [&str; 6] = [
        "error.message",
        "error_description",
        "message",
        "detail",
        "error",
        "title",
    ];
    let own = |json: &Json| {
        let mut places = PLACES.iter().map(|place| json.text(place));
        places.find(|text| !text.is_empty()).map(str::to_owned)
    };
    let detail = |json: &Json| match json {
        Json::String(text) => text.clone(),
        _ => own(json).unwrap_or_else(|| json.to_string()),
    };
    let details = match body.at("errors") {
        Json::Null => Vec::new(),
        Json::Array(items) => items.iter().map(detail).collect(),
        other => vec![detail(other)],
    };
    let mut parts: Vec<String> = own(body).into_iter().chain(details).collect();
    parts.dedup();
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// A request that got no reply that can be used.
#[derive(Clone, Debug)]
pub struct NoAnswer {
    /// Whether the server may have acted on it.
    pub(crate) sent: bool,
    pub(crate) silence: Silence,
    cause: String,
}

/// Why there is no reply to use, which decides how long further attempts go on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Silence {
    /// None came.
    Outage,
    /// One came that is not what the API gives: a gateway's, or one that the definition does not foresee.
    Stranger,
    /// Another would be no better.
    Lasting,
}

impl NoAnswer {
    /// The request never reached the server.
    pub fn unsent(cause: impl fmt::Display) -> Self {
        Self {
            sent: false,
            ..Self::lost(cause)
        }
    }

    /// The request may have reached the server, but its reply was late or cut off.
    pub fn lost(cause: impl fmt::Display) -> Self {
        Self {
            sent: true,
            silence: Silence::Outage,
            cause: format!("{cause:#}"),
        }
    }

    /// The reply cannot be used, and another would be no better.
    pub(crate) fn unusable(cause: impl fmt::Display) -> Self {
        Self {
            silence: Silence::Lasting,
            ..Self::lost(cause)
        }
    }

    /// The reply is not believed, and says nothing of the object.
    pub(crate) fn doubted(cause: impl fmt::Display) -> Self {
        Self {
            silence: Silence::Stranger,
            ..Self::unsent(cause)
        }
    }

    pub(crate) fn of(error: &Error) -> Option<&Self> {
        error.downcast_ref()
    }
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.cause)
    }
}

impl std::error::Error for NoAnswer {}
