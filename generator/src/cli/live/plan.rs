//! What a live test of one provider will create, and what it skips.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::generate::Generated;
use crate::cli::{WrongCall, console};
use crate::model::live::{Candidate, Kind, PREFIX};
use crate::{ir, resolve};

pub(super) struct Plan<'a> {
    pub provider: &'a ir::Provider,
    pub products: Vec<&'a ir::Product>,
    pub journal: PathBuf,
    /// Each type that has an endpoint. They refer only to types that this run may make.
    pub kinds: BTreeMap<String, Kind>,
    pub tested: Vec<String>,
    /// The reason for each.
    pub skipped: BTreeMap<String, String>,
}

impl<'a> Plan<'a> {
    /// `named` are the types that the user asked for. With none, all are.
    pub fn of_each_provider(generated: &'a Generated, named: &[String]) -> Result<Vec<Self>> {
        let named = type_names(&generated.products, named)?;
        let plan = |provider: &'a ir::Provider| {
            let products = generated.products.iter();
            let mut plan = Self {
                provider,
                products: products
                    .filter(|own| own.provider.name == provider.name)
                    .collect(),
                journal: generated
                    .root()
                    .join(format!(".tfsmith/live-{}.json", provider.name)),
                kinds: BTreeMap::new(),
                tested: Vec::new(),
                skipped: BTreeMap::new(),
            };
            plan.locate(&named)?;
            plan.choose(&named);
            Ok(plan)
        };
        generated.providers().map(plan).collect()
    }

    /// A definition's own address is mostly that of production, so it never stands in.
    fn locate(&mut self, named: &BTreeSet<String>) -> Result<()> {
        let mut kinds = resolve::live::kinds(&self.products);
        for product in &self.products {
            let variables = &product.endpoint_variables;
            let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
            let mut types = product.resources.iter().map(|own| &own.type_name);
            let Some(endpoint) = variables.iter().find_map(set) else {
                if types.any(|name| named.is_empty() || named.contains(name)) {
                    let (name, variable) = (&product.name, variables.last());
                    return Err(WrongCall(format!(
                        "a live test of `{name}` needs the API to test against: set {} in the \
                         environment, beside the provider's credentials",
                        variable.map_or("its endpoint", String::as_str)
                    ))
                    .into());
                }
                continue;
            };
            for (name, mut kind) in types.filter_map(|name| kinds.remove_entry(name)) {
                kind.endpoint = without_credentials(&endpoint);
                self.kinds.insert(name, kind);
            }
        }
        Ok(())
    }

    fn choose(&mut self, named: &BTreeSet<String>) {
        let mut reasons = BTreeMap::new();
        for (name, _, missing_hooks) in self.products.iter().flat_map(|own| own.resource_types()) {
            let reason = match self.kinds.get(name) {
                None if missing_hooks.is_empty() => "a policy is tested only on the mock",
                None => "it lacks hooks",
                Some(_) if named.contains(name) => continue,
                Some(kind) if kind.is_singleton => {
                    "it is a singleton; name it with --resource to change it"
                }
                Some(kind) if !kind.has_delete => {
                    "it has no delete; name it with --resource to create one for good"
                }
                Some(_) => continue,
            };
            reasons.insert(name.to_owned(), reason.to_owned());
        }
        self.skip_those_in_need(&mut reasons);
        let can_make = |name: &str| !reasons.contains_key(name);
        for guess in (self.kinds.values_mut()).flat_map(|kind| kind.attributes.values_mut()) {
            guess.candidates.retain_mut(|candidate| match candidate {
                Candidate::Of(sources) => {
                    sources.retain(|source| can_make(&source.kind));
                    !sources.is_empty()
                }
                _ => true,
            });
        }
        let is_asked = |name: &String| named.is_empty() || named.contains(name);
        self.tested = (self
            .kinds
            .keys()
            .filter(|own| can_make(own) && is_asked(own))
            .cloned())
        .collect();
        self.skipped = reasons
            .into_iter()
            .filter(|(name, _)| is_asked(name))
            .collect();
    }

    /// A type that is skipped may leave those in need that refer to it, so only they are looked at again.
    fn skip_those_in_need(&self, skipped: &mut BTreeMap<String, String>) {
        let resources = Vec::from_iter(self.products.iter().flat_map(|own| &own.resources));
        let mut referrers = BTreeMap::<_, Vec<_>>::new();
        for (place, resource) in resources.iter().enumerate() {
            for name in self.referred_to_by(&resource.type_name) {
                referrers.entry(name).or_default().push(place);
            }
        }
        let mut open = BTreeSet::from_iter(0..resources.len());
        while let Some(place) = open.pop_first() {
            let name = &resources[place].type_name;
            if let Some(reason) = self.need(resources[place], skipped) {
                skipped.insert(name.clone(), reason);
                open.extend(referrers.remove(name).unwrap_or_default());
            }
        }
    }

    /// Tells of a required attribute that only an object which the run cannot make could fill.
    fn need(&self, resource: &ir::Resource, skipped: &BTreeMap<String, String>) -> Option<String> {
        let is_at_hand = |candidate: &Candidate| match candidate {
            Candidate::Of(sources) => sources.iter().any(|own| !skipped.contains_key(&own.kind)),
            _ => true,
        };
        let name = &resource.type_name;
        let kind = self
            .kinds
            .get(name)
            .filter(|_| !skipped.contains_key(name))?;
        let fields = ir::attributes(&resource.fields).into_iter();
        let required = fields.filter(|own| own.presence == ir::Presence::Required);
        let (field, guess) = required
            .filter_map(|own| Some((&own.name, kind.attributes.get(&own.name)?)))
            .find(|(_, guess)| guess.is_closed && !guess.candidates.iter().any(is_at_hand))?;
        Some(match guess.candidates.first() {
            Some(Candidate::Of(sources)) if let Some(first) = sources.first() => {
                format!(
                    "`{field}` needs an object of {}, which is skipped",
                    first.kind
                )
            }
            _ => format!(
                "`{field}` needs an object that no type here makes; give the field its \
                 type as `resource`, or one that exists as `sample`"
            ),
        })
    }

    fn referred_to_by(&self, name: &str) -> impl Iterator<Item = &String> {
        let guesses = (self.kinds.get(name).into_iter()).flat_map(|own| own.attributes.values());
        let sources =
            guesses
                .flat_map(|own| &own.candidates)
                .flat_map(|candidate| match candidate {
                    Candidate::Of(sources) => sources.as_slice(),
                    _ => &[],
                });
        sources.map(|own| &own.kind)
    }

    pub fn has_work(&self) -> bool {
        !self.tested.is_empty() || self.journal.exists()
    }

    /// The types that are not tested, and whose objects the tested ones may need.
    fn needed(&self) -> BTreeSet<&String> {
        let mut found = BTreeSet::new();
        let mut next = Vec::from_iter(&self.tested);
        while let Some(name) = next.pop() {
            next.extend(self.referred_to_by(name).filter(|own| found.insert(*own)));
        }
        for name in &self.tested {
            found.remove(name);
        }
        found
    }

    /// What the user is asked to agree to.
    pub fn describe(&self, run: &str) -> String {
        let mut lines = BTreeMap::<_, String>::new();
        let needed = self
            .needed()
            .into_iter()
            .map(|name| (name, " (as others need it)"));
        for (name, mut note) in self.tested.iter().map(|name| (name, "")).chain(needed) {
            let Some(kind) = self.kinds.get(name) else {
                continue;
            };
            if kind.is_singleton {
                note = " (changes the one that is there, and sets it back)";
            } else if !kind.has_delete {
                note = " (stays, as the API cannot delete it)";
            }
            *lines.entry(&kind.endpoint).or_default() += &format!("  {name}{note}\n");
        }
        let mut text = String::new();
        for (endpoint, types) in &lines {
            let _ = write!(
                text,
                "At {endpoint}, this will create, change and destroy objects of these types:\n{types}\
                 Each type takes a few objects, with names that start with {PREFIX}-{run}.\n"
            );
        }
        if !self.skipped.is_empty() {
            let _ = writeln!(
                text,
                "It skips {}.",
                console::count(self.skipped.len(), "type")
            );
        }
        if self.journal.exists() {
            let journal = self.journal.display();
            let _ = writeln!(
                text,
                "It first destroys what an earlier run left, as {journal} lists it."
            );
        }
        text
    }
}

