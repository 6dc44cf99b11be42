//! What goes to an API, and what comes back.

use std::sync::Arc;

use http::header::{ACCEPT, CONTENT_TYPE};
use http::{HeaderMap, HeaderName, HeaderValue};
use tfsmith_plugin::{ErrorContext, Result};
use url::form_urlencoded;

use crate::{Encoding, Json, Method, from_json};

/// A request that hooks may still adjust. It has no `Debug`, as it may hold secrets.
#[derive(Clone)]
pub struct Request {
    /// Its method.
    pub method: Method,
    /// Its whole URL.
    pub url: String,
    /// Its body, or null for none.
    pub body: Json,
    /// How that body is written.
    pub encoding: Encoding,
    /// Its headers. A body has its encoding's media type unless they say otherwise.
    pub headers: HeaderMap,
    /// The fields that it updates, which the platform's mask parameter will list.
    pub mask: Vec<String>,
    pub(crate) skipped: bool,
    /// What is sent in place of the body.
    pub(crate) bytes: Option<Arc<[u8]>>,
}

impl Request {
    /// A request with no body.
    pub fn new(method: Method, url: impl Into<String>) -> Self {
        Self {
            method,
            url: url.into(),
            body: Json::Null,
            encoding: Encoding::Json,
            headers: HeaderMap::new(),
            mask: Vec::new(),
            skipped: false,
            bytes: None,
        }
    }

    /// The same request with this body.
    #[must_use]
    pub fn with_body(self, body: Json) -> Self {
        Self { body, ..self }
    }

    /// The same request with a body that is no JSON, of this media type or, if that is empty, of none.
    /// The log leaves it out, and it may take as long as the handler has.
    pub fn with_bytes(mut self, media_type: &str, bytes: Vec<u8>) -> Result<Self> {
        if !media_type.is_empty() {
            self.set_header(CONTENT_TYPE.as_str(), media_type)?;
        }
        (self.body, self.bytes) = (Json::Null, Some(bytes.into()));
        Ok(self)
    }

    /// The same request with this query parameter.
    #[must_use]
    pub fn with_query(mut self, name: &str, value: impl ToString) -> Self {
        self.set_query(name, value);
        self
    }

    /// The first value of a query parameter.
    pub fn query(&self, name: &str) -> Option<String> {
        self.parameters()
            .into_iter()
            .find_map(|(key, value)| (key == name).then_some(value))
    }

    /// Gives a query parameter this one value. Like every edit, it leaves the query in key order.
    pub fn set_query(&mut self, name: &str, value: impl ToString) {
        self.remove_query(name);
        self.add_query(name, value);
    }

    /// Gives a query parameter one more value.
    pub fn add_query(&mut self, name: &str, value: impl ToString) {
        let mut parameters = self.parameters();
        parameters.push((name.to_owned(), value.to_string()));
        self.set_parameters(parameters);
    }

    /// Drops a query parameter.
    pub fn remove_query(&mut self, name: &str) {
        let mut parameters = self.parameters();
        parameters.retain(|(key, _)| key != name);
        self.set_parameters(parameters);
    }

    /// Sets a header. A value with a line break or another control character is refused.
    pub fn set_header(&mut self, name: &str, value: &str) -> Result<()> {
        let key =
            HeaderName::try_from(name).with_context(|| format!("{name:?} is no header name"))?;
        let mut value = HeaderValue::try_from(value).ok().with_context(|| {
            format!(
                "the value of the header {name} holds a line break or another control character"
            )
        })?;
        value.set_sensitive(true);
        self.headers.insert(key, value);
        Ok(())
    }

    /// Adds an entry to the update mask, unless it is there.
    pub fn add_mask(&mut self, entry: &str) {
        if !self.mask.iter().any(|known| known == entry) {
            self.mask.push(entry.to_owned());
        }
    }

    /// Takes an entry out of the update mask, and tells whether it was there.
    pub fn remove_mask(&mut self, entry: &str) -> bool {
        let before = self.mask.len();
        self.mask.retain(|known| known != entry);
        self.mask.len() < before
    }

    /// Has the engine go on without this request and the wait for it. A skipped read keeps the state.
    pub fn skip(&mut self) {
        self.skipped = true;
    }

