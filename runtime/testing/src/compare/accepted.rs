//! Tells which differences are meant.

use anyhow::Result;
use regex::Regex;
use tfsmith_model::Value;
use tfsmith_model::comparison::{Accepted, Difference, Pair};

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

    /// The position of the first entry that accepts a difference under a configuration.
    pub fn find(&self, resource: &str, config: &Value, difference: &Difference) -> Option<usize> {
        let is_given = |given: &Regex| {
            let mut parts = value::parts(config).into_iter();
            given.is_match("")
                || parts.any(|(path, own)| given.is_match(&format!("{path} = {}", show(own))))
        };
        self.0.iter().position(|entry| {
            entry.resource.is_match(resource)
                && entry.during.is_match(&difference.during)
                && entry.at.is_match(&difference.at)
                && entry.values.ours.is_match(&difference.values.ours)
                && entry.values.other.is_match(&difference.values.other)
                && is_given(&entry.given)
        })
    }
}
