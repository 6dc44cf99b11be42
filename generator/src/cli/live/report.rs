//! What a live test tells: its progress, and each finding with the override that would mend it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::{self, IsTerminal};

use anyhow::Result;
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::plan::Plan;
use crate::cli::{ReportFormat, console};
use crate::model::live::{Event, Finding, Mend, Remnant, Verdict};
use crate::model::path;
use crate::{ir, yaml};

pub(super) struct Report<'a> {
    plans: &'a [Plan<'a>],
    verdicts: BTreeMap<String, Verdict>,
    left: Vec<Remnant>,
    appeared: Vec<Remnant>,
    /// What the journal of the running program holds.
    listed: Vec<Remnant>,
    is_broken_off: bool,
    progress: ProgressBar,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Passed,
    Failed,
    Skipped,
}

impl Outcome {
    fn of(verdict: &Verdict) -> Self {
        match (&verdict.failures[..], &verdict.skipped) {
            ([], None) => Self::Passed,
            ([], Some(_)) => Self::Skipped,
            _ => Self::Failed,
        }
    }
}

impl<'a> Report<'a> {
    pub fn new(plans: &'a [Plan<'a>]) -> Self {
        let unreached = "the run ended before its test did".to_owned();
        let tested = plans.iter().flat_map(|plan| &plan.tested);
        let reasons = (tested.clone().map(|name| (name, &unreached)))
            .chain(plans.iter().flat_map(|plan| &plan.skipped));
        let skipped = |(name, reason): (&String, &String)| Verdict {
            name: name.clone(),
            skipped: Some(reason.clone()),
            ..Verdict::default()
        };
        Self {
            plans,
            verdicts: reasons
                .map(skipped)
                .map(|own| (own.name.clone(), own))
                .collect(),
            left: Vec::new(),
            appeared: Vec::new(),
            listed: Vec::new(),
            is_broken_off: false,
            progress: console::progress("Testing", tested.count()),
        }
    }

    pub fn take(&mut self, event: Event) {
        let say = |verb, text: &str| self.progress.suspend(|| console::status(verb, text));
        match event {
            Event::Waiting => say("Waiting", "for another live test of this output to end"),
            Event::Step { name, step } if io::stderr().is_terminal() => {
                self.progress.set_message(format!("{name}: {step}"));
            }
            Event::Step { name, step } if step == "create" => say("Testing", &name),
            Event::Step { .. } => {}
            Event::Removed(own) => say("Destroyed", &format!("{} {:?}", own.name, own.id)),
            Event::Listed(remnants) => self.listed = remnants,
            Event::Surveying(types) => say(
                "Listing",
                &format!("the objects of {}", console::count(types, "type")),
            ),
            Event::Appeared(remnant) => self.appeared.push(remnant),
            Event::Left(remnant) => self.left.push(remnant),
            Event::Tested(verdict) => {
                self.progress.suspend(|| match Outcome::of(&verdict) {
                    Outcome::Passed => console::status("Passed", &verdict.name),
                    Outcome::Skipped => console::status("Skipped", &verdict.name),
                    Outcome::Failed => console::failure("Failed", &verdict.name),
                });
                self.progress.inc(1);
                self.verdicts.insert(verdict.name.clone(), verdict);
            }
        }
    }

    /// Notes that a test program did not run to its end.
    pub fn break_off(&mut self) {
        self.is_broken_off = true;
        for mut remnant in std::mem::take(&mut self.listed) {
            remnant.reason = Some("the run ended before it was destroyed".to_owned());
            if !(self.left.iter()).any(|own| (&own.name, &own.id) == (&remnant.name, &remnant.id)) {
                self.left.push(remnant);
            }
        }
    }

    /// An object that the user agreed would stay is no failure.
    pub fn is_clean(&self) -> bool {
        let was_to_stay = |own: &Remnant| {
            let mut kinds = self
                .plans
                .iter()
                .filter_map(|plan| plan.kinds.get(&own.name));
            kinds.any(|kind| !kind.has_delete && !kind.is_singleton)
        };
        !self.is_broken_off && self.count(Outcome::Failed) == 0 && self.left.iter().all(was_to_stay)
    }

    pub fn has_skipped(&self) -> bool {
        self.count(Outcome::Skipped) > 0
    }

    fn count(&self, outcome: Outcome) -> usize {
        self.verdicts
            .values()
            .filter(|own| Outcome::of(own) == outcome)
            .count()
    }

    pub fn print(&self, format: ReportFormat) -> Result<()> {
        self.progress.finish_and_clear();
        match format {
            ReportFormat::Text => console::print(self.text()?)?,
            ReportFormat::Json => console::print_json(&self.json()?)?,
        }
        if self.is_broken_off {
            console::error("the live test did not finish");
        }
        for plan in self.plans.iter().filter(|plan| plan.journal.exists()) {
            let journal = plan.journal.display();
            console::warning(format_args!(
                "{journal} is kept, so that the next run can finish the clean-up"
            ));
        }
        Ok(())
    }

    fn text(&self) -> Result<String> {
        let mut text = String::new();
        for outcome in [Outcome::Skipped, Outcome::Passed, Outcome::Failed] {
            for verdict in self
                .verdicts
                .values()
                .filter(|own| Outcome::of(own) == outcome)
            {
                text += &self.about(verdict)?;
            }
        }
        for Remnant { name, id, reason } in &self.left {
            writeln!(
                text,
                "LEFT    {name} {id:?}: {}",
                reason.as_deref().unwrap_or_default()
            )?;
        }
        for Remnant { name, id, .. } in &self.appeared {
            writeln!(
                text,
                "new     {name} {id:?}: it appeared meanwhile, and is left alone as it may be another's"
            )?;
        }
        let [passed, failed, skipped] =
            [Outcome::Passed, Outcome::Failed, Outcome::Skipped].map(|own| self.count(own));
        let left = console::count(self.left.len(), "object");
        writeln!(
            text,
            "\n{passed} passed, {failed} failed, {skipped} skipped; {left} left"
        )?;
        Ok(text)
    }

    fn about(&self, verdict: &Verdict) -> Result<String> {
        let name = &verdict.name;
        let mut text = match (Outcome::of(verdict), &verdict.skipped) {
            (Outcome::Failed, _) => format!("FAILED  {name}\n"),
            (_, Some(reason)) => format!("skipped {name}: {reason}\n"),
            (_, None) => {
                let (tested, untested) = (verdict.tested.len(), verdict.untested.len());
                format!(
                    "passed  {name}: {tested} of {}\n",
                    console::count(tested + untested, "attribute")
                )
            }
        };
        if !verdict.untested.is_empty() {
            text += &indented(&format!("Not tested: {}", verdict.untested.join(", ")), 8);
        }
        for warning in &verdict.warnings {
            text += &indented(&format!("warning: {}", self.explain(name, warning)?), 8);
        }
        for failure in &verdict.failures {
            text += &indented(&self.explain(name, failure)?, 8);
        }
        Ok(text)
    }

    fn json(&self) -> Result<Json> {
        let resource = |verdict: &Verdict| {
            let explained = |findings: &[Finding]| {
                let texts = findings.iter().map(|own| self.explain(&verdict.name, own));
                texts.collect::<Result<Vec<_>>>()
            };
            let reason = match Outcome::of(verdict) {
                Outcome::Failed => Some(explained(&verdict.failures)?.join("\n")),
                _ => verdict.skipped.clone(),
            };
            Ok(json!({
                "name": verdict.name,
                "result": Outcome::of(verdict),
                "reason": reason,
                "warnings": explained(&verdict.warnings)?,
                "untested": verdict.untested,
            }))
        };
        let resources = self
            .verdicts
            .values()
            .map(resource)
            .collect::<Result<Vec<_>>>()?;
        Ok(json!({"resources": resources, "left": self.left, "appeared": self.appeared}))
    }

    fn explain(&self, type_name: &str, finding: &Finding) -> Result<String> {
        let mut text = match &finding.field {
            Some(field) if !finding.step.contains(&format!("`{field}`")) => {
                format!("{}: `{field}`: {}\n", finding.step, finding.problem)
            }
            _ => format!("{}: {}\n", finding.step, finding.problem),
        };
        text.extend(finding.request.iter().map(|request| indented(request, 2)));
        if let Some((product, keys)) = self.override_for(type_name, finding) {
            writeln!(
                text,
                "  To mend it, add to overrides/{}/terraform.yaml:",
                product.name
            )?;
            text += &indented(&yaml::to_string(&keys)?, 4);
        }
        Ok(text.trim_end().to_owned())
    }

    fn override_for(&self, type_name: &str, finding: &Finding) -> Option<(&ir::Product, Json)> {
        let mut products = self.plans.iter().flat_map(|plan| &plan.products);
        let (product, resource) = products.find_map(|product| {
            Some((
                *product,
                product
                    .resources
                    .iter()
                    .find(|own| own.type_name == type_name)?,
            ))
        })?;
        let of_resource = |keys| json!({"resources": {&resource.declared_name: keys}});
        let keys = match finding.mend.as_ref()? {
            // Where the product says how to sign in, it is the credentials that are wrong.
            Mend::Product(..)
                if product.provider.authentication.is_some()
                    || !product.provider.platform.takes_settings() =>
            {
                return None;
            }
            Mend::Product(key, value) => json!({"product": {key: value}}),
            Mend::Resource(key, value) => of_resource(json!({key: value})),
            Mend::Field(key, value) => {
                let target = declared_path(&resource.fields, finding.field.as_ref()?)?;
                of_resource(json!({"fields": {target: {key: value}}}))
            }
        };
        Some((product, keys))
    }
}

/// The path by which an override names an attribute. It has the objects that are flattened.
fn declared_path(fields: &[ir::Field], attribute: &str) -> Option<String> {
    let (first, rest) = path::split_first(attribute);
    fields.iter().find_map(|field| {
        let below = match field.kind {
            ir::Kind::Inline { .. } => declared_path(field.children(), attribute)?,
            _ if field.name != first || field.declared_name.is_empty() => return None,
            _ if rest.is_empty() => String::new(),
            _ => declared_path(field.children(), rest)?,
        };
        Some(path::join(&field.declared_name, &below))
    })
}

fn indented(text: &str, width: usize) -> String {
    text.lines()
        .map(|line| format!("{:width$}{line}\n", ""))
        .collect()
}
