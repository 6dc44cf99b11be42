//! Holds each part of a plan against the reply to its write.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tfsmith_model::{Pairs, path};

use super::verdict::{Verdict, of_unremoved, verdict};
use crate::exact::baseline::{Baseline, Origin};
use crate::exact::likeness::{is_blank, is_sorted, resembles, with_our_keys};
use crate::exact::node::{Node, json_in};
use crate::exact::refresh::{is_dropped, leave_out_added, pair_with_reply, refreshed, twin};
use crate::typing::Findings;
use crate::{Attribute, Presence, Value};

/// One part of the object, from each side.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub node: Node<'a>,
    /// The attribute that it is, or that it lies in.
    pub attribute: &'a Attribute,
    pub planned: &'a Value,
    /// Unknown where it cannot be told.
    config: &'a Value,
    pub prior: &'a Value,
    pub reply: &'a Value,
    pub known: Baseline,
    /// It lies in a value that was to change, and that came back as it was before.
    in_unmoved: bool,
    /// It is, or lies in, something sensitive.
    pub is_secret: bool,
    /// For messages. It ends before the first key, which may be sensitive.
    path: String,
}

pub(super) struct Walk {
    is_update: bool,
    pub findings: Findings,
}

impl<'a> Place<'a> {
    /// A top-level attribute as it is planned, as it is configured, as it was, and as it came back.
    pub fn new(attribute: &'a Attribute, sides: [&'a Value; 4], known: &Baseline) -> Self {
        let [planned, config, prior, reply] = sides;
        Self {
            node: Node::of(attribute),
            attribute,
            planned,
            config,
            prior,
            reply,
            known: known.clone(),
            in_unmoved: false,
            is_secret: attribute.sensitive,
            path: attribute.name.to_owned(),
        }
    }

    pub fn is_changed(&self) -> bool {
        self.node.written(self.planned) != self.node.written(self.prior)
    }

    /// Whether the server holds what it held before the write.
    pub fn is_unmoved(&self) -> bool {
        self.in_unmoved || {
            let (now, _) = refreshed(self.node, self.prior, self.reply, &self.known);
            self.node.written(&now) == self.node.written(self.prior)
        }
    }

    fn part<'p>(&self, node: Node<'p>, sides: [&'p Value; 4], known: Baseline) -> Place<'p>
    where
        'a: 'p,
    {
        let [planned, config, prior, reply] = sides;
        Place {
            node,
            attribute: self.attribute,
            planned,
            config,
            prior,
            reply,
            known,
            in_unmoved: self.in_unmoved,
            is_secret: self.is_secret,
            path: self.path.clone(),
        }
    }
}

impl Walk {
    pub fn new(is_update: bool) -> Self {
        Self {
            is_update,
            findings: Findings::default(),
        }
    }

    /// The state of an attribute, and its baseline.
    pub fn member(&mut self, place: &Place) -> (Value, Baseline) {
        let attribute = place.attribute;
        let is_servers = attribute.presence == Presence::Computed
            || (attribute.is_computed() && place.config.is_null());
        if !is_servers && !attribute.unread {
            return self.value(place);
        }
        // The next refresh takes what the server has, so the plan needs only its unknowns filled.
        let (value, _) = Self::new(false).value(place);
        (value, Baseline::default())
    }

    fn value(&mut self, place: &Place) -> (Value, Baseline) {
        match (place.planned, place.reply) {
            (Value::Unknown, reply) => (reply.clone(), Baseline::default()),
            (Value::Map(ours), Value::Map(theirs)) => self.members(place, ours, theirs),
            (Value::List(ours), Value::List(theirs)) => self.items(place, ours, theirs),
            (ours, theirs)
                if ours != theirs
                    && let Some(json) = json_in(ours).zip(json_in(theirs)) =>
            {
                let prior = json_in(place.prior).unwrap_or_default();
                let sides = [&json.0, &Value::Unknown, &prior, &json.1];
                let mut inside = place.part(Node::Any, sides, place.known.clone());
                inside.in_unmoved = self.is_stuck(place);
                let (_, mut baseline) = self.value(&inside);
                baseline.is_json = true;
                (ours.clone(), baseline)
            }
            _ => self.whole(place),
        }
    }

