//! What the server fills in at a create, which a `PUT` right after it would take away again.

use tfsmith_plugin::{Presence, Result};

use crate::attributes::Attributes;
use crate::expand::Purpose;
use crate::typing::Update;
use crate::{Context, Json};

/// Adds the server's value of each field that the configuration leaves to it, as state has none yet.
pub(super) fn keep(context: &mut Context, update: &mut Update) -> Result<()> {
    let resource = context.resource()?;
    let replaces_new_object = context.is_new() && update.purpose == Purpose::Replace;
    if !replaces_new_object
        || resource.read.is_none()
        || context.client.platform.has_exact_definitions()
    {
        return Ok(());
    }
    let attributes = Attributes::of(resource.schema.attributes);
    let is_left_to_server = |name| {
        attributes
            .get(name)
            .is_ok_and(|own| own.presence == Presence::OptionalComputed)
            && !context.is_configured(name)
    };
    let left = Vec::from_iter(
        (resource.expander.iter())
            .filter(|entry| update.entries.contains(&entry.name) && is_left_to_server(entry.name)),
    );
    if left.is_empty() {
        return Ok(());
    }
    let held = context.fetch_before_change()?.unwrap_or_default();
    if let Json::Object(body) = &mut update.body {
        for entry in left.iter().filter(|own| !held[own.json].is_null()) {
            (body.entry(entry.json)).or_insert_with(|| held[entry.json].clone());
        }
    }
    Ok(())
}
