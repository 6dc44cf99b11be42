//! OAuth 2 client credentials (RFC 6749, section 4.4).

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tfsmith_plugin::{ErrorContext, Result, bail, ensure};
use tfsmith_rest::{
    Context, Encoding, Json, JsonPath, Method, NoAnswer, Request, Response, Transport,
};
use url::{Url, form_urlencoded};

use crate::authentication::{AUTHORIZATION, basic};

/// A token is renewed this long before it expires, so that it outlasts the request.
const MARGIN: Duration = Duration::from_secs(10);

pub(crate) struct ClientCredentials {
    token_url: String,
    id: String,
    secret: String,
    scopes: &'static [&'static str],
    token: Mutex<Option<Token>>,
}

struct Token {
    text: String,
    renew_at: Option<Instant>,
}

/// The two ways in which a client may present its secret.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Header,
    Form,
}

impl ClientCredentials {
    pub fn new(
        token_url: String,
        id: String,
        secret: String,
        scopes: &'static [&'static str],
    ) -> Self {
        Self {
            token_url,
            id,
            secret,
            scopes,
            token: Mutex::default(),
        }
    }

    /// Sends a request with a token, and once more with a new one if the API refuses that.
    pub fn send(
        &self,
        transport: &Transport,
        context: &Context,
        mut request: Request,
    ) -> Result<Response> {
        let token = self.token(transport, context, None)?;
        request.set_header(AUTHORIZATION, &format!("Bearer {token}"))?;
        let response = transport.send(context, request.clone())?;
        if response.status != 401 {
            return Ok(response);
        }
        let token = self.token(transport, context, Some(&token))?;
        request.set_header(AUTHORIZATION, &format!("Bearer {token}"))?;
        transport.send(context, request)
    }

    fn token(
        &self,
        transport: &Transport,
        context: &Context,
        refused: Option<&str>,
    ) -> Result<String> {
        // Held during the request, so that handlers that start together share one token.
        let mut cached = self.token.lock().unwrap_or_else(PoisonError::into_inner);
        let usable = cached.as_ref().filter(|token| {
            Some(token.text.as_str()) != refused
                && token.renew_at.is_none_or(|time| Instant::now() < time)
        });
        match usable {
            Some(token) => Ok(token.text.clone()),
            None => {
                let token = self
                    .issue(transport, context)
                    .context("cannot get an OAuth 2 token")?;
                Ok(cached.insert(token).text.clone())
            }
        }
    }

    /// No failure here is an `ApiError`, or the engine would take a 404 to be about its object.
    fn issue(&self, transport: &Transport, context: &Context) -> Result<Token> {
        let mut response = self.ask(transport, context, Style::Header)?;
        // Servers must accept the header, but many read only the form.
        if matches!(response.status, 400 | 401) {
            response = self.ask(transport, context, Style::Form)?;
        }
        let body: Json = serde_json::from_slice(&response.body).unwrap_or_default();
        let failure = || {
            let reason = format!(
                "HTTP {} {} {}",
                response.status,
                body.text("error"),
                body.text("error_description")
            );
            reason.trim_end().to_owned()
        };
        match response.status {
            200..300 => {}
            429 | 500.. => bail!(NoAnswer::unsent(failure())),
            _ => bail!(failure()),
        }
        let text = body.text("access_token").to_owned();
        ensure!(!text.is_empty(), "the reply has no access_token");
        let seconds = body
            .at("expires_in")
            .as_u64()
            .or_else(|| body.text("expires_in").parse().ok());
        let lifetime = seconds.map(|seconds| Duration::from_secs(seconds).saturating_sub(MARGIN));
        Ok(Token {
            text,
            renew_at: lifetime.and_then(|lifetime| Instant::now().checked_add(lifetime)),
        })
    }

    fn ask(&self, transport: &Transport, context: &Context, style: Style) -> Result<Response> {
        let url = Url::parse(&context.url("")?)?
            .join(&self.token_url)
            .context("token_url is no URL")?;
        let mut request = Request::new(Method::Post, url);
        request.encoding = Encoding::Form;
        request.body.set("grant_type", "client_credentials");
        if !self.scopes.is_empty() {
            request.body.set("scope", self.scopes.join(" "));
        }
        if style == Style::Header {
            let encode =
                |text: &str| form_urlencoded::byte_serialize(text.as_bytes()).collect::<String>();
            request.set_header(
                AUTHORIZATION,
                &basic(&encode(&self.id), &encode(&self.secret)),
            )?;
        } else {
            request.body.set("client_id", self.id.as_str());
            request.body.set("client_secret", self.secret.as_str());
        }
        // Whatever became of this request, the one that needs the token was not sent.
        let sent = transport.send(context, request);
        sent.map_err(|error| NoAnswer::unsent(error).into())
    }
}