    /// A primitive, or a value of which one side has nothing.
    fn whole(&mut self, place: &Place) -> (Value, Baseline) {
        let state = without_unknowns(place.planned);
        let [sent, came] = [&state, place.reply].map(|own| place.node.fingerprint(own));
        let mut baseline = place.known.renewed();
        baseline.forms.remove(&sent);
        if sent == came {
            return (state, baseline);
        }
        if self.accepts(place, verdict(place, self.is_update)) {
            baseline.forms.insert(sent, came);
        }
        (state, baseline)
    }

    fn members(
        &mut self,
        place: &Place,
        ours: &BTreeMap<String, Value>,
        theirs: &BTreeMap<String, Value>,
    ) -> (Value, Baseline) {
        let mut all_ours = match place.prior {
            Value::Map(before) => before.clone(),
            _ => BTreeMap::new(),
        };
        all_ours.extend(ours.clone());
        let theirs = with_our_keys(&all_ours, theirs);
        let in_unmoved = self.is_stuck(place);

        let (mut state, mut baseline) = (BTreeMap::new(), place.known.renewed());
        for key in BTreeSet::from_iter(ours.keys().chain(theirs.keys())) {
            let [planned, reply] =
                [ours, &theirs].map(|side| side.get(key).unwrap_or(&Value::Null));
            let sides = [
                planned,
                place.config.field(key),
                place.prior.field(key),
                reply,
            ];
            let mut part = place.part(place.node.member(key), sides, place.known.of(key));
            part.in_unmoved = in_unmoved;
            let (value, branch) = match place.node.attribute(key) {
                Some(attribute) => {
                    part.attribute = attribute;
                    part.is_secret |= attribute.sensitive;
                    part.path = path::join(&place.path, key);
                    self.member(&part)
                }
                None => self.value(&part),
            };
            state.extend(ours.contains_key(key).then(|| (key.clone(), value)));
            baseline.put(key, branch);
        }
        (state.into(), baseline)
    }

