//! The configurations to try after a create was refused.

use std::collections::{BTreeSet, VecDeque};

use super::blame::Complaint;
use super::draft::Draft;
use super::mark::Mark;
use super::setback::Setback;
use super::subject::Subject;

/// How many configurations one search tries.
const ATTEMPTS: usize = 40;
/// How many other values an attribute gets after one complaint.
const OTHER_VALUES: usize = 4;

pub(super) struct Lead {
    pub draft: Draft,
    /// The attribute that it adds because the API asked for it.
    pub demanded: Option<usize>,
}

/// Those of the latest complaint come first, as a new complaint is progress.
#[derive(Default)]
pub(super) struct Leads {
    open: VecDeque<Lead>,
    tried: Vec<Draft>,
    heard: BTreeSet<String>,
}

impl Leads {
    /// Takes in how a draft failed, and tells whether that is news.
    pub fn follow(
        &mut self,
        subject: &Subject,
        draft: &Draft,
        setback: &Setback,
        mark: &Mark,
    ) -> bool {
        self.tried.push(draft.clone());
        let complaint = Complaint::of(setback);
        let is_news = self.heard.insert(mark.removed_from(&complaint.text));
        if is_news && setback.is_about_values() {
            let found = revisions(subject, draft, &complaint, mark).into_iter();
            found.rev().for_each(|lead| self.open.push_front(lead));
        }
        is_news
    }

    pub fn next(&mut self) -> Option<Lead> {
        self.open.retain(|lead| !self.tried.contains(&lead.draft));
        self.open
            .pop_front()
            .filter(|_| self.tried.len() < ATTEMPTS)
    }
}

/// The drafts to try after a complaint: first by what it names, and then blindly.
fn revisions(subject: &Subject, draft: &Draft, complaint: &Complaint, mark: &Mark) -> Vec<Lead> {
    let guess = |draft| Lead {
        draft,
        demanded: None,
    };
    let others = |node: usize| {
        let count = if subject.sampler.is_leaf(node) {
            subject.options(node, mark).len()
        } else {
            0
        };
        (draft.pick(node) + 1..count)
            .take(OTHER_VALUES)
            .map(move |place| draft.picking(node, place))
    };
    let (set, unset): (Vec<_>, Vec<_>) =
        (complaint.names(subject, draft).into_iter()).partition(|node| draft.has(*node));
    let added = unset.iter().filter_map(|node| {
        Some(Lead {
            draft: subject.adding(draft, *node)?,
            demanded: complaint.says_missing().then_some(*node),
        })
    });
    let changed = set.iter().flat_map(|node| {
        let dropped = subject
            .sampler
            .is_dispensable(*node)
            .then(|| subject.dropping(draft, *node));
        others(*node).chain(dropped).map(guess)
    });
    let mut leads: Vec<_> = match complaint.says_missing() {
        true => added.chain(changed).collect(),
        false => changed.chain(added).collect(),
    };

    let offers = complaint.offers();
    let offered = set
        .iter()
        .flat_map(|node| subject.offering(draft, *node, &offers));
    leads.splice(..0, offered.map(guess));

    let chosen = subject.leaves().filter(|node| draft.has(*node));
    let rivals = subject.sampler.with_rivals(&draft.choice).into_iter();
    let outer = subject
        .leaves()
        .filter(|node| !draft.has(*node) && subject.sampler.parent(*node).is_none());
    leads.extend(chosen.flat_map(|node| others(node).take(3)).map(guess));
    leads.extend(rivals.map(|choice| guess(draft.choosing(choice))));
    leads.extend(
        outer
            .filter_map(|node| subject.adding(draft, node))
            .map(guess),
    );
    leads
}
