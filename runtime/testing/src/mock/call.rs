//! Requests, and what the mock says to them.

use std::fmt;

use http::{HeaderMap, Method, StatusCode};
use serde_json::Value as Json;
use tfsmith_model::api::Operation;

use crate::template::{Bindings, Pattern, query_of};

/// A request that the mock received, and its answer.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// Its method.
    pub method: Method,
    /// Its path, percent-decoded.
    pub path: String,
    /// Its query parameters, in order.
    pub query: Vec<(String, String)>,
    /// Its headers.
    pub headers: HeaderMap,
    /// Its body, null if it had none. A body that is not JSON is one string.
    pub body: Json,
    /// The status of the answer.
    pub status: u16,
    /// Why it was refused, if it was.
    pub refusal: Option<String>,
    /// Whether it is meant to change something, which not every `POST` is.
    pub writes: bool,
    /// Whether its answer is an operation that it started.
    pub starts_operation: bool,
}

impl Request {
    /// Whether a fault for this method and this part of a path is about it.
    pub(crate) fn matches(&self, method: &Method, path: &str) -> bool {
        self.method == method && self.path.contains(path)
    }

    /// The value of a query parameter.
    pub fn parameter(&self, key: &str) -> Option<&str> {
        let (_, value) = self.query.iter().find(|(own, _)| own == key)?;
        Some(value)
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.status, self.method, self.path)?;
        for (index, (key, value)) in self.query.iter().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { '?' } else { '&' })?;
        }
        match &self.refusal {
            Some(message) => write!(f, ": {message}"),
            None => Ok(()),
        }
    }
}

/// A request, as one API sees it.
#[derive(Clone)]
pub(super) struct Call<'a> {
    pub request: &'a Request,
    /// The mock's address up to the end of the API's root.
    pub base: String,
    /// The placeholders of that root.
    pub scope: Bindings,
    /// What follows the root.
    pub path: &'a str,
    /// The list of what it updates, if it has one.
    pub mask: Option<&'a str>,
    pub lag: u32,
    /// The object in its body, where that is a form or has an envelope.
    pub object: Option<Json>,
}

impl Call<'_> {
    /// The values of an operation's placeholders, if the call is for that operation.
    pub fn matches(&self, operation: &Operation) -> Option<Bindings> {
        if self.request.method != operation.method.as_str() {
            return None;
        }
        let in_path = Pattern::path_of(operation).capture(self.path)?;
        let mut bindings = self.scope.clone();
        bindings.extend(self.parameters(operation));
        bindings.extend(in_path);
        Some(bindings)
    }

    /// The values of the placeholders in an operation's query.
    pub fn parameters(&self, operation: &Operation) -> Bindings {
        let value = |(key, name): (String, String)| {
            let value = self.request.parameter(&key).filter(|text| !text.is_empty());
            Some((name, value?.to_owned()))
        };
        query_of(operation).into_iter().filter_map(value).collect()
    }
}

pub(super) type Answer<T = Json> = Result<T, Refusal>;

#[derive(Clone, Debug)]
pub(super) struct Refusal {
    pub status: StatusCode,
    pub message: String,
}

impl Refusal {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self {
            status: StatusCode::BAD_REQUEST,
            message: message.into(),
        }
    }

    pub fn not_found(path: &str) -> Self {
        Self {
            status: StatusCode::NOT_FOUND,
            message: format!("{path} was not found"),
        }
    }

    pub fn conflict(message: impl Into<String>) -> Self {
        Self {
            status: StatusCode::CONFLICT,
            message: message.into(),
        }
    }
}
