//! An update that takes values away.
//!
//! A document seldom says how a field that is not nullable is cleared, or how deep a patch reaches.
//! So where the usual body is refused or has no effect, the other ways are tried.

use serde_json::json;
use tfsmith_model::path;
use tfsmith_plugin::{Error, Result};

use super::keep::Keeper;
use super::read::ignored_in;
use crate::expand::Purpose;
use crate::typing::Update;
use crate::{ApiError, Context, Expand, Json};

pub(super) fn send(context: &mut Context, update: &Update) -> Result<Option<Json>> {
    if update.purpose == Purpose::Create {
        return apply(context, update);
    }
    let mut keeper = Keeper::before(context, update)?;
    let mut attempts = Attempts {
        outcome: keeper.send(context, update, &update.body),
        sent: update.body.clone(),
        keeper,
        update,
    };
    if update.purpose != Purpose::MergePatch {
        // A patch can leave alone what an import found, which is safer than more nulls.
        let may_leave = update.purpose == Purpose::Patch && context.data.is_found();
        if !(may_leave && attempts.is_refused()) {
            attempts.clear_by(context, Purpose::MergePatch)?;
        }
        let before_blanks = attempts.sent.clone();
        let blanked = attempts.clear_by(context, Purpose::Blanking)?;
        attempts.let_defaults_return(context, &blanked, before_blanks)?;
        attempts.empty_nullables(context)?;
    }
    attempts.outcome
}

/// An apply leaves no doubt: a value that stays is another client's, or the server's default.
fn apply(context: &mut Context, update: &Update) -> Result<Option<Json>> {
    let result = (update.send)(context, update.body.clone())?;
    for name in update.entries {
        context.data.confirm_change(name);
    }
    Ok(result)
}

struct Attempts<'a> {
    update: &'a Update<'a>,
    keeper: Keeper,
    /// The last body that the API took, or else the first.
    sent: Json,
    outcome: Result<Option<Json>>,
}

