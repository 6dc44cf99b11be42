//! The cases of a resource as a whole: its life, many fields at once, and failures.

use anyhow::Result;
use fastrand::Rng;
use tfsmith_model::Value;

use super::Case;
use crate::Request;
use crate::compare::step::Step::{
    self, Apply, Destroy, Drift, Expect, Import, LookUp, Refresh, Reverse, Swap,
};
use crate::compare::step::{Failure, Handle, Trouble};
use crate::compare::target::Target;
use crate::sample::{Sampler, Varied};

const RANDOM_CHANGES: usize = 4;

pub(in crate::compare) struct Configurations {
    pub minimal: Value,
    sparse: Value,
    pub full: Value,
    /// The full one, with another value for all that an update can change.
    updated: Value,
    random: Vec<[Value; 2]>,
}

impl Configurations {
    pub fn new(target: &Target, random: &mut Rng) -> Result<Self> {
        let sampler = Sampler::new(target.sampled, target.case, &target.api.settings);
        let (full, first) = (sampler.full(), Varied::new());
        let updatable = sampler.updatable(&full).into_iter();
        let random = (0..RANDOM_CHANGES).map(|_| sampler.random_change(random));
        Ok(Self {
            minimal: sampler.config(&sampler.minimal(), &first)?,
            sparse: sampler.config(&sampler.sparse(), &first)?,
            updated: sampler.config(&full, &updatable.flat_map(|(_, own)| own).collect())?,
            full: sampler.config(&full, &first)?,
            random: random.collect::<Result<_>>()?,
        })
    }

    pub fn cases(&self, target: &Target) -> Vec<Case> {
        let [minimal, sparse, full, updated] =
            [&self.minimal, &self.sparse, &self.full, &self.updated]
                .map(|config| move || Apply(config.clone()));
        let mut cases = vec![
            vec![minimal(), Destroy],
            vec![minimal(), Drift(Value::Null), Refresh, minimal()],
            vec![minimal(), Drift(Value::Null), Destroy],
            vec![sparse(), full()],
            vec![full(), sparse()],
            vec![full(), updated(), Destroy],
            vec![full(), Swap, Refresh, updated(), Swap, Destroy],
            vec![full(), Drift(self.updated.clone()), Refresh, full()],
            vec![full(), Reverse, Refresh, full()],
            vec![full(), Import(Handle::Id), full(), Destroy],
            vec![full(), LookUp],
        ];
        let forms = target.case.import_forms.iter().cloned().map(Handle::Form);
        for handle in forms.chain([Handle::Id, Handle::Identity]) {
            cases.push(vec![minimal(), Import(handle), minimal(), Destroy]);
        }
        for [first, second] in self.random.clone() {
            cases.push(vec![Apply(first), Apply(second), Destroy]);
        }
        cases
    }

    /// Cases whose last step is to meet failures, each after what it starts from.
    pub fn fallible(&self, created: &Value) -> Vec<(Case, Step)> {
        let start = || vec![Apply(created.clone())];
        vec![
            (Vec::new(), Apply(created.clone())),
            (vec![Apply(self.full.clone())], Apply(self.updated.clone())),
            (start(), Refresh),
            (start(), Import(Handle::Id)),
            (start(), Destroy),
        ]
    }
}

/// What can go wrong with each request that a step makes. Of repeated reads, the first will do.
pub(in crate::compare) fn failures(requests: &[Request]) -> Vec<Step> {
    let mut found = Vec::new();
    for (index, request) in requests.iter().enumerate() {
        let (method, path, earlier) = (&request.method, &request.path, &requests[..index]);
        let is_repeat = |last: &Request| (&last.method, &last.path) == (method, path);
        let statuses: &[_] = match request.writes {
            true if request.starts_operation => &[Some(403), Some(404), Some(409), Some(503), None],
            true => &[Some(403), Some(404), Some(409), Some(503)],
            false if earlier.last().is_some_and(is_repeat) => &[],
            false => &[Some(403), Some(404)],
        };
        let passing = earlier.iter().filter(|own| own.matches(method, path));
        let after = passing.count();
        found.extend(statuses.iter().map(|status| {
            Expect(Trouble(Some(Failure {
                method: method.clone(),
                path: path.clone(),
                after,
                status: *status,
            })))
        }));
    }
    found
}