/// A type may also be named as its definition is.
fn type_names(products: &[ir::Product], named: &[String]) -> Result<BTreeSet<String>> {
    let types = || {
        products
            .iter()
            .flat_map(|own| own.resource_types())
            .map(|(name, ..)| name)
    };
    let type_name = |name: &String| {
        let mut resources = products.iter().flat_map(|product| &product.resources);
        let defined = resources
            .find(|own| own.name == *name)
            .map(|own| own.type_name.as_str());
        let found = types().find(|own| own == name).or(defined);
        found.map(str::to_owned).ok_or_else(|| {
            let nearest = types().min_by_key(|own| strsim::levenshtein(own, name));
            let help = nearest.map_or(String::new(), |own| format!("; the nearest is `{own}`"));
            WrongCall(format!(
                "the chosen products have no resource `{name}`{help}"
            ))
            .into()
        })
    };
    named.iter().map(type_name).collect()
}

/// An endpoint as it may be shown and stored.
fn without_credentials(endpoint: &str) -> String {
    let address = endpoint.split(['?', '#']).next().unwrap_or_default();
    let shown = match (address.split_once("://"), address.rsplit_once('@')) {
        (Some((scheme, _)), Some((_, rest))) => format!("{scheme}://{rest}"),
        _ => address.to_owned(),
    };
    shown.trim_end_matches('/').to_owned()
}
