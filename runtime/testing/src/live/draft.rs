//! A configuration in the making: which attributes it sets, and which of their values each takes.

use std::collections::BTreeMap;

use tfsmith_model::live::{Candidate, Source};
use tfsmith_model::template::placeholders;
use tfsmith_model::{Value, from_json, to_json};

use super::mark::Mark;
use super::subject::Subject;
use crate::sample::Choice;

#[derive(Clone, PartialEq)]
pub(super) struct Draft {
    pub choice: Choice,
    /// The place of each attribute's value among its options, unless that is the first.
    picks: BTreeMap<usize, usize>,
    /// Values that the API itself has offered, in place of those.
    offers: BTreeMap<usize, Value>,
}

/// One of the values that an attribute may be tried with.
#[derive(Clone, PartialEq)]
pub(super) enum Pick<'a> {
    Value(Value),
    Of(&'a [Source]),
}

impl Draft {
    pub fn of(choice: Choice) -> Self {
        Self {
            choice,
            picks: BTreeMap::new(),
            offers: BTreeMap::new(),
        }
    }

    pub fn has(&self, node: usize) -> bool {
        self.choice.has(node)
    }

    pub fn pick(&self, node: usize) -> usize {
        self.picks.get(&node).copied().unwrap_or(0)
    }

    pub fn picking(&self, node: usize, place: usize) -> Self {
        let mut draft = self.clone();
        draft.offers.remove(&node);
        draft.picks.insert(node, place);
        draft.picks.retain(|_, place| *place > 0);
        draft
    }

    pub fn choosing(&self, choice: Choice) -> Self {
        Self {
            choice,
            ..self.clone()
        }
    }
}

impl<'a> Subject<'a> {
    /// What must be set, and a name, by which a person can tell whose object it is.
    pub fn least(&self) -> Draft {
        let least = Draft::of(self.sampler.minimal());
        let mut names = Vec::from_iter(self.leaves().filter(|node| self.guess(*node).is_name));
        names.sort_by_key(|node| !self.field(*node).ends_with("name"));
        if self.kind.is_singleton || names.iter().any(|node| least.has(*node)) {
            return least;
        }
        let prose = self
            .leaves()
            .filter(|node| self.field(*node) == "description");
        (names
            .into_iter()
            .chain(prose)
            .find_map(|node| self.adding(&least, node)))
        .unwrap_or(least)
    }

    /// Each attribute that takes a value, the outer ones first.
    pub fn leaves(&self) -> impl Iterator<Item = usize> {
        (self.sampler.settable().into_iter()).filter(|node| self.sampler.is_leaf(*node))
    }

    /// A draft with one more attribute, if that fits in and has a value to try.
    pub fn adding(&self, draft: &Draft, node: usize) -> Option<Draft> {
        let guess = self.guess(node);
        if guess.is_closed && guess.candidates.is_empty() {
            return None;
        }
        Some(draft.choosing(self.sampler.extended(&draft.choice, node)?))
    }

    pub fn dropping(&self, draft: &Draft, node: usize) -> Draft {
        draft.choosing(self.sampler.without(&draft.choice, node))
    }

    /// Drafts with each of some texts for an attribute, unless it could name another's object.
    pub fn offering(&self, draft: &Draft, node: usize, texts: &[&str]) -> Vec<Draft> {
        let guess = self.guess(node);
        let is_open =
            self.sampler.is_leaf(node) && !(guess.is_closed || guess.is_name || guess.is_json);
        let values = (texts.iter().filter(|_| is_open))
            .filter_map(|own| self.sampler.fitted(node, &[(*own).into()]));
        let with = |value| {
            let mut draft = draft.clone();
            draft.offers.insert(node, value);
            draft
        };
        values.map(with).collect()
    }

    /// What a draft gives an attribute in the item with some number.
    pub fn picked(&self, draft: &Draft, node: usize, item: usize, mark: &Mark) -> Option<Pick<'a>> {
        let (options, place) = (self.options(node, mark), draft.pick(node));
        let offer = draft.offers.get(&node).cloned().map(Pick::Value);
        offer.or(options.get(place + item).or(options.get(place)).cloned())
    }

    /// The values to try for an attribute of the object with this mark, the likeliest first.
    pub fn options(&self, node: usize, mark: &Mark) -> Vec<Pick<'a>> {
        let (guess, spellings) = (self.guess(node), mark.spellings());
        let mut options = Vec::new();
        for turn in 0..spellings.len() {
            for candidate in &guess.candidates {
                options.extend(self.picks(node, candidate, mark, &spellings[turn..]));
            }
        }
        // Where a marked text fits, one that anybody might choose could only be another's.
        let is_marked = |pick: &Pick| matches!(pick, Pick::Value(own) if mark.is_in(own));
        if !guess.is_closed && !options.iter().any(is_marked) {
            options.extend(self.sampler.usual(node).map(Pick::Value));
        }
        let mut distinct = Vec::new();
        for option in options {
            if !distinct.contains(&option) {
                distinct.push(option);
            }
        }
        distinct
    }

    fn picks(
        &self,
        node: usize,
        candidate: &'a Candidate,
        mark: &Mark,
        spellings: &[String],
    ) -> Vec<Pick<'a>> {
        match candidate {
            Candidate::Of(sources) => vec![Pick::Of(sources)],
            Candidate::Sample => {
                let given = self.sampler.given(node).iter();
                // The other placeholders stand for the mock's settings.
                let is_whole = |own: &Value| placeholders(&own.to_text()).next().is_none();
                (given
                    .map(|own| mark.fill(own, &spellings[0]))
                    .filter(is_whole)
                    .map(Pick::Value))
                .collect()
            }
            Candidate::Value(json) => {
                let template = from_json(json);
                let mut items = Vec::from_iter(
                    spellings
                        .iter()
                        .map(|own| to_json(&mark.fill(&template, own))),
                );
                items.dedup();
                let fitted = self.sampler.fitted(node, &items).map(|value| match value {
                    // Two items out of order show a server that sorts them.
                    Value::List(mut items) => {
                        items.truncate(2.max(self.sampler.attribute(node).min_items as usize));
                        items.sort_by_key(|own| std::cmp::Reverse(own.to_text()));
                        Value::List(items)
                    }
                    value => value,
                });
                Vec::from_iter(fitted.map(Pick::Value))
            }
        }
    }
}
