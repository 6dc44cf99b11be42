//! An update that takes values away.
//!
//! A document seldom says how a field that is not nullable is cleared, or how deep a patch reaches.
//! So where the usual body is refused or has no effect, the other ways are tried.

use tfsmith_plugin::{Error, Result};

use super::keep::Keeper;
use super::read::ignored_in;
use crate::expand::Purpose;
use crate::typing::Update;
use crate::{ApiError, Context, Json};

pub(super) fn send(context: &mut Context, update: &Update) -> Result<Option<Json>> {
    let mut keeper = Keeper::before(context, update)?;
    let mut sent = update.body.clone();
    let mut outcome = keeper.send(context, update, &sent);
    if update.purpose == Purpose::MergePatch {
        return outcome;
    }

    for purpose in [Purpose::MergePatch, Purpose::Blanking] {
        let body = context.expand_where(purpose, |entry| update.entries.contains(&entry.name))?;
        if body == update.body || body == sent {
            continue;
        }
        let is_due = match &outcome {
            Ok(Some(result)) => left_something(context, update, result)?,
            Ok(None) => false,
            Err(error) => is_refusal(error) && purpose == Purpose::Blanking,
        };
        if is_due {
            // The first error says more than one about a body that was only a guess.
            match keeper.send(context, update, &body) {
                Err(error) if is_refusal(&error) => {}
                other => outcome = other,
            }
            sent = body;
        }
    }
    outcome
}

/// Whether the API turned a body down, and so changed nothing.
pub(super) fn is_refusal(error: &Error) -> bool {
    ApiError::is(error, 400) || ApiError::is(error, 422)
}

/// Whether the object still lacks a change that this update carried.
fn left_something(context: &mut Context, update: &Update, result: &Json) -> Result<bool> {
    let resource = context.resource()?;
    let is_carried = |path: &String| {
        let mut entries =
            (resource.expander.iter()).filter(|own| update.entries.contains(&own.name));
        entries.any(|own| own.any_attribute(&|name| name == tfsmith_model::path::first(path)))
    };
    if resource.read.is_none() {
        return Ok(false);
    }
    // A reply that is the object may be newer than a read.
    let has_all = |reply: &Json| {
        let mut set = update.body.as_object().into_iter().flatten();
        set.all(|(key, json)| json.is_null() || reply.get(key).is_some())
    };
    if has_all(result)
        && ignored_in(context, result).is_ok_and(|paths| !paths.iter().any(is_carried))
        && result.as_object().is_some_and(|fields| fields.len() > 1)
    {
        return Ok(false);
    }
    match context.fetch()? {
        Some(object) => Ok(ignored_in(context, &object)?.iter().any(is_carried)),
        None => Ok(false),
    }
}
