//! Requests, and what the mock says to them.

use std::fmt;

use http::{HeaderMap, Method, StatusCode};
use serde_json::Value as Json;

use crate::template::{Bindings, Endpoint};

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
}

impl Request {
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
pub(super) struct Call<'a> {
    pub request: &'a Request,
    /// The mock's address up to the end of the API's root.
    pub base: String,
    /// The placeholders of that root.
    pub scope: Bindings,
    /// What follows the root.
    pub path: &'a str,
    pub lag: u32,
}

impl Call<'_> {
    /// The values of an endpoint's placeholders, if the call is for that endpoint.
    pub fn matches(&self, endpoint: &Endpoint) -> Option<Bindings> {
        if self.request.method != endpoint.method {
            return None;
        }
        let mut bindings = self.scope.clone();
        bindings.extend(self.parameters(endpoint));
        bindings.extend(endpoint.path.capture(self.path)?);
        Some(bindings)
    }

    /// The values of the placeholders in an endpoint's query.
    pub fn parameters(&self, endpoint: &Endpoint) -> Bindings {
        let value = |(key, name): &(String, String)| {
            let value = self.request.parameter(key).filter(|text| !text.is_empty());
            Some((name.clone(), value?.to_owned()))
        };
        endpoint.query.iter().filter_map(value).collect()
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
