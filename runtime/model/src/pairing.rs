//! Which item of one list is which item of another, where neither has keys.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::{Value, from_json};

/// What more items than this have in common tells none of them apart. The bound keeps the work
/// in proportion to the length of the lists.
const MOST_SHARERS: usize = 32;

/// How often an item has each primitive or empty value, in any case, below the same names.
type Traits = HashMap<(String, String), usize>;

/// For each of our items, the position of its partner among theirs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairs {
    ours: Vec<Option<usize>>,
    is_taken: Vec<bool>,
    is_done: Vec<bool>,
}

impl Pairs {
    /// No pairs yet, between lists of these lengths.
    pub fn new(ours: usize, theirs: usize) -> Self {
        Self {
            ours: vec![None; ours],
            is_taken: vec![false; theirs],
            is_done: vec![false; ours],
        }
    }

    /// Equal items first, then those that have the most in common.
    pub fn of(ours: &[Value], theirs: &[Value]) -> Self {
        let text = |items: &[Value]| Vec::from_iter(items.iter().map(|item| format!("{item:?}")));
        Self::new(ours.len(), theirs.len())
            .by_key(&text(ours), &text(theirs))
            .by_likeness(ours, theirs)
    }

    /// Also pairs the items that have equal keys.
    #[must_use]
    pub fn by_key(mut self, ours: &[String], theirs: &[String]) -> Self {
        let mut places = HashMap::<_, VecDeque<usize>>::new();
        for their in self.their_rest() {
            places.entry(&theirs[their]).or_default().push_back(their);
        }
        for our in self.our_rest() {
            if let Some(their) = places.get_mut(&ours[our]).and_then(VecDeque::pop_front) {
                self.join(our, their);
            }
        }
        self
    }

    /// Also pairs the items that have something in common. The rarer it is, the more it counts.
    #[must_use]
    pub fn by_likeness(mut self, ours: &[Value], theirs: &[Value]) -> Self {
        let mut sharers = HashMap::<_, [Vec<usize>; 2]>::new();
        let sides = [(ours, self.our_rest()), (theirs, self.their_rest())];
        for (side, (items, rest)) in sides.into_iter().enumerate() {
            for position in rest {
                let mut traits = Traits::new();
                collect_traits(&items[position], "", &mut traits);
                for (one, count) in traits {
                    for nth in 0..count {
                        sharers.entry((one.clone(), nth)).or_default()[side].push(position);
                    }
                }
            }
        }

        let mut scores = HashMap::<_, usize>::new();
        for [ours, theirs] in sharers.values() {
            let count = ours.len().max(theirs.len());
            for our in ours.iter().filter(|_| count <= MOST_SHARERS) {
                for their in theirs {
                    *scores.entry((*our, *their)).or_default() += MOST_SHARERS * 8 / count;
                }
            }
        }
        let mut ranked = Vec::from_iter(scores);
        ranked.sort_unstable_by_key(|&((our, their), score)| {
            (Reverse(score), our.abs_diff(their), our, their)
        });
        for ((our, their), _) in ranked {
            if !self.is_done[our] && !self.is_taken[their] {
                self.join(our, their);
            }
        }
        self
    }

    /// Also pairs the items that pass a test, which is asked about all that are left.
    #[must_use]
    pub fn by_test(mut self, fits: impl Fn(usize, usize) -> bool) -> Self {
        let rest = self.their_rest();
        for our in self.our_rest() {
            let mut free = rest.iter().copied().filter(|their| !self.is_taken[*their]);
            if let Some(their) = free.find(|their| fits(our, *their)) {
                self.join(our, their);
            }
        }
        self
    }

    /// Also pairs what is left, in order.
    #[must_use]
    pub fn by_order(mut self) -> Self {
        for (our, their) in self.our_rest().into_iter().zip(self.their_rest()) {
            self.join(our, their);
        }
        self
    }

    /// Leaves one of ours without a partner.
    pub fn leave_out_ours(&mut self, our: usize) {
        self.is_done[our] = true;
    }

    /// Leaves one of theirs without a partner, and out of the rest.
    pub fn leave_out_theirs(&mut self, their: usize) {
        self.is_taken[their] = true;
    }

    /// The position of the partner of one of ours.
    pub fn partner(&self, our: usize) -> Option<usize> {
        self.ours[our]
    }

    /// The positions of those of theirs that have no partner, and were not left out.
    pub fn their_rest(&self) -> Vec<usize> {
        unmarked(&self.is_taken)
    }

    /// Whether the partners of ours stand in the same order as ours.
    pub fn keep_order(&self) -> bool {
        self.ours.iter().flatten().is_sorted()
    }

    /// The same of ours.
    pub fn our_rest(&self) -> Vec<usize> {
        unmarked(&self.is_done)
    }

    fn join(&mut self, our: usize, their: usize) {
        self.ours[our] = Some(their);
        self.is_done[our] = true;
        self.is_taken[their] = true;
    }
}

fn unmarked(marks: &[bool]) -> Vec<usize> {
    (0..marks.len()).filter(|place| !marks[*place]).collect()
}

fn collect_traits(value: &Value, place: &str, traits: &mut Traits) {
    let mut count = |text: &str| {
        *traits
            .entry((place.to_owned(), text.to_owned()))
            .or_default() += 1
    };
    match value {
        Value::Null | Value::Unknown => {}
        Value::List(items) if items.is_empty() => count("[]"),
        Value::Map(entries) if entries.is_empty() => count("{}"),
        Value::List(items) => (items.iter()).for_each(|item| collect_traits(item, place, traits)),
        Value::Map(entries) => {
            for (name, entry) in entries {
                collect_traits(entry, &format!("{place}.{name}"), traits);
            }
        }
        Value::String(text)
            if text.starts_with(['{', '['])
                && let Ok(json) = serde_json::from_str(text) =>
        {
            collect_traits(&from_json(&json), place, traits);
        }
        primitive => {
            let text = primitive.to_text().to_lowercase();
            count(text.trim().trim_matches(['/', '.']));
        }
    }
}
