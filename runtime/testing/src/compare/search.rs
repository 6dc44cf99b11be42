//! Shares the cases of all resources out among several benches.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};
use fastrand::Rng;
use regex::Regex;
use tfsmith_model::comparison::{Order, Pair, Verdict};
use tfsmith_model::path;
use tfsmith_protocol::Provider;

use super::accepted::Entries;
use super::bench::{Bench, Home};
use super::share::{Share, Tally};
use super::side::Needs;
use super::target::{Sampled, Target};
use crate::Mock;

/// How many fields one bench takes at a time.
const FIELDS_PER_SHARE: usize = 24;

type Report<'a> = &'a (dyn Fn(Verdict) -> Result<()> + Sync);

/// A resource, with how many of its shares are still to come and what the others have found.
struct Open<'a> {
    target: Target<'a>,
    progress: Mutex<(usize, Tally)>,
}

pub(super) fn run(order: &Order, sampled: Sampled, report: Report) -> Result<()> {
    let entries = Entries::new(&order.accepted)?;
    let only = order.only.as_deref().map(Regex::new).transpose()?;
    let (targets, needs) = targets(order, sampled, report)?;
    let (mut resources, mut queue) = (Vec::new(), Vec::new());
    for target in targets {
        let shares = shares(order, only.as_ref(), &target);
        let progress = Mutex::new((shares.len(), Tally::default()));
        queue.extend(shares.into_iter().map(|share| (resources.len(), share)));
        resources.push(Open { target, progress });
    }

    let next = AtomicUsize::new(0);
    let work = || {
        let mut bench = Bench::new(order, needs.as_ref())?;
        while let Some((index, share)) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
            let open = &resources[*index];
            let tally = share.search(&mut bench, &open.target, &entries)?;
            if let Some(tally) = open.completed_by(tally) {
                report(tally.verdict(&mut bench, &open.target, &entries)?)?;
            }
        }
        Ok(())
    };
    // One bench's failure leaves the others nothing more to take.
    let worker = || work().inspect_err(|_| next.store(queue.len(), Ordering::Relaxed));
    thread::scope(|scope| {
        let count = order.jobs.min(queue.len());
        let workers = Vec::from_iter((0..count).map(|_| scope.spawn(worker)));
        (workers.into_iter()).try_for_each(|own| own.join().ok().context("a search panicked")?)
    })
}

/// The types that both providers have, and what each needs to start.
fn targets<'a>(
    order: &'a Order,
    sampled: Sampled,
    report: Report,
) -> Result<(Vec<Target<'a>>, Pair<Needs>)> {
    let mock = Mock::start_all([])?;
    let home = Home::new(&mock)?;
    let clients = order.binaries.as_ref().map(|binary| home.launch(binary));
    let clients = clients.transpose()?;
    let providers = clients.as_ref().map(|client| client as &dyn Provider);
    let mut targets = Vec::new();
    for (api, cases) in &order.products {
        for (name, case) in cases {
            match Target::new(
                (name, case),
                order.makers.get(name),
                api,
                sampled,
                providers,
            )? {
                Some(target) => targets.push(target),
                None => report(Verdict {
                    resource: name.clone(),
                    undriven: Some("the other provider lacks it".to_owned()),
                    ..Verdict::default()
                })?,
            }
        }
    }
    Ok((targets, providers.map(Needs::of).transpose()?))
}

/// What is drawn for a resource depends on the seed and its name, and on no other resource.
fn shares(order: &Order, only: Option<&Regex>, target: &Target) -> Vec<Share> {
    let mix = |seed, byte| Rng::with_seed(seed ^ u64::from(byte)).u64(..);
    let mut random = Rng::with_seed(target.name.bytes().fold(order.seed, mix));
    let mut fields = Vec::from_iter(target.fields().into_iter().map(|(path, _)| path));
    let mut shares = vec![Share::Schema];
    if target.source.is_some() {
        shares.extend((!order.schemas_only).then(|| Share::Reads(random.fork())));
        return shares;
    }
    match only {
        _ if order.schemas_only => fields.clear(),
        Some(only) => fields.retain(|own| only.is_match(&path::without_indexes(own))),
        None => shares.push(Share::Whole(random.fork())),
    }
    if let Some(count) = order.fields.filter(|count| *count < fields.len()) {
        fields = Vec::from_iter(BTreeSet::from_iter(random.choose_multiple(fields, count)));
    }
    shares.extend((fields.chunks(FIELDS_PER_SHARE)).map(|paths| Share::Fields(paths.to_vec())));
    shares
}

impl Open<'_> {
    /// All that was found, if this was the last share.
    fn completed_by(&self, tally: Tally) -> Option<Tally> {
        let mut progress = self.progress.lock().unwrap_or_else(PoisonError::into_inner);
        let (left, total) = &mut *progress;
        total.merge(tally);
        *left -= 1;
        (*left == 0).then(|| std::mem::take(total))
    }
}
