//! OpenAPI 3 and Swagger 2 documents, in which a resource must be pieced together from operations.

mod bodies;
mod envelope;
mod operation;
mod paging;
mod pairing;
mod product;
mod resource;
mod variables;

use std::collections::{HashMap, HashSet};

use anyhow::{Result, anyhow, ensure};

use super::choices::NamedOperations;
use super::document::Item;
use super::earlier::{self, Earlier};
use super::found::{Imported, LeftOut};
use super::names;
use crate::model::Typing;
use operation::Operation;
use pairing::{Pairing, Paths};
pub(super) use product::{base_url, name as product_name};
use resource::Defined;

/// Each operation, as `POST /pets`.
pub(super) fn labels(root: Item) -> impl Iterator<Item = String> {
    Operation::all(root)
        .into_iter()
        .map(|operation| operation.label)
}

pub(super) fn import(
    root: Item,
    name: &str,
    named: &[NamedOperations],
    typing: Typing,
    earlier: &Earlier,
) -> Result<Imported> {
    let operations = Operation::all(root);
    let paths = Paths::new(&operations);
    let mut pairings = Vec::new();
    for (index, chosen) in named.iter().enumerate() {
        let is_new = named[..index]
            .iter()
            .all(|other| !other.resource.eq_ignore_ascii_case(&chosen.resource));
        ensure!(
            is_new,
            "the operations of {} are named twice",
            chosen.resource
        );
        let pairing = paths
            .named(chosen)
            .and_then(|pairing| try_out(&pairing, &chosen.resource, typing).map(|_| pairing));
        pairings.push(
            pairing
                .map_err(|reason| anyhow!("{} cannot be a resource: {reason}", chosen.resource))?,
        );
    }

    // An operation that would have served a resource shares the reason why there is none.
    let mut reasons = HashMap::new();
    let taken: HashSet<_> = pairings
        .iter()
        .map(|pairing| &pairing.create.operation.label)
        .collect();
    for create in operations
        .iter()
        .filter(|operation| !taken.contains(&operation.label))
    {
        match paths.around(create) {
            None => {}
            Some(Err(reason)) => drop(reasons.insert(&create.label, reason)),
            Some(Ok(pairing)) => match judge(&pairing, typing, earlier) {
                Ok(()) => pairings.push(pairing),
                Err(reason) => reasons.extend(
                    pairing
                        .operations()
                        .map(|operation| (&operation.label, reason.clone())),
                ),
            },
        }
    }

    let creates: Vec<_> = (pairings.iter())
        .map(|pairing| pairing.create.operation.label.as_str())
        .collect();
    let is_free =
        |name: &&str| (named.iter()).all(|chosen| !chosen.resource.eq_ignore_ascii_case(name));
    let given = (earlier.names(&creates).into_iter().enumerate()).map(|(index, kept)| {
        (named.get(index).map(|chosen| chosen.resource.as_str())).or(kept.filter(is_free))
    });
    let unnamed: Vec<_> = (pairings.iter().zip(given))
        .map(|(pairing, given)| pairing.unnamed(given))
        .collect();
    let mut resources = Vec::new();
    for (index, name) in names::name_resources(&unnamed).iter().enumerate() {
        let Defined { mut found, risk } =
            resource::define(&pairings[index], name, typing, earlier.resource(name))
                .map_err(anyhow::Error::msg)?;
        found
            .notes
            .extend(unnamed[index].note(name).filter(|_| index >= named.len()));
        found.notes.extend(
            risk.map(|risk| format!("{}; set `{}` in the override", risk.reason, risk.remedy)),
        );
        resources.push(found);
    }

    let used: HashSet<_> = resources
        .iter()
        .flat_map(|found| &found.operations)
        .collect();
    let left_out = operations
        .iter()
        .filter(|operation| !used.contains(&operation.label))
        .map(|operation| LeftOut {
            operation: operation.label.clone(),
            reason: reasons
                .remove(&operation.label)
                .unwrap_or_else(|| paths.why_unused(operation, &used).to_owned()),
        });
    let left_out = left_out.collect();
    let mut notes = Vec::new();
    Ok(Imported {
        product: product::define(root, name, typing, &mut notes),
        resources,
        left_out,
        notes,
    })
}

fn try_out(pairing: &Pairing, name: &str, typing: Typing) -> Result<Defined, String> {
    resource::define(pairing, name, typing, earlier::Resource::none())
}

/// A resource that could lose objects is not made unasked. One that users already have is not taken from them.
fn judge(pairing: &Pairing, typing: Typing, earlier: &Earlier) -> Result<(), String> {
    match try_out(pairing, &pairing.noun(), typing)?.risk {
        Some(risk) if !earlier.has(&pairing.create.label) => Err(risk.reason),
        _ => Ok(()),
    }
}
