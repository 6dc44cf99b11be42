//! The jobs that writes answer with: where a reply has one, and which read reports on it.

use super::envelope::{object_in, resembles};
use super::pairing::Pairing;
use super::paths::Route;
use super::progress::{FAILED, SUCCEEDED, among, is_job, status_of, values};
use super::words;
use crate::definition::{Action, Job};
use crate::import::names::{identifier, singular};
use crate::import::records::{given, texts};
use crate::import::schema::{Kind, Shape};

/// Whether a write answers 202 with a job, or with where to find one, and not with the object.
pub(super) fn answers_with_job(write: Route, object: &Shape, noun: &str) -> bool {
    let Some(reply) = write.accepted_reply() else {
        let has_header = |name| write.replies_with_header(name);
        return write.may_accept()
            && ["Operation-Location", "Azure-AsyncOperation"]
                .into_iter()
                .any(has_header);
    };
    let inner = object_in(reply.clone(), noun);
    let is_object = resembles(&inner, object)
        || (!object.properties.is_empty()
            && object
                .properties
                .keys()
                .all(|key| inner.properties.contains_key(key)));
    let points_to_job = reply
        .properties
        .keys()
        .any(|key| is_job_id(key) || is_link(key));
    let is_itself_job = words::is_job(noun)
        && reply
            .properties
            .keys()
            .all(|key| object.properties.contains_key(key));
    !is_object && !is_itself_job && places(&reply).is_empty() && (is_job(&reply) || points_to_job)
}

fn is_job_id(key: &str) -> bool {
    let name = identifier(key);
    name.rsplit_once('_')
        .is_some_and(|(noun, id)| words::is_job(noun) && ["id", "uid", "uuid"].contains(&id))
}

fn is_link(key: &str) -> bool {
    let name = identifier(key);
    let about = ["_url", "_uri", "_href", "_link"]
        .iter()
        .find_map(|end| name.strip_suffix(end));
    about.is_some_and(|noun| {
        words::is_job(noun) || ["status", "poll", "polling", "monitor"].contains(&noun)
    })
}

/// The keys under which a reply has a job or a list of them, and each such job.
fn places<'d>(reply: &Shape<'d>) -> Vec<(&'d str, Shape<'d>)> {
    let named =
        (reply.properties.iter()).filter(|(key, _)| words::is_job(key) && !key.contains('.'));
    let each = named.map(|(key, schema)| {
        let shape = schema.shape();
        (
            *key,
            shape
                .element()
                .filter(|_| shape.kind == Kind::Array)
                .unwrap_or(shape),
        )
    });
    each.filter(|(_, shape)| is_job(shape)).collect()
}

/// The jobs that a resource's writes answer with, and the read that reports on one.
pub(super) struct Jobs<'o, 'd> {
    pub definition: Job,
    /// Absent where the reply gives the job's URL.
    pub read: Option<Route<'o, 'd>>,
}

pub(super) fn find<'o, 'd>(
    pairing: &Pairing<'o, 'd>,
    writes: &[(Action, Route<'o, 'd>)],
    object: &Shape<'d>,
) -> Option<Jobs<'o, 'd>> {
    let noun = pairing.noun();
    let bare = Vec::from_iter(
        writes
            .iter()
            .filter(|(_, write)| answers_with_job(*write, object, &noun)),
    );
    let beside = |write: &Route<'o, 'd>| {
        let reply = write
            .reply()
            .filter(|reply| !resembles(reply, object))
            .unwrap_or_default();
        let mut found = places(&reply);
        found.retain(|(key, job)| {
            !object.properties.contains_key(key)
                && !resembles(job, object)
                && identifier(key) != noun
        });
        found
    };
    let (starters, found_at, started) = match bare.first() {
        Some((_, write)) => (
            bare.clone(),
            Vec::new(),
            write.accepted_reply().unwrap_or_default(),
        ),
        None => {
            let found = Vec::from_iter(writes.iter().flat_map(|(_, write)| beside(write)));
            let keys =
                indexmap::IndexSet::<_>::from_iter(found.iter().map(|(key, _)| (*key).to_owned()));
            let starters = writes.iter().filter(|(_, write)| !beside(write).is_empty());
            (
                starters.collect(),
                Vec::from_iter(keys),
                found.into_iter().next()?.1,
            )
        }
    };
    let has_header = |name| {
        starters
            .iter()
            .any(|(_, write)| write.replies_with_header(name))
    };
    let is_announced = !bare.is_empty()
        && ["Location", "Operation-Location", "Azure-AsyncOperation"]
            .into_iter()
            .any(has_header);
    let keys = || {
        started
            .properties
            .keys()
            .copied()
            .filter(|key| !key.contains('.'))
    };
    let id = keys()
        .find(|key| is_job_id(key))
        .or_else(|| keys().find(|key| ["id", "uuid", "uid"].contains(key)));
    let link = keys()
        .find(|key| is_link(key))
        .or_else(|| keys().find(|key| ["href", "url", "selfLink"].contains(key)));
    let read = job_read(pairing, &started);
    let report = read.map_or(started.clone(), |(_, report)| report);
    let read = job_read(pairing, &started)
        .map(|(read, _)| read)
        .filter(|_| id.is_some() && !is_announced);
    if read.is_none() && link.is_none() && bare.is_empty() {
        return None;
    }
    let actions = indexmap::IndexSet::<_>::from_iter(starters.iter().map(|(action, _)| *action));
    let definition = Job {
        actions: (actions.len() < 3).then(|| actions.into_iter().collect()),
        found_at: texts(found_at),
        id: id
            .filter(|key| *key != "id" && read.is_some())
            .and_then(given),
        link: link.filter(|_| read.is_none()).and_then(given),
        result: result_in(&report, &noun)
            .filter(|_| !bare.is_empty())
            .and_then(given),
        ..outcomes(&report)
    };
    Some(Jobs { definition, read })
}

