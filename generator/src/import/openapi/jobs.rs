//! The jobs that writes answer with: where a reply has one, and which read reports on it.

use super::envelope::{object_in, resembles, wrapper};
use super::pairing::Pairing;
use super::paths::{Paths, Route};
use super::progress::{FAILED, SUCCEEDED, among, is_job, status_of, values};
use super::words;
use crate::definition::{Action, Job};
use crate::import::names::{identifier, singular};
use crate::import::records::{given, texts};
use crate::import::schema::{Kind, Shape};

/// The headers that may give a job's URL. The first may also give an object's.
const ANNOUNCERS: [&str; 3] = ["Location", "Operation-Location", "Azure-AsyncOperation"];
/// What a URL that reports on a job is said to be for.
const POLLING: &[&str] = &["monitor", "poll", "polling", "status"];

/// Whether a write answers 202 with a job, or with where to find one, and not with the object.
pub(super) fn answers_with_job(write: Route, object: &Shape, noun: &str) -> bool {
    let Some(reply) = write.accepted_reply() else {
        let has_header = |name| write.replies_with_header(name);
        return write.may_accept() && ANNOUNCERS[1..].iter().copied().any(has_header);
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
    about.is_some_and(|noun| words::is_job(noun) || POLLING.contains(&noun))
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
    let starts = Starts {
        writes: starters.iter().map(|(_, write)| *write).collect(),
        found_at,
        started,
    };
    let reads = pairing.paths.reads_of_jobs(pairing.create);
    let read = job_read(reads, pairing.create, &starts.started, |own| {
        !own.is(pairing.read)
    });
    let report = (read.as_ref()).map_or(&starts.started, |(_, report)| report);
    let result = result_in(report, &noun).filter(|_| !bare.is_empty());
    let mut jobs = starts.follow(read)?;
    let actions = indexmap::IndexSet::<_>::from_iter(starters.iter().map(|(action, _)| *action));
    jobs.definition.actions = (actions.len() < 3).then(|| actions.into_iter().collect());
    jobs.definition.result = result.and_then(given);
    Some(jobs)
}

/// The job that an action answers with. `object` is what it acts on.
pub(super) fn of_action<'o, 'd>(
    paths: &Paths<'o, 'd>,
    write: Route<'o, 'd>,
    object: &Shape<'d>,
) -> Option<Jobs<'o, 'd>> {
    let whole = write
        .accepted_reply()
        .or_else(|| write.reply())
        .unwrap_or_default();
    let inner = object_in(whole.clone(), &write.noun());
    let is_object = |own: &Shape| {
        !object.properties.is_empty()
            && (resembles(own, object)
                || object
                    .properties
                    .keys()
                    .all(|key| own.properties.contains_key(key)))
    };
    if is_object(&inner) || sets_status(write, &inner) {
        return None;
    }
    let points_to_job = |own: &Shape| {
        own.properties
            .keys()
            .any(|key| is_job_id(key) || is_link(key))
    };
    let is_whole = is_job(&whole) || points_to_job(&whole);
    let mut beside = places(&whole);
    beside.extend(
        (wrapper(&whole, &write.noun()).map(|key| (key, inner)))
            .filter(|(_, own)| beside.is_empty() && (is_job(own) || points_to_job(own))),
    );
    let (found_at, started) = match beside.first() {
        Some((_, job)) => (
            beside.iter().map(|(key, _)| (*key).to_owned()).collect(),
            job.clone(),
        ),
        // The empty path is the whole reply, whatever its status.
        None if is_whole && !write.may_accept() => (vec![String::new()], whole),
        None if write.may_accept() => (Vec::new(), whole),
        None => return None,
    };
    // A job may also be named after what it does, as in `exports/{id}`.
    let own = paths.at("GET", &format!("{}/{{}}", write.path.key()));
    let namesakes = paths.namesakes_in_reach(write);
    let named = (own.into_iter().chain(namesakes)).filter(|own| {
        own.reply()
            .is_some_and(|reply| is_job(&object_in(reply, &own.noun())))
    });
    let is_related = |read: &Route<'o, 'd>| {
        let its_id = format!("{}_id", read.noun());
        !is_foreign(*read, write)
            || started
                .properties
                .keys()
                .any(|key| identifier(key) == its_id)
            || read
                .reply()
                .is_some_and(|own| resembles(&object_in(own, &read.noun()), &started))
    };
    let read = job_read(named, write, &started, |_| true)
        .or_else(|| job_read(paths.reads_of_jobs(write), write, &started, is_related));
    // A `Location` may also be that of the object, whose status would never say that a job has ended.
    let about_location = write.about_accepted_header("Location");
    let leads_to_job = about_location.is_some_and(|text| {
        read.is_some()
            || status_of(object).is_none()
            || identifier(text)
                .split('_')
                .any(|word| words::is_job(word) || POLLING.contains(&word))
    });
    // Any object has an id, but only a job comes with little else.
    let has_id =
        read.is_some() && started.properties.contains_key("id") && started.properties.len() <= 4;
    let is_announced = leads_to_job
        || ANNOUNCERS[1..]
            .iter()
            .any(|own| write.replies_with_header(own));
    if found_at.is_empty() && !is_whole && !is_announced && !has_id {
        return None;
    }
    let starts = Starts {
        writes: vec![write],
        found_at,
        started,
    };
    starts.follow(read)
}

/// The writes that start a job, and what their replies have of it.
struct Starts<'o, 'd> {
    writes: Vec<Route<'o, 'd>>,
    /// Empty where a 202 is the job.
    found_at: Vec<String>,
    started: Shape<'d>,
}

impl<'o, 'd> Starts<'o, 'd> {
    /// `None` if nothing leads to the job. `read` is the operation that reports on one, with its report.
    fn follow(self, read: Option<(Route<'o, 'd>, Shape<'d>)>) -> Option<Jobs<'o, 'd>> {
        let is_bare = self.found_at.is_empty();
        let has_header = |name: &&str| self.writes.iter().any(|own| own.replies_with_header(name));
        let is_announced = is_bare && ANNOUNCERS.iter().any(has_header);
        let keys = || (self.started.properties.keys().copied()).filter(|key| !key.contains('.'));
        let id = keys()
            .find(|key| is_job_id(key))
            .or_else(|| keys().find(|key| ["id", "uuid", "uid"].contains(key)));
        let link = keys()
            .find(|key| is_link(key))
            .or_else(|| keys().find(|key| ["href", "url", "selfLink"].contains(key)));
        let outcomes = outcomes(read.as_ref().map_or(&self.started, |(_, report)| report));
        let read = (read.map(|(read, _)| read)).filter(|_| id.is_some() && !is_announced);
        if read.is_none() && link.is_none() && !is_bare {
            return None;
        }
        let definition = Job {
            id: id
                .filter(|key| *key != "id" && read.is_some())
                .and_then(given),
            link: link.filter(|_| read.is_none()).and_then(given),
            found_at: texts(self.found_at),
            ..outcomes
        };
        Some(Jobs { definition, read })
    }
}

/// The read of one job whose other placeholders the write has, the nearest first, and what it gives.
fn job_read<'o, 'd>(
    reads: impl Iterator<Item = Route<'o, 'd>>,
    write: Route,
    started: &Shape<'d>,
    may_report: impl Fn(&Route<'o, 'd>) -> bool,
) -> Option<(Route<'o, 'd>, Shape<'d>)> {
    let create = write.path;
    let is_in_reach = |read: &Route| {
        read.path.placeholders().len() == read.path.placeholders_shared_with(create) + 1
    };
    let reads = reads
        .filter(is_in_reach)
        .filter(may_report)
        .filter_map(|read| {
            let report = object_in(read.reply()?, &read.noun());
            // A reply that is more than a pointer to its job is much like a report on it.
            let shared = (started.properties.keys())
                .filter(|key| report.properties.contains_key(*key) || is_job_id(key));
            let is_of_kind =
                2 * shared.count() >= started.properties.len() || status_of(started).is_none();
            (is_of_kind && (is_job(&report) || status_of(&report).is_some()))
                .then_some((read, report))
        });
    reads.min_by_key(|(read, report)| {
        // `disk-jobs/{id}` knows only the jobs of disks.
        let noun = read.noun();
        let owner = noun.rsplit_once('_').map(|(owner, _)| owner);
        let is_own = owner.map(|owner| create.literals().any(|ours| singular(ours) == owner));
        (
            is_foreign(*read, write),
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

/// `servers/actions/{id}` knows only the jobs of servers.
fn is_foreign(read: Route, write: Route) -> bool {
    (read.nouns().skip(1)).any(|own| write.path.literals().all(|ours| ours != own))
}

/// Whether the status in a reply is one that the write was given, and so no job's.
pub(super) fn sets_status(write: Route, reply: &Shape) -> bool {
    let given = status_of(reply).zip(write.takes());
    given.is_some_and(|((path, _), body)| {
        body.property(&path).is_some_and(|own| !own.markers.output)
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
