//! Objects with a run's names that its journal lacks: those that a server makes of a value, as it may of a tag,
//! and those of a create that seemed to fail.

use std::collections::BTreeSet;

use anyhow::Result;
use tfsmith_model::Value;

use super::journal::Entry;
use super::mark::Mark;
use super::session::Session;
use super::subject::Subject;
use super::traffic::Haste;

/// Adds them to the journal, from each list that needs no parent. Tells whether no later run need look.
pub(super) fn gather(session: &Session) -> Result<bool> {
    let (run, runs) = (session.run, session.run.journal.runs());
    if runs.is_empty() {
        return Ok(false);
    }
    if run.stop.is_asked() && !run.is_welcome() {
        // This run has made nothing, but an earlier one may have.
        return Ok(runs.iter().all(|own| *own == run.order.run));
    }
    let listable = (run.order.kinds.iter())
        .filter(|(_, own)| own.case.lookups.list.is_some() && !own.is_singleton);
    for (name, _) in listable {
        let subject = Subject::new(session, name)?;
        let (items, traffic) = session.calling(Haste::AfterErrors, || subject.listed(&Value::Null));
        if traffic.ends_in_outage() {
            return Ok(false);
        }
        // Not every type can be listed with these credentials, or in this edition of a server.
        for item in items.ok().flatten().unwrap_or_default() {
            if let Some(entry) = stray(&subject, &item, &runs) {
                run.journal.add(entry)?;
            }
        }
    }
    Ok(true)
}

fn stray(subject: &Subject, item: &Value, runs: &BTreeSet<String>) -> Option<Entry> {
    let mut names = (subject.leaves())
        .filter(|node| subject.guess(*node).is_name && subject.sampler.parent(*node).is_none());
    let (node, mark) = names.find_map(|node| {
        let mut marks = runs
            .iter()
            .filter_map(|run| Mark::at_start_of(subject.at(item, node), run));
        Some((node, marks.next()?))
    })?;
    let run = subject.session.run;
    let is_listed = |own: Entry| own.is_of(subject.name, item);
    let mut entries = run
        .journal
        .tickets()
        .into_iter()
        .filter_map(|own| run.journal.entry(own));
    let is_known = entries.any(is_listed) || run.is_given_up(subject.name, item);
    (!is_known).then(|| Entry {
        proofs: vec![subject.field(node)],
        ..Entry::new(subject, mark, item)
    })
}
