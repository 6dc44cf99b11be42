//! OpenAPI 3 and Swagger 2 documents, in which a resource must be pieced together from operations.

mod bodies;
mod operation;
mod pairing;
mod product;
mod resource;
mod variables;

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, anyhow, ensure};

use super::document::Item;
use super::names;
use super::report::LeftOut;
use super::{Imported, NamedOperations};
use operation::Operation;
use pairing::{Pairing, Paths};
pub(super) use product::name as product_name;

pub(super) fn import(
    root: Item,
    name: &str,
    named: &[NamedOperations],
    earlier_names: &BTreeMap<String, String>,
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
            .and_then(|pairing| resource::define(&pairing, &chosen.resource).map(|_| pairing));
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
            Some(Ok(pairing)) => match resource::define(&pairing, &pairing.noun()) {
                Ok(_) => pairings.push(pairing),
                Err(reason) => reasons.extend(
                    pairing
                        .operations()
                        .map(|operation| (&operation.label, reason.clone())),
                ),
            },
        }
    }

    let is_free = |name: &&String| {
        named
            .iter()
            .all(|chosen| !chosen.resource.eq_ignore_ascii_case(name))
    };
    let given = |(index, pairing): (usize, &Pairing)| {
        named
            .get(index)
            .map(|chosen| &chosen.resource)
            .or(earlier_names.get(&pairing.create.label).filter(is_free))
    };
    let unnamed: Vec<_> = pairings
        .iter()
        .enumerate()
        .map(|entry| entry.1.unnamed(given(entry).map(String::as_str)))
        .collect();
    let resources = pairings.iter().zip(names::name_resources(&unnamed));
    let resources = resources
        .map(|(pairing, name)| resource::define(pairing, &name).map_err(anyhow::Error::msg));
    let resources = resources.collect::<Result<Vec<_>>>()?;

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
        product: product::define(root, name, &mut notes),
        resources,
        left_out,
        notes,
    })
}