/// The read of one job whose other placeholders the resource can fill, the nearest first, and what it gives.
fn job_read<'o, 'd>(
    pairing: &Pairing<'o, 'd>,
    started: &Shape<'d>,
) -> Option<(Route<'o, 'd>, Shape<'d>)> {
    let create = pairing.create.path;
    let reads = pairing.paths.reads_of_jobs().filter_map(|read| {
        let report = object_in(read.reply()?, &read.noun());
        let is_in_reach =
            read.path.placeholders().len() == read.path.placeholders_shared_with(create) + 1;
        // A reply that is more than a pointer to its job is much like a report on it.
        let shared = (started.properties.keys())
            .filter(|key| report.properties.contains_key(*key) || is_job_id(key));
        let is_of_kind =
            2 * shared.count() >= started.properties.len() || status_of(started).is_none();
        (is_in_reach
            && is_of_kind
            && !read.is(pairing.read)
            && (is_job(&report) || status_of(&report).is_some()))
        .then_some((read, report))
    });
    reads.min_by_key(|(read, report)| {
        // `servers/actions/{id}` knows only the jobs of servers.
        let is_foreign =
            (read.nouns().skip(1)).any(|own| create.literals().all(|ours| ours != own));
        // And `disk-jobs/{id}` only those of disks.
        let noun = read.noun();
        let owner = noun.rsplit_once('_').map(|(owner, _)| owner);
        let is_own = owner.map(|owner| create.literals().any(|ours| singular(ours) == owner));
        (
            is_foreign,
            is_own != Some(true),
            is_own.is_some(),
            read.deprecated,
            !resembles(report, started),
            read.path.placeholders().len(),
            read.label.len(),
            read.label.clone(),
        )
    })
}

/// The keys that say how a job has ended.
fn outcomes(report: &Shape) -> Job {
    const CAUSES: &[&str] = &[
        "error_message",
        "error",
        "errors",
        "failure_reason",
        "message",
        "reason",
        "detail",
    ];
    let all = values(report);
    let cause = |causes: &[&str]| {
        causes
            .iter()
            .find_map(|name| all.iter().find(|(path, _)| identifier(path) == *name))
            .and_then(|(path, _)| given(path))
    };
    let usual = |words: &[&str]| Vec::from_iter(words.iter().map(|word| (*word).to_owned()));
    let (status, succeeded, mut failed) = match status_of(report) {
        Some((path, own)) if !among(&own, SUCCEEDED).is_empty() => {
            (path, among(&own, SUCCEEDED), among(&own, FAILED))
        }
        None if report.properties.contains_key("done") => {
            ("done".to_owned(), usual(&["true"]), Vec::new())
        }
        status => (
            status.map_or_else(|| "status".to_owned(), |(path, _)| path),
            usual(SUCCEEDED),
            usual(FAILED),
        ),
    };
    failed.dedup();
    Job {
        // With no status for a failure, any message would pass for one.
        message: cause(if failed.is_empty() {
            &CAUSES[..4]
        } else {
            CAUSES
        }),
        status: given::<String>(status).filter(|own| own.value != "status"),
        succeeded: texts(succeeded),
        failed: texts(failed),
        ..Job::default()
    }
}

/// Where a job has the object that it made, its id or its URL.
fn result_in(report: &Shape, noun: &str) -> Option<String> {
    let all = values(report);
    let owners = [noun, "resource", "result", "target", "entity", "object"];
    let ends = [
        "_id",
        "_uuid",
        "_uid",
        "_location",
        "_url",
        "_uri",
        "_link",
        "_href",
        "",
    ];
    let names = owners
        .iter()
        .flat_map(|owner| ends.iter().map(move |end| format!("{owner}{end}")));
    let mut found = names.chain(["response".to_owned()]).filter_map(|name| {
        let is_it =
            |path: &str| identifier(path) == name || identifier(path) == format!("result_{name}");
        all.iter()
            .find(|(path, own)| is_it(path) && (own.kind.identifies() || own.kind == Kind::Object))
    });
    found.next().map(|(path, _)| path.clone())
}