impl Attempts<'_> {
    /// Tries another way to clear what is left. Gives the entries that were accepted and had stayed.
    fn clear_by(&mut self, context: &mut Context, purpose: Purpose) -> Result<Vec<&'static str>> {
        let entries = self.update.entries;
        let other = context.expand_where(purpose, |entry| entries.contains(&entry.name))?;
        if other == self.update.body || other == self.sent {
            return Ok(Vec::new());
        }
        if self.is_refused() {
            self.send(context, other);
            return Ok(Vec::new());
        }
        let (left, held) = self.left_over(context, &other)?;
        let mut body = self.sent.clone();
        if let Json::Object(fields) =
            context.expand_where(purpose, |own| left.contains(&own.name))?
        {
            fields.into_iter().for_each(|(key, json)| body[key] = json);
        }
        drop_idle_nulls(&mut body, &self.sent, &held);
        Ok(if self.send(context, body) {
            left
        } else {
            Vec::new()
        })
    }

    /// A value that outlasted null and gave way to a blank may have been the server's default. If so,
    /// the body without blanks brings it back. If not, that body changes nothing.
    fn let_defaults_return(
        &mut self,
        context: &mut Context,
        blanked: &[&str],
        body: Json,
    ) -> Result<()> {
        if blanked.is_empty() {
            return Ok(());
        }
        let (left, _) = self.left_over(context, &Json::Null)?;
        let cleared = Vec::from_iter(blanked.iter().filter(|own| !left.contains(own)));
        if !cleared.is_empty() && self.send(context, body) {
            cleared
                .iter()
                .for_each(|name| context.data.confirm_change(name));
        }
        Ok(())
    }

    /// A document may call a list or an object nullable whose null the server cannot store.
    fn empty_nullables(&mut self, context: &mut Context) -> Result<()> {
        if !self.is_refused() || context.data.is_found() {
            return Ok(());
        }
        let (entries, prior) = (self.update.entries, context.expand_prior()?);
        let refused = context.expand_where(Purpose::Blanking, |own| entries.contains(&own.name))?;
        let mut body = refused.clone();
        for (key, json) in body.as_object_mut().into_iter().flatten() {
            match (&json, &prior[key]) {
                (Json::Null, Json::Array(_)) => *json = json!([]),
                (Json::Null, Json::Object(_)) => *json = json!({}),
                _ => {}
            }
        }
        if body != refused {
            self.send(context, body);
        }
        Ok(())
    }

    fn is_refused(&self) -> bool {
        self.outcome.as_ref().is_err_and(may_refuse_clearing)
    }

    /// Tells whether the API took a new body. The first error says more than one about a guess.
    fn send(&mut self, context: &mut Context, body: Json) -> bool {
        if body == self.sent {
            return false;
        }
        match self.keeper.send(context, self.update, &body) {
            Err(error) if may_refuse_clearing(&error) => false,
            outcome => {
                (self.outcome, self.sent) = (outcome, body);
                self.outcome.is_ok()
            }
        }
    }

    /// The entries whose change the object still lacks, and that object. `next` is the next body to try.
    fn left_over(&self, context: &mut Context, next: &Json) -> Result<(Vec<&'static str>, Json)> {
        let resource = context.resource()?;
        let (Ok(Some(reply)), Some(_)) = (&self.outcome, resource.read) else {
            return Ok(Default::default());
        };
        // A reply that is the object may be newer than a read.
        let mut set = self.update.body.as_object().into_iter().flatten();
        let is_object = set.all(|(key, json)| json.is_null() || reply.get(key).is_some())
            && reply.as_object().is_some_and(|fields| fields.len() > 1);
        if is_object && (self.left_in(context, reply, next)).is_ok_and(|left| left.is_empty()) {
            return Ok(Default::default());
        }
        Ok(match context.fetch()? {
            Some(object) => (self.left_in(context, &object, next)?, object),
            None => Default::default(),
        })
    }

    fn left_in(
        &self,
        context: &mut Context,
        object: &Json,
        next: &Json,
    ) -> Result<Vec<&'static str>> {
        // What an import found may be a default, which is back after any update.
        let prior = match context.data.is_found() {
            true => Json::Null,
            false => context.expand_prior()?,
        };
        let ignored = ignored_in(context, object)?;
        let is_left = |entry: &&Expand| {
            let [next, prior, held] = [next, &prior, object].map(|own| &own[entry.json]);
            entry.any_attribute(&|name| ignored.iter().any(|own| path::first(own) == name))
                || (next.is_object() && still_holds(next, prior, held))
        };
        // What an import found, and the documented default did not move, is that default.
        let is_reset = |entry: &Expand| {
            context.data.is_found()
                && !self.sent[entry.json].is_null()
                && (context.attribute(entry.name)).is_some_and(|own| own.server_default.is_some())
                && context.get(entry.name).is_null()
        };
        let all = context.resource()?.expander.iter();
        let carried = all.filter(|own| self.update.entries.contains(&own.name) && !is_reset(own));
        Ok(carried.filter(is_left).map(|own| own.name).collect())
    }
}

/// Whether the API turned a body down, and so changed nothing.
pub(super) fn is_refusal(error: &Error) -> bool {
    ApiError::is(error, 400) || ApiError::is(error, 422)
}

/// A server that leaves null to its database reports the broken constraint as a conflict, or fails on it.
fn may_refuse_clearing(error: &Error) -> bool {
    is_refusal(error) || ApiError::is(error, 409) || ApiError::is(error, 500)
}

/// Takes out each new null that has nothing to clear, as a server may store it in a map.
fn drop_idle_nulls(body: &mut Json, sent: &Json, held: &Json) {
    if let Json::Object(fields) = body {
        fields.retain(|key, own| {
            drop_idle_nulls(own, &sent[key], &held[key]);
            !own.is_null() || sent.get(key).is_some() || !held[key].is_null()
        });
    }
}

/// Whether something that `body` clears is still as it was. State would not show the fields of a
/// variant that is no longer chosen.
fn still_holds(body: &Json, prior: &Json, held: &Json) -> bool {
    match body {
        Json::Null => !held.is_null() && held == prior,
        Json::Object(fields) => {
            (fields.iter()).any(|(key, own)| still_holds(own, &prior[key], &held[key]))
        }
        _ => false,
    }
}
