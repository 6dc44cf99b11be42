//! The configurations of a data source: the least, the fullest, and one with each argument.

use anyhow::Result;
use tfsmith_model::{Case, Value};

use crate::compare::target::{Source, Target};
use crate::driver::{sampled_arguments, settable};
use crate::sample::{Sampler, Varied};

/// The least comes first. An argument gets the value that `object`, a resource's state, has for it.
pub(in crate::compare) fn of_data_source(
    target: &Target,
    source: &Source,
    object: &Value,
) -> Result<Vec<Value>> {
    let case = with_arguments_of(object, target.case);
    let sampler = Sampler::new(source.sampled, &case, &target.api.settings);
    let full = sampler.full();
    let alternatives = sampler.alternatives(&full);
    let choices = [sampler.minimal(), full].into_iter().chain(alternatives);
    let configs = choices.map(|choice| sampler.config(&choice, &Varied::new()));
    let mut configs = configs.collect::<Result<Vec<_>>>()?;
    let block = &source.blocks.ours;
    for own in (block.attributes.iter()).filter(|own| own.optional && own.name != "id") {
        configs.extend(sampler.probe(&own.name)?.map(|probe| probe.with));
    }

    let known = settable(block, object);
    let mut distinct = Vec::new();
    for mut config in configs {
        let basis = if object.is_null() { &config } else { object };
        let samples = sampled_arguments(target.case, basis);
        let given = Vec::from_iter(config.entries().clone());
        for (name, _) in given.iter().filter(|(_, own)| !own.is_null()) {
            match (samples.entries().get(name), known.field(name)) {
                (Some(sample), _) => config.put(name, sample.clone()),
                (None, Value::Null) => {}
                (None, value) => config.put(name, value.clone()),
            }
        }
        if !distinct.contains(&config) {
            distinct.push(config);
        }
    }
    Ok(distinct)
}

/// The case's hints are its resource's, so they lack an argument that is an output there.
fn with_arguments_of(object: &Value, case: &Case) -> Case {
    let mut case = case.clone();
    for (name, own) in sampled_arguments(&case, object).entries() {
        if !object.is_null() && !own.is_null() {
            let hint = case.attributes.entry(name.clone()).or_default();
            hint.sample.get_or_insert(own.as_str().into());
        }
    }
    case
}
