//! Objects that a run has caused and its journal lacks: those that a server makes of a value, as it may
//! of a tag, and those of a create that seemed to fail. They show in the lists that need no parent.

use std::collections::BTreeSet;

use anyhow::Result;
use tfsmith_model::Value;
use tfsmith_model::live::{Event, Remnant};

use super::journal::Entry;
use super::mark::Mark;
use super::session::Session;
use super::subject::Subject;
use super::traffic::Haste;
use super::turns::lock;

/// An id of this length does not stand in another value by chance.
const TELLING_LENGTH: usize = 16;

/// Reads the lists before the run makes anything.
pub(super) fn take_stock(session: &Session) -> Result<()> {
    for subject in listable(session)? {
        let (_, traffic) = session.calling(Haste::AfterErrors, || subject.taken_ids(&Value::Null));
        if session.run.is_shut_out(&traffic) || session.run.stop.is_asked() {
            break;
        }
    }
    Ok(())
}

/// Adds them to the journal. Tells whether no later run need look.
pub(super) fn gather(session: &Session) -> Result<bool> {
    let (run, runs) = (session.run, session.run.journal.runs());
    if runs.is_empty() {
        return Ok(false);
    }
    if run.stop.is_asked() && !run.is_welcome() {
        // This run has made nothing, but an earlier one may have.
        return Ok(runs.iter().all(|own| *own == run.order.run));
    }
    for subject in listable(session)? {
        let (items, traffic) = session.calling(Haste::AfterErrors, || subject.listed(&Value::Null));
        if traffic.ends_in_outage() {
            return Ok(false);
        }
        let stock = subject.stock(&Value::Null).flatten();
        // Not every type can be listed with these credentials, or in this edition of a server.
        for item in items.ok().flatten().unwrap_or_default() {
            let id = item.field("id").to_text();
            let is_new = stock
                .as_ref()
                .is_some_and(|ids| !id.is_empty() && !ids.contains(&id));
            if run.knows(subject.name, &item) {
                continue;
            }
            match named(&subject, &item, &runs)
                .or_else(|| is_new.then(|| caused(&subject, &item))?)
            {
                Some(entry) => drop(run.journal.add(entry)?),
                None if is_new => (run.tell)(&Event::Appeared(Remnant {
                    name: subject.name.to_owned(),
                    id,
                    reason: None,
                })),
                None => {}
            }
        }
    }
    Ok(true)
}

fn listable<'a>(session: &'a Session) -> Result<Vec<Subject<'a>>> {
    let kinds = session.run.order.kinds.iter();
    let kinds = kinds.filter(|(_, own)| own.case.lookups.list.is_some() && !own.is_singleton);
    let subjects = kinds
        .map(|(name, _)| Subject::new(session, name))
        .collect::<Result<Vec<_>>>()?;
    if !subjects.is_empty() {
        (session.run.tell)(&Event::Surveying(subjects.len()));
    }
    Ok(subjects)
}

/// An object that has one of the runs' names.
fn named(subject: &Subject, item: &Value, runs: &BTreeSet<String>) -> Option<Entry> {
    let mut names = (subject.leaves())
        .filter(|node| subject.guess(*node).is_name && subject.sampler.parent(*node).is_none());
    names.find_map(|node| {
        let mark = runs
            .iter()
            .find_map(|run| Mark::found_in(subject.at(item, node), run))?;
        Some(entry(subject, item, mark, subject.field(node)))
    })
}

/// An object that holds one of this run's marks or ids. An old one may merely have been touched.
fn caused(subject: &Subject, item: &Value) -> Option<Entry> {
    let run = subject.session.run;
    let ids = lock(&run.made_ids).clone();
    item.entries().iter().find_map(|(name, value)| {
        let holds = |id: &String| id.len() >= TELLING_LENGTH && value.to_text().contains(id);
        let mark = Mark::found_in(value, &run.order.run)
            .or_else(|| ids.iter().any(holds).then(|| run.new_mark()))?;
        Some(entry(subject, item, mark, name.clone()))
    })
}

fn entry(subject: &Subject, item: &Value, mark: Mark, proof: String) -> Entry {
    Entry {
        proofs: vec![proof],
        ..Entry::new(subject, mark, item)
    }
}