    /// Its method, headers and body as they go on the wire. The platform adds the URL.
    pub fn encode(mut self) -> Result<http::Request<Vec<u8>>> {
        let body = match self.encoding {
            _ if self.body.is_null() => self.bytes.as_deref().unwrap_or_default().to_vec(),
            encoding if encoding.is_form() => {
                let mut form = form_urlencoded::Serializer::new(String::new());
                let pairs = form_pairs(&self.body, self.encoding)?;
                form.extend_pairs(pairs).finish().into_bytes()
            }
            _ => serde_json::to_vec(&self.body)?,
        };
        if !self.body.is_null() {
            let media_type = HeaderValue::from_static(self.encoding.media_type());
            self.headers.entry(CONTENT_TYPE).or_insert(media_type);
        }
        let json = HeaderValue::from_static(Encoding::Json.media_type());
        self.headers.entry(ACCEPT).or_insert(json);
        let mut encoded = http::Request::new(body);
        *encoded.method_mut() = self.method.as_str().parse()?;
        *encoded.headers_mut() = self.headers;
        Ok(encoded)
    }

    /// The URL without its query, which may hold secrets.
    pub(crate) fn address(&self) -> &str {
        self.url
            .split_once('?')
            .map_or(&self.url, |(address, _)| address)
    }

    fn parameters(&self) -> Vec<(String, String)> {
        let query = self.url.split_once('?').map_or("", |(_, query)| query);
        form_urlencoded::parse(query.as_bytes())
            .into_owned()
            .collect()
    }

    fn set_parameters(&mut self, mut parameters: Vec<(String, String)>) {
        parameters.sort_by(|(left, _), (right, _)| left.cmp(right));
        self.url.truncate(self.address().len());
        if !parameters.is_empty() {
            let mut query = form_urlencoded::Serializer::new(String::new());
            self.url.push('?');
            self.url.push_str(&query.extend_pairs(parameters).finish());
        }
    }
}

/// An object as the fields of a form or a query, with brackets for nesting. Null is left out.
pub(crate) fn form_pairs(body: &Json, encoding: Encoding) -> Result<Vec<(String, String)>> {
    let fields = body.as_object().context("a form must be an object")?;
    let pairs = |(key, json): (&String, _)| pairs_below(key.clone(), json, encoding);
    Ok(fields.iter().flat_map(pairs).collect())
}

fn pairs_below(key: String, json: &Json, encoding: Encoding) -> Vec<(String, String)> {
    let is_single = |own: &Json| !own.is_object() && !own.is_array();
    match json {
        Json::Null => Vec::new(),
        Json::Object(fields) => (fields.iter())
            .flat_map(|(name, own)| pairs_below(format!("{key}[{name}]"), own, encoding))
            .collect(),
        Json::Array(items) if encoding == Encoding::JoinedForm && items.iter().all(is_single) => {
            let texts = Vec::from_iter(items.iter().map(|own| from_json(own).to_text()));
            vec![(key, texts.join(","))]
        }
        Json::Array(items) => (items.iter().enumerate())
            .flat_map(|(index, own)| {
                let repeats = encoding == Encoding::Form && is_single(own);
                let key = match repeats {
                    true => key.clone(),
                    false => format!("{key}[{index}]"),
                };
                pairs_below(key, own, encoding)
            })
            .collect(),
        _ => vec![(key, from_json(json).to_text())],
    }
}

/// A whole reply, of any status.
#[derive(Clone)]
pub struct Response {
    /// Its HTTP status.
    pub status: u16,
    /// Its headers.
    pub headers: HeaderMap,
    /// Its body.
    pub body: Vec<u8>,
}

impl Response {
    /// The first value of a header, if it is text.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }
}

/// A successful reply.
#[derive(Clone)]
pub struct Reply {
    /// Its HTTP status.
    pub status: u16,
    /// Its headers.
    pub headers: HeaderMap,
    /// Its body, or `None` if it has none.
    pub json: Option<Json>,
}

impl Reply {
    /// The first value of a header, if it is text.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    /// The body as hooks see it, where nothing and null are `{}`.
    pub fn into_json(self) -> Json {
        let json = self.json.filter(|json| !json.is_null());
        json.unwrap_or_else(|| Json::Object(Default::default()))
    }
}
