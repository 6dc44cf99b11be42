//! Tells which differences are meant.

use anyhow::Result;
use regex::Regex;
use tfsmith_model::Value;
use tfsmith_model::comparison::{Accepted, Difference, Pair};

use super::target::Target;
use crate::driver::show;
use crate::value;

pub(super) struct Entries(Vec<Entry>);

struct Entry {
    resource: Regex,
    during: Regex,
    at: Regex,
    values: Pair<Regex>,
    given: Regex,
}

impl Entries {
    pub fn new(accepted: &[Accepted]) -> Result<Self> {
        let entry = |own: &Accepted| {
            let values = own.values.as_ref().map(|pattern| Regex::new(pattern));
            Ok(Entry {
                resource: Regex::new(&own.resource)?,
                during: Regex::new(&own.during)?,
                at: Regex::new(&own.at)?,
                values: values.transpose()?,
                given: Regex::new(&own.given)?,
            })
        };
        accepted.iter().map(entry).collect::<Result<_>>().map(Self)
    }

    /// The position of the first entry that accepts a difference, given the configurations from
    /// before and after its step.
    pub fn find(
        &self,
        target: &Target,
        configs: [&Value; 2],
        difference: &Difference,
    ) -> Option<usize> {
        let is_given = |given: &Regex| {
            let mut parts = configs.into_iter().flat_map(value::parts);
            given.is_match("") || parts.any(|(path, own)| given.is_match(&line(target, &path, own)))
        };
        self.0.iter().position(|entry| {
            (entry.resource.is_match(target.name) || entry.resource.is_match(target.title()))
                && entry.during.is_match(&difference.during)
                && entry.at.is_match(&difference.at)
                && entry.values.ours.is_match(&difference.values.ours)
                && entry.values.other.is_match(&difference.values.other)
                && is_given(&entry.given)
        })
    }
}

fn line(target: &Target, path: &str, value: &Value) -> String {
    let is_required = target.attribute(path).is_some_and(|own| own.required);
    let mark = if is_required { " (required)" } else { "" };
    format!("{path} = {}{mark}", show(value))
}
