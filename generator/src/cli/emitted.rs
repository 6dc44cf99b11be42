//! The files of the chosen products, and how they join what an output holds.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::checkout;
use super::inputs::Inputs;
use crate::emit::{self, Files, Member, Templates};
use crate::ir;
use crate::write::{Listing, Output, Plan, manifests};

pub(super) struct Emitted {
    templates: Templates,
    pub members: BTreeMap<String, Member>,
    /// Those of the members that have a type with exact typing.
    exact: BTreeSet<String>,
    files: Files,
}

/// What stays of a product once it is emitted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    All,
    /// What [`ir::Product::strip`] leaves.
    Names,
}

impl Emitted {
    /// Each product is emitted as soon as it is resolved, so that its memory serves the next.
    pub fn new(inputs: &Inputs, keep: Keep) -> Result<(Vec<ir::Product>, Self)> {
        // Mistakes in the definitions are told first.
        let templates = inputs.load_templates();
        let (products, results) = inputs.products_through("Generating", |product| {
            let emitted = templates
                .as_ref()
                .ok()
                .map(|own| emit::product(product, own));
            if keep == Keep::Names {
                product.strip();
            }
            emitted
        })?;
        ensure!(
            !products.is_empty(),
            "no chosen product has the API version {}",
            inputs.api_version
        );
        let templates = templates?;
        let (mut members, mut files) = (BTreeMap::new(), Files::new());
        for (product, result) in products.iter().zip(results.into_iter().flatten()) {
            let (member, own) = result?;
            members.insert(product.name.clone(), member);
            files.extend(own);
        }
        let is_exact = |own: &&ir::Product| own.types().any(|own| own.typing == ir::Typing::Exact);
        let emitted = Self {
            templates,
            members,
            exact: (products.iter().filter(is_exact).map(|own| own.name.clone())).collect(),
            files,
        };
        Ok((products, emitted))
    }

    pub fn plan(mut self, inputs: &Inputs, output: &Output) -> Result<Plan> {
        let mut listing = Listing::new(inputs.api_version.to_string());
        if let Some(mut previous) = output.listing()?.filter(|_| !inputs.products.is_empty()) {
            previous
                .products
                .retain(|name, _| !inputs.products.contains(name));
            let others: Vec<_> = previous.products.keys().map(String::as_str).collect();
            ensure!(
                others.is_empty() || previous.api_version == listing.api_version,
                "{} holds {} for the API version {}, and one version holds for a whole output\n\
                 Choose another folder with --out, or leave out --product to generate everything for {}.",
                output.root().display(),
                others.join(", "),
                previous.api_version,
                listing.api_version,
            );
            listing.products = previous.products;
            self.renew(&mut listing.products, inputs, output)?;
            listing.exact = previous.exact;
            (listing.exact).retain(|name| listing.products.contains_key(name));
        }
        listing.products.append(&mut self.members);
        listing.exact.append(&mut self.exact);

        let runtime = checkout::runtime_from(output.root())?;
        let mut shared = emit::workspace(&listing.products, runtime.as_deref(), &self.templates)?;
        shared.extend(manifests(&listing));
        listing.files = shared.keys().cloned().collect();
        self.files.extend(shared);
        Plan::new(output, &listing, self.files)
    }

    /// Emits again the kept products that another release wrote, as they would not fit this runtime.
    fn renew(
        &mut self,
        kept: &mut BTreeMap<String, Member>,
        inputs: &Inputs,
        output: &Output,
    ) -> Result<()> {
        let stale = kept.extract_if(.., |_, member| member.revision != Member::REVISION);
        let inputs = Inputs {
            products: stale.map(|(name, _)| name).collect(),
            ..inputs.clone()
        };
        if inputs.products.is_empty() {
            return Ok(());
        }
        let (_, renewed) = Self::new(&inputs, Keep::Names).with_context(|| {
            format!(
                "another release of tfsmith wrote {} in {}, and this run cannot write that again; \
                     run `generate` once with the inputs of those products",
                inputs.products.join(", "),
                output.root().display(),
            )
        })?;
        self.members.extend(renewed.members);
        self.exact.extend(renewed.exact);
        self.files.extend(renewed.files);
        Ok(())
    }
}
