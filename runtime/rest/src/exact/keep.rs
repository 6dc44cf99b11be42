//! A `PUT` replaces the object, so it must carry what the plan does not change.
//!
//! That is each field that the definition lacks, and each that the server or another client has set
//! and that state leaves null.

use std::collections::BTreeSet;

use tfsmith_plugin::Result;

use super::merge::{Kept, Merge, Tables};
use super::update::is_refusal;
use crate::attributes::Attributes;
use crate::expand::Purpose;
use crate::typing::Update;
use crate::{ApiError, Context, Expand, Json};

pub(super) struct Keeper {
    /// The object just before the update. Null if nothing is to be kept.
    held: Json,
    /// The body that state stood for before the update.
    prior: Json,
    /// The keys that the API has refused to take back.
    refused: BTreeSet<String>,
}

impl Keeper {
    pub fn before(context: &mut Context, update: &Update) -> Result<Self> {
        let mut keeper = Self {
            held: Json::Null,
            prior: Json::Null,
            refused: BTreeSet::new(),
        };
        if update.purpose == Purpose::Replace && context.resource()?.read.is_some() {
            keeper.held = context.fetch_before_change()?.unwrap_or_default();
            keeper.prior = context.expand_prior()?;
        }
        Ok(keeper)
    }

    /// Sends a body with what must be kept. Some servers refuse fields that they have added themselves.
    pub fn send(
        &mut self,
        context: &mut Context,
        update: &Update,
        body: &Json,
    ) -> Result<Option<Json>> {
        let mut guessed = BTreeSet::new();
        loop {
            let (whole, kept) = self.completed(context, update, body, &guessed)?;
            let error = match (update.send)(context, whole) {
                Err(error) if is_refusal(&error) && !kept.keys.is_empty() => error,
                Err(error) => return Err(error),
                Ok(result) => {
                    warn_of_losses(context, &kept.lost);
                    self.refused.append(&mut guessed);
                    return Ok(result);
                }
            };
            let is_named = |key: &&String| ApiError::of(&error).is_some_and(|own| names(own, key));
            let mut named = BTreeSet::from_iter(kept.keys.iter().filter(is_named).cloned());
            if !named.is_empty() {
                self.refused.append(&mut named);
            } else if kept.keys.is_subset(&kept.with_values) {
                guessed.extend(kept.keys);
            } else {
                // Null is the likeliest to be refused, and the least to lose.
                guessed.extend(kept.keys.difference(&kept.with_values).cloned());
            }
        }
    }

    /// The body with what must be kept. `guessed` are keys that may have caused a refusal.
    fn completed(
        &self,
        context: &Context,
        update: &Update,
        body: &Json,
        guessed: &BTreeSet<String>,
    ) -> Result<(Json, Kept)> {
        let resource = context.resource()?;
        let mut merge = Merge {
            refused: &self.refused,
            guessed,
            kept: Kept::default(),
        };
        let tables = Tables {
            expander: resource.expander,
            flattener: resource.flattener,
            attributes: &Attributes::of(resource.schema.attributes),
            is_root: true,
        };
        let mut body = body.clone();
        let is_carried = |entry: &Expand| update.entries.contains(&entry.name);
        merge.object(tables, &is_carried, &mut body, &self.prior, &self.held);
        Ok((body, merge.kept))
    }
}

fn warn_of_losses(context: &mut Context, keys: &BTreeSet<String>) {
    if !keys.is_empty() {
        let keys = Vec::from_iter(keys.iter().map(String::as_str)).join(", ");
        context.warn(format!(
            "The update went without {keys}, which the object had and the configuration does not \
             set: the API hides their values, or refuses them. Check that it has not lost them."
        ));
    }
}

/// Whether an error has a key as a word of its own, in its message or in its body.
fn names(error: &ApiError, key: &str) -> bool {
    let text = format!("{} {}", error.message, error.body);
    let is_gap = |c: char| !c.is_alphanumeric() && c != '_';
    let mut words = text.split(is_gap);
    words.any(|word| word == key) || (key.contains(is_gap) && text.contains(key))
}
