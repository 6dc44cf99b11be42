//! Destroying what the journal lists.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use tfsmith_model::live::Event;
use tfsmith_model::{Value, from_json};
use tfsmith_protocol::Instance;

use super::journal::{Entry, Ticket};
use super::locating::Found;
use super::session::Session;
use super::subject::Subject;
use super::traffic::{Haste, Traffic};
use crate::driver::{exists, settable};

/// How long reads may still show an object that was deleted.
const LINGERING: Duration = Duration::from_secs(15);

const LINGERS: &str = "the API took the delete, and a read still finds it";

/// What became of an object.
pub(super) enum Fate {
    Destroyed,
    /// It was never made, or has gone by itself.
    Absent,
    /// It is destroyed, and a read gives this error in place of "not found".
    Unreadable(anyhow::Error),
    /// The API took the delete, and a read still finds it.
    Lingers,
    /// Another attempt may work.
    Resists(anyhow::Error),
    /// None will, for this reason.
    Stays(&'static str),
}

/// Destroys what earlier runs left.
pub(super) fn all(session: &Session) {
    until_stuck(session, session.run.journal.tickets());
}

/// Tries once more what this run's tests could not destroy.
pub(super) fn ours(session: &Session) {
    let mut tickets = session.run.journal.tickets();
    tickets.retain(|own| session.run.journal.is_of_this_run(*own));
    until_stuck(session, tickets);
}

/// An object may resist only for as long as another refers to it, or go with its parent.
fn until_stuck(session: &Session, mut tickets: Vec<Ticket>) {
    let run = session.run;
    loop {
        let fates = tickets
            .iter()
            .map(|ticket| (*ticket, one(session, *ticket).0));
        let open = Vec::from_iter(fates.filter(|(ticket, _)| run.journal.entry(*ticket).is_some()));
        if open.len() < tickets.len() {
            tickets = open.into_iter().map(|(ticket, _)| ticket).collect();
            continue;
        }
        for (ticket, fate) in open {
            let entry = run.journal.entry(ticket);
            let reason = match fate {
                Fate::Resists(error) => format!("{error:#}"),
                // No later run could do more.
                _ => (run.journal.forget(ticket))
                    .map_or_else(|error| format!("{error:#}"), |()| LINGERS.to_owned()),
            };
            entry.inspect(|own| run.give_up(own, reason));
        }
        return;
    }
}

/// Destroys one object. Unless it resists or lingers, it leaves the journal, and the user hears if it stays.
pub(super) fn one(session: &Session, ticket: Ticket) -> (Fate, Traffic) {
    let run = session.run;
    let Some(entry) = run.journal.entry(ticket) else {
        return (Fate::Absent, Traffic::default());
    };
    let is_fresh = run.journal.is_of_this_run(ticket);
    let (fate, traffic) = session.calling(Haste::Never, || remove(session, &entry, is_fresh));
    let is_missed = traffic.refusal().is_some();
    let fate = match fate.unwrap_or_else(Fate::Resists) {
        Fate::Destroyed | Fate::Unreadable(_) if is_missed && !entry.was_read => Fate::Resists(
            anyhow!("it was created, and neither a read nor a delete finds it"),
        ),
        Fate::Lingers if is_missed => {
            Fate::Resists(anyhow!("a read finds it, and the delete does not"))
        }
        fate => fate,
    };
    match &fate {
        Fate::Destroyed | Fate::Unreadable(_) if !is_fresh => {
            (run.tell)(&Event::Removed(entry.remnant(None)))
        }
        Fate::Stays(reason) => run.give_up(&entry, (*reason).to_owned()),
        _ => {}
    }
    let noted = match fate {
        Fate::Resists(_) => Ok(()),
        Fate::Lingers => run.journal.edit(ticket, |entry| entry.was_deleted = true),
        _ => run.journal.forget(ticket),
    };
    (noted.map_or_else(Fate::Resists, |()| fate), traffic)
}

fn remove(session: &Session, entry: &Entry, is_fresh: bool) -> Result<Fate> {
    let subject = Subject::new(session, &entry.kind)?;
    ensure!(
        subject.kind.endpoint == entry.endpoint,
        "it is at {}, which a later run must have as its endpoint",
        entry.endpoint
    );
    let (terraform, planned) = (subject.terraform(), from_json(&entry.planned));
    if let Some(original) = &entry.original {
        return set_back(&subject, &from_json(original));
    }
    let stored = match &entry.made {
        Some(made) => terraform.adopt(&made.instance(), entry.schema_version)?,
        None => match subject.find(&planned, &entry.mark, &entry.proofs)? {
            Found::Object(found) => found,
            Found::Nothing => return Ok(Fate::Absent),
            Found::Unknown => {
                return Ok(Fate::Stays(
                    "its create may have worked, and there is no way to look for it",
                ));
            }
        },
    };
    if !subject.kind.has_delete {
        return Ok(Fate::Stays("the API cannot delete it"));
    }
    if entry.was_deleted {
        let lingers = exists(&terraform.refresh_later(&stored)?);
        return Ok(if lingers { Fate::Lingers } else { Fate::Absent });
    }
    let current = match is_fresh {
        // A wrong read must not keep the delete from being sent.
        true => (terraform.refresh(&stored).ok().filter(exists)).unwrap_or(stored),
        false => match terraform.refresh_later(&stored)? {
            read if exists(&read) && is_still_ours(&subject, entry, &stored, &read) => read,
            _ => return Ok(Fate::Absent),
        },
    };
    match terraform.destroy(&current) {
        Ok(()) if subject.kind.case.deletes => Ok(await_absence(&subject, &current)),
        Ok(()) => Ok(Fate::Destroyed),
        // It may have gone with its parent.
        Err(_)
            if entry.was_read
                && terraform
                    .refresh_later(&current)
                    .is_ok_and(|read| !exists(&read)) =>
        {
            Ok(Fate::Absent)
        }
        Err(error) => Err(error),
    }
}

/// A server that was reset since an earlier run gives the same ids to other objects.
fn is_still_ours(subject: &Subject, entry: &Entry, stored: &Instance, read: &Instance) -> bool {
    let shown = subject.leaves().filter(|node| subject.is_returned(*node));
    let values = shown.map(|node| {
        (
            subject.at(&stored.state, node),
            subject.at(&read.state, node),
        )
    });
    entry
        .mark
        .owns(values.filter(|(sent, _)| entry.mark.is_in(sent)))
        != Some(false)
}

fn await_absence(subject: &Subject, instance: &Instance) -> Fate {
    let (start, mut pause) = (Instant::now(), Duration::from_millis(50));
    loop {
        match subject.terraform().refresh_later(instance) {
            Err(error) => return Fate::Unreadable(error),
            Ok(read) if !exists(&read) => return Fate::Destroyed,
            Ok(_) if start.elapsed() > LINGERING => return Fate::Lingers,
            Ok(_) => thread::sleep(pause),
        }
        pause = (pause * 3).min(LINGERING / 5);
    }
}

fn set_back(subject: &Subject, original: &Value) -> Result<Fate> {
    let terraform = subject.terraform();
    let read = || match subject.find_by_address(original)? {
        Found::Object(found) => Ok(found),
        _ => Err(anyhow!("a read does not find it")),
    };
    let (current, config) = (read()?, settable(&subject.block, original));
    let plan = terraform.plan(&current, &config).context("set it back")?;
    let applied = terraform
        .apply(&current, &plan, &config)
        .context("set it back");
    let mut changes = subject.changes(&read()?.state, original);
    changes.retain(|own| !(own.held.is_empty() && own.wanted.is_empty()));
    let Some(change) = changes.first() else {
        return Ok(Fate::Destroyed);
    };
    applied?;
    let [held, wanted] = [&change.held, &change.wanted].map(|own| subject.show(change.node, own));
    Err(anyhow!(
        "`{}` is {held}, and was {wanted}",
        subject.field(change.node)
    ))
}
