//! Why an operation is of no use, and which resources that leaves short.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::creates::is_bulk;
use super::envelope::{listed, object_in};
use super::media::Body;
use super::operation::Operation;
use super::pairing::{Layout, Pairing};
use super::paths::{Paths, Route};
use super::{progress, words};
use crate::definition::Resource;
use crate::import::found::quoted;
use crate::import::names::{identifier, singular};
use crate::import::schema::Shape;

/// Why a type would be one of things that are done, and not of things that are there.
pub(super) fn as_action(pairing: &Pairing) -> Option<&'static str> {
    let create = pairing.create;
    let is_kept = pairing.object.path.is_item() && pairing.delete.is_some();
    let is_verb = create.word().is_some_and(words::is_verb) && !create.ends_in(words::CREATES);
    let may_set = pairing.delete.is_some() || create.word().is_some_and(words::is_setter);
    let is_job = || {
        let report = object_in(pairing.read.reply().unwrap_or_default(), &pairing.noun());
        progress::is_job(&report)
            || (words::is_job(&pairing.noun()) && create.path.owner_key().is_some())
    };
    match pairing.layout {
        Layout::Link | Layout::ReadOnly => None,
        _ if is_bulk(create) => Some("it makes several objects at once"),
        _ if is_kept => None,
        _ if is_verb && (create.method == "POST" || !may_set) => Some("it is an action"),
        Layout::Collection if pairing.update.is_none() && pairing.delete.is_none() && is_job() => {
            Some("it starts a job, and so is an action")
        }
        _ => None,
    }
}

/// Why a read gives no data source, where its path and its parameters tell.
pub(super) fn as_no_data(read: Route) -> Option<&'static str> {
    let is_bound = |name: &str| {
        ["start", "end", "from", "to", "since", "until"]
            .contains(&identifier(name).split('_').next().unwrap_or_default())
    };
    let bounds = read
        .parameters("query")
        .filter(|own| own.required && is_bound(own.name));
    let last = read.path.literals().next_back().unwrap_or_default();
    if read.deprecated {
        Some("it is deprecated")
    } else if words::is_verb(last) && !read.ends_in(words::LISTS) && !read.ends_in(words::READS) {
        Some("it is an action")
    } else if bounds.count() > 1 {
        Some("it reports on a span of time")
    } else if (singular(last) == "action" || singular(last).ends_with("operation"))
        && read
            .reply()
            .is_some_and(|reply| reports_jobs(reply, &read.noun()))
    {
        Some("it reports on jobs")
    } else {
        None
    }
}

fn reports_jobs(reply: Shape, noun: &str) -> bool {
    progress::is_job(&object_in(reply.clone(), noun))
        || listed(reply, noun).is_some_and(|(_, item)| progress::is_job(&item))
}

pub(super) fn reason(
    paths: &Paths,
    operation: &Operation,
    used: &HashSet<&String>,
) -> &'static str {
    let Some(route) = Route::of(operation) else {
        return "its path holds a query, or braces that do not pair up";
    };
    let key = route.path.key();
    let has_resource = (["POST", "PUT", "PATCH", "DELETE"].iter()).any(|method| {
        paths
            .at(method, &key)
            .is_some_and(|other| used.contains(&other.label))
    });
    match (operation.method, has_resource) {
        ("HEAD" | "OPTIONS" | "TRACE", _) => "no resource needs this method",
        ("GET", _) => "another operation reads the same",
        (_, true) if !route.path.is_item() && paths.has_items(&key) => {
            "it acts on a whole collection"
        }
        (_, true) if route.takes_object() => {
            "another operation updates the object, or this one wraps it differently"
        }
        _ if matches!(route.body(), Body::Other) => "its body is neither a JSON object nor a form",
        ("DELETE", _) => "it deletes what no resource creates",
        _ if route.word().is_some_and(words::is_verb) => "it is an action",
        (_, true) => "it does not take the object",
        (_, false) => "it changes what no resource creates",
    }
}

/// The warning for a resource that cannot be updated or deleted, while writes on its paths go unused.
pub(super) fn warning(
    pairing: &Pairing,
    definition: &Resource,
    used: &HashSet<&String>,
) -> Option<String> {
    let has_update = !definition.immutable.is_true()
        || definition
            .properties
            .iter()
            .any(|own| own.update_url.is_some());
    let has_fields = definition
        .properties
        .iter()
        .any(|own| !own.output.is_true());
    let lacks = match (
        has_update || !has_fields,
        definition.exclude_delete.is_true(),
    ) {
        _ if matches!(pairing.layout, Layout::Link | Layout::ReadOnly) => return None,
        _ if pairing.layout == Layout::Singleton
            && pairing
                .paths
                .at("DELETE", &pairing.object.path.key())
                .is_none() =>
        {
            return None;
        }
        (true, false) => return None,
        (true, true) => "no delete",
        (false, false) => "no update",
        (false, true) => "no update and no delete",
    };
    let (paths, key) = (pairing.paths, pairing.object.path.key());
    let keys = [key.clone(), pairing.create.collection_key()];
    let own = keys
        .iter()
        .flat_map(|key| ["POST", "PUT", "PATCH", "DELETE"].map(|method| paths.at(method, key)));
    let may_help = |write: &Route| definition.exclude_delete.is_true() || write.method != "DELETE";
    let writes = own
        .flatten()
        .chain(paths.below(&key).iter().copied())
        .filter(may_help);
    let unused = writes.filter(|own| own.method != "GET" && !used.contains(&own.label));
    let unused = IndexSet::<_>::from_iter(unused.map(|own| own.operation.label.as_str()));
    (!unused.is_empty()).then(|| {
        format!(
            "has {lacks}, and these writes on its paths are unused: {}",
            quoted(unused)
        )
    })
}
