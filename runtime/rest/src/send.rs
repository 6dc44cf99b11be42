//! Sending requests, and sending them again.

use std::time::Instant;

use serde_json::json;
use tfsmith_plugin::{Error, ErrorContext, Result, ensure};
use url::Url;

use crate::{ApiError, Backoff, Context, Json, Method, NoAnswer, Request, Response, hook};

/// How often a request that gets no answer is tried, which takes about two seconds of pauses.
const UNANSWERED_ATTEMPTS: u32 = 7;

/// The query parameter that lists what an update changes.
pub(crate) const MASK_PARAMETER: &str = "updateMask";

/// A successful reply.
pub(crate) struct Reply {
    pub json: Json,
    pub response: Response,
}

/// The attempts at one request so far.
#[derive(Default)]
pub(crate) struct Retries {
    backoff: Backoff,
    failed: u32,
    unanswered: u32,
}

impl Retries {
    /// Pauses if `error` is worth another attempt, and else gives it back.
    pub fn pause_or_fail(&mut self, context: &Context, error: Error) -> Result<()> {
        self.failed += 1;
        let mut pause = self.backoff.advance(context);
        let transient = if let Some(error) = ApiError::of(&error) {
            pause = pause.max(error.retry_after.unwrap_or_default());
            context.should_retry(error)
        } else {
            self.unanswered += 1;
            self.unanswered < UNANSWERED_ATTEMPTS
                && NoAnswer::of(&error).is_some_and(|error| error.transient)
        };
        if !transient
            || self.failed >= context.client.platform.max_attempts()
            || context.is_interrupted()
        {
            return Err(error);
        }
        if pause >= context.deadline.saturating_duration_since(Instant::now()) {
            return Err(
                error.context("the operation timed out, as no time is left for another attempt")
            );
        }
        context.sleep(pause).map_err(|cause| error.context(cause))
    }
}

impl Context<'_> {
    /// A request with no body to the URL that a template gives.
    pub fn request(&self, method: Method, template: &str) -> Result<Request> {
        Ok(Request::new(method, self.url(template)?))
    }

    /// Sends `body`, or none if it is null, to the URL that a template gives, and gives the reply.
    pub fn call(&self, method: Method, template: &str, body: Json) -> Result<Json> {
        self.send(&self.request(method, template)?.with_body(body))
    }

    /// Reads the URL that a template gives. A 404 is `None`.
    pub fn find(&self, template: &str) -> Result<Option<Json>> {
        match self.call(Method::Get, template, Json::Null) {
            Err(error) if ApiError::is(&error, 404) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Sends a request, and again after errors that may pass. An empty reply is `{}`.
    pub fn send(&self, request: &Request) -> Result<Json> {
        Ok(self.send_for_reply(request)?.json)
    }

    /// Sends a request with no second attempt.
    pub fn send_once(&self, request: &Request) -> Result<Json> {
        Ok(self.attempt(request)?.json)
    }

    pub(crate) fn send_for_reply(&self, request: &Request) -> Result<Reply> {
        let mut retries = Retries::default();
        loop {
            match self.attempt(request) {
                Ok(reply) => return Ok(reply),
                Err(error) => retries.pause_or_fail(self, error)?,
            }
        }
    }

    pub(crate) fn attempt(&self, request: &Request) -> Result<Reply> {
        let (method, address) = (request.method, request.address());
        let mut outgoing = request.clone();
        if !request.mask.is_empty() {
            outgoing.set_query(MASK_PARAMETER, request.mask.join(","));
        }
        let platform = self.client.platform.as_ref();
        let outcome = platform.send(self, outgoing);
        // The id and the address may be made of sensitive attributes, so neither is logged.
        let resource = self.data.schema().name;
        match &outcome {
            Ok(response) => tracing::debug!("{resource}: {method} got HTTP {}", response.status),
            Err(_) => tracing::debug!("{resource}: {method} got no reply"),
        }
        outcome
            .and_then(|response| {
                if !(200..300).contains(&response.status) {
                    return Err(ApiError::from_response(platform, &response).into());
                }
                let json = parse(method, &response)?;
                Ok(Reply { json, response })
            })
            .with_context(|| format!("{method} {address}"))
    }

    fn should_retry(&self, error: &ApiError) -> bool {
        let any = |tests: &[hook::ErrorTest]| tests.iter().any(|test| test(error));
        !any(self.abort) && (self.client.platform.should_retry(error) || any(self.retry))
    }
}

fn parse(method: Method, response: &Response) -> Result<Json, NoAnswer> {
    if response.body.trim_ascii().is_empty() {
        return Ok(json!({}));
    }
    let media_type = response.header("content-type").unwrap_or("no content type");
    match serde_json::from_slice(&response.body) {
        Ok(Json::Null) => Ok(json!({})),
        Ok(json) => Ok(json),
        Err(error) if error.is_eof() => Err(NoAnswer::lost("the reply was cut off")),
        // Some APIs confirm a write with a word.
        Err(_) if method != Method::Get && media_type.starts_with("text/plain") => Ok(json!({})),
        Err(error) => Err(NoAnswer::unusable(format!(
            "the reply ({media_type}) is not JSON: {error}"
        ))),
    }
}

/// The URL that the reply to `request` links to. Credentials must not follow a link to another origin.
pub(crate) fn follow_link(request: &Request, link: &str) -> Result<String> {
    let base = Url::parse(&request.url)?;
    let target = base
        .join(link)
        .context("the API links to a URL that is not valid")?;
    ensure!(
        target.origin() == base.origin(),
        "the API links to {}, where credentials must not follow",
        target.origin().ascii_serialization()
    );
    Ok(target.into())
}
