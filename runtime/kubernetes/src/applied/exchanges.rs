//! The further requests that it takes to get an answer which can be relied on.

use std::time::{Duration, Instant};

use tfsmith_plugin::{Error, Result, anyhow};
use tfsmith_rest::{
    ApiError, Backoff, Context, Encoding, JsonPath, JsonShape, Method, Reply, Request,
    escape_segment,
};

use super::refusals::{explained, is_anothers, is_conflict, lacks_kind};
use super::{Exchange, NO_VERSION, agreeing, removals};

/// How long an apply waits for the server to take up a new CRD, or for one that is on its way.
const NEW_KIND: Duration = Duration::from_secs(60);

pub(crate) fn negotiate(context: &Context, request: &Request, send: Exchange) -> Result<Reply> {
    if request.encoding == Encoding::Apply {
        return apply(context, request, send);
    }
    send(request).map_err(|error| match ApiError::of(&error) {
        Some(refusal) if lacks_kind(refusal) => unless_in_other_version(request, send, error),
        Some(refusal) if request.method == Method::Delete && is_anothers(refusal) => {
            ApiError::new(404, "another object has its name now").into()
        }
        _ => error,
    })
}

fn apply(context: &Context, request: &Request, send: Exchange) -> Result<Reply> {
    let is_create = request.body["metadata"]["resourceVersion"] == NO_VERSION;
    let shape = JsonShape::of(context.resource()?);
    if !is_create {
        removals::replace_defaults(request, shape, send);
    }
    let outcome = match once_served(context, request, send) {
        outcome if is_create => outcome,
        Ok(reply) => Ok(removals::mended(request, reply, send)),
        Err(error) => match way_round(request, shape, send, &error) {
            Some(next) => send(&next).map(|reply| removals::mended(&next, reply, send)),
            None => Err(error),
        },
    };
    outcome.map_err(|error| explained(error, request, is_create))
}

fn once_served(context: &Context, request: &Request, send: Exchange) -> Result<Reply> {
    let (start, mut backoff) = (Instant::now(), Backoff::default());
    loop {
        let outcome = send(request);
        let refusal = outcome.as_ref().err().and_then(ApiError::of);
        let waits = refusal.is_some_and(lacks_kind) && start.elapsed() < NEW_KIND;
        if !waits || backoff.wait(context).is_err() {
            return outcome;
        }
    }
}

/// The update to send next, if the server has refused one only for reasons of its own.
fn way_round(update: &Request, shape: JsonShape, send: Exchange, error: &Error) -> Option<Request> {
    match ApiError::of(error)? {
        refusal if is_conflict(refusal) => agreeing::request(update, shape, send),
        refusal if refusal.status == 422 => {
            removals::prepare(update, shape, refusal, send).then(|| update.clone())
        }
        _ => None,
    }
}

/// An object outlives the version that it was written in, and must not pass for gone.
fn unless_in_other_version(request: &Request, send: Exchange, absence: Error) -> Error {
    match other_version(request, send) {
        Ok(Some(version)) => anyhow!(
            "the cluster no longer serves this version of the kind, and has the object as \
             {version}: import it into the type for that version, and `terraform state rm` this one"
        ),
        Ok(None) => absence,
        Err(error) => error,
    }
}

fn other_version(request: &Request, send: Exchange) -> Result<Option<String>> {
    let get = |url: String| match send(&Request::new(Method::Get, url)) {
        Err(error) if ApiError::is_absence(&error) => Ok(None),
        outcome => outcome.map(|reply| Some(reply.into_json())),
    };
    let path = request.url.trim_start_matches('/');
    let ["apis", group, own, rest] = Vec::from_iter(path.splitn(4, '/'))[..] else {
        return Ok(None);
    };
    let served = get(format!("/apis/{group}"))?.unwrap_or_default();
    for version in served
        .items("versions")
        .iter()
        .map(|own| own.text("version"))
    {
        let url = format!("/apis/{group}/{}/{rest}", escape_segment(version));
        if version != own && get(url)?.is_some() {
            return Ok(Some(format!("{group}/{version}")));
        }
    }
    Ok(None)
}