    fn items(&mut self, place: &Place, ours: &[Value], theirs: &[Value]) -> (Value, Baseline) {
        let (item, known) = (place.node.item(), &place.known);
        let is_stuck = self.is_stuck(place);
        let prints = Vec::from_iter(theirs.iter().map(|own| item.fingerprint(own)));
        let written = |side: &[Value]| Vec::from_iter(side.iter().map(|own| item.written(own)));
        let (sent, came) = (written(ours), written(theirs));
        let earlier = earlier_items(place, theirs);
        let our_keys = item.keys(ours);

        let expected = |(own, key): (&Value, &String)| {
            (known.of(key).twin).unwrap_or_else(|| item.fingerprint(own))
        };
        let own_prints = Vec::from_iter(ours.iter().map(|own| item.fingerprint(own)));
        let expected = Vec::from_iter(ours.iter().zip(&our_keys).map(expected));
        let mut pairs = (Pairs::new(ours.len(), theirs.len()).by_key(&own_prints, &prints))
            .by_key(&expected, &prints);
        leave_out_added(&mut pairs, &prints, known);
        let is_alike = |our: usize, their: usize| resembles(&sent[our], &came[their]);
        let mut pairs = pairs.by_likeness(&sent, &came).by_test(is_alike);
        // What stands twice in the plan may come back once.
        let is_repeat = |index: &usize| (0..came.len()).any(|their| is_alike(*index, their));
        let repeats = Vec::from_iter(pairs.our_rest().into_iter().filter(is_repeat));
        repeats.iter().for_each(|own| pairs.leave_out_ours(*own));
        let pairs = pairs.by_order();

        let (mut state, mut branches) = (Vec::new(), Vec::new());
        for (index, planned) in ours.iter().enumerate() {
            let Some(their) = pairs.partner(index) else {
                let is_expected = is_dropped(&known.of(&our_keys[index]))
                    || is_blank(&sent[index])
                    || repeats.contains(&index);
                let verdict = match (is_expected, is_stuck) {
                    (true, _) => Verdict::Form,
                    (false, true) => Verdict::Ignored,
                    (false, false) if place.attribute.force_new => Verdict::DoubtfulForm,
                    (false, false) => Verdict::Drift,
                };
                let came = self.accepts(place, verdict).then_some(&Value::Null);
                state.push(without_unknowns(planned));
                branches.push((came, Baseline::default()));
                continue;
            };
            let config = match place.config {
                Value::List(items) if !place.node.is_set() => items.get(index),
                _ => None,
            };
            let (prior, branch) = earlier
                .get(&their)
                .cloned()
                .unwrap_or((&Value::Null, known.of("")));
            let sides = [
                planned,
                config.unwrap_or(&Value::Unknown),
                prior,
                &theirs[their],
            ];
            let mut part = place.part(item, sides, branch);
            part.in_unmoved = is_stuck;
            let (value, branch) = self.value(&part);
            state.push(value);
            branches.push((Some(&theirs[their]), branch));
        }

        let mut baseline = known.renewed();
        for (index, (key, (came, mut branch))) in item.keys(&state).iter().zip(branches).enumerate()
        {
            branch.twin = came.and_then(|came| twin(item, &state[index], came));
            baseline.put(key, branch);
        }
        let were_added = BTreeSet::from_iter(&known.added);
        let mut added = BTreeSet::from_iter(prints.iter().filter(|own| were_added.contains(own)));
        for their in pairs.their_rest() {
            let verdict = (earlier.get(&their))
                .filter(|_| self.is_update && !place.attribute.force_new)
                .map_or(Verdict::Form, |(_, branch)| of_unremoved(branch.origin));
            if self.accepts(place, verdict) {
                added.insert(&prints[their]);
            }
        }
        baseline.added = added.into_iter().cloned().collect();

        baseline.is_reordered = known.is_reordered || !pairs.keep_order();
        if is_stuck && baseline.is_reordered && !known.is_reordered && !place.node.is_set() {
            let verdict = match known.origin == Origin::Unknown && is_sorted(&came) {
                true => Verdict::DoubtfulForm,
                false => Verdict::Ignored,
            };
            baseline.is_reordered = self.accepts(place, verdict);
        }
        (state.into(), baseline)
    }

    /// Whether a value was to change, and came back as it was before.
    fn is_stuck(&self, place: &Place) -> bool {
        self.is_update && !place.attribute.force_new && place.is_changed() && place.is_unmoved()
    }

    /// Notes what the user must hear of, and tells whether the reply counts as the server's form.
    fn accepts(&mut self, place: &Place, verdict: Verdict) -> bool {
        let paths = match verdict {
            Verdict::Form => return true,
            Verdict::DoubtfulForm | Verdict::Drift => &mut self.findings.doubtful,
            Verdict::Lingers => &mut self.findings.lingering,
            Verdict::Ignored => &mut self.findings.ignored,
        };
        if !paths.contains(&place.path) {
            paths.push(place.path.clone());
        }
        matches!(verdict, Verdict::DoubtfulForm)
    }
}

/// By the position of a reply's item, the item that state had for it and what was known of that.
fn earlier_items<'a>(place: &Place<'a>, theirs: &[Value]) -> HashMap<usize, (&'a Value, Baseline)> {
    let Value::List(before) = place.prior else {
        return HashMap::new();
    };
    let item = place.node.item();
    let pairs = pair_with_reply(item, before, theirs, &place.known);
    (before.iter().zip(item.keys(before)).enumerate())
        .filter_map(|(index, (own, key))| {
            Some((pairs.partner(index)?, (own, place.known.of(&key))))
        })
        .collect()
}

fn without_unknowns(value: &Value) -> Value {
    match value {
        Value::Unknown => Value::Null,
        Value::List(items) => Value::List(items.iter().map(without_unknowns).collect()),
        Value::Map(entries) => {
            Value::map((entries.iter()).map(|(key, own)| (key, without_unknowns(own))))
        }
        known => known.clone(),
    }
}
