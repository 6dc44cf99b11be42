//! A server that trades one credential for another.

use reqwest::{Client, RequestBuilder, redirect};
use tfsmith_plugin::{Error, ErrorContext, Result, bail};
use tfsmith_rest::{Json, JsonPath, NoAnswer, RequestLog, Response, is_loopback};
use url::Url;

use super::tokens::FETCH_TIMEOUT;

/// How many characters of a server's explanation an error shows.
const EXCERPT: usize = 300;
/// A word of this length that is part of a credential is not so by chance.
const TELLING_LENGTH: usize = 12;

pub(super) struct Endpoint {
    url: Url,
    http: Client,
}

impl Endpoint {
    pub fn new(url: &str) -> Result<Self> {
        let url = Url::parse(url)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.context("the address for tokens is no https:// or http:// URL")?;
        let mut builder = Client::builder()
            .redirect(redirect::Policy::none())
            .timeout(FETCH_TIMEOUT);
        if is_loopback(&url) {
            builder = builder.no_proxy();
        }
        let http = builder.build().context("cannot set up HTTPS")?;
        Ok(Self { url, http })
    }

    /// Posts a request that carries `credential`, which no error shows.
    ///
    /// A failure that may pass is a [`NoAnswer`], so that the request that needs the token is tried
    /// again. None is an `ApiError`, or the engine would take a 404 to be about its object.
    pub async fn post(
        &self,
        credential: &str,
        fill: impl FnOnce(RequestBuilder) -> RequestBuilder,
    ) -> Result<Json> {
        let server = self.url.origin().ascii_serialization();
        let unanswered = |error: reqwest::Error| {
            let cause = Error::from(error.without_url());
            NoAnswer::unsent(format!("cannot get a token from {server}: {cause:#}"))
        };
        let request = fill(self.http.post(self.url.clone())).build();
        let request = request.map_err(unanswered)?;
        let mut log = RequestLog::signing_in(credential);
        let sent = request.body().and_then(reqwest::Body::as_bytes);
        log.start("POST", self.url.as_str(), sent.unwrap_or_default());
        let outcome = self
            .send(request)
            .await
            .map_err(|error| unanswered(error).into());
        log.end(&outcome);
        let Response { status, body, .. } = outcome?;
        let body: Json = serde_json::from_slice(&body).unwrap_or_default();
        let refusal = || {
            let reason = explanation(&body, credential);
            format!("{server} gives no token: HTTP {status} {reason}")
                .trim_end()
                .to_owned()
        };
        match status {
            200..300 => Ok(body),
            408 | 429 | 500.. => bail!(NoAnswer::unsent(refusal())),
            _ => bail!(refusal()),
        }
    }

    async fn send(&self, request: reqwest::Request) -> reqwest::Result<Response> {
        let reply = self.http.execute(request).await?;
        Ok(Response {
            status: reply.status().as_u16(),
            headers: reply.headers().clone(),
            body: reply.bytes().await?.into(),
        })
    }
}

/// What an OAuth server or a Google API says of a failure, less any echo of the credential.
fn explanation(body: &Json, credential: &str) -> String {
    let mut parts =
        Vec::from(["error", "error_description", "error.message"].map(|path| body.text(path)));
    parts.retain(|part| !part.is_empty());
    let said = parts.join(": ");
    let words = said.split(|c: char| !(c.is_ascii_alphanumeric() || "-_".contains(c)));
    let echoes = words.filter(|word| word.len() >= TELLING_LENGTH && credential.contains(word));
    let cleared = [credential]
        .into_iter()
        .chain(echoes)
        .fold(said.clone(), |text, echo| text.replace(echo, "(hidden)"));
    cleared
        .replace(char::is_control, " ")
        .chars()
        .take(EXCERPT)
        .collect()
}
