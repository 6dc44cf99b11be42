//! Kubernetes kinds, from CRDs or from a cluster's OpenAPI documents.
//!
//! `sources` finds each served version of a kind, and `fields` follows its structural schema.

mod built_in;
mod fields;
mod immutable;
mod leaves;
mod metadata;
mod samples;
mod sources;
mod structure;

use std::path::Path;

use anyhow::{Result, ensure};

use super::choices::Choices;
use super::document::{CRD, Document, MAX_FIELDS};
use super::earlier::{self, Earlier};
use super::fields::tidy;
use super::folder::Folder;
use super::found::{Found, Imported};
use super::names::{self, Unnamed, identifier};
use super::records::{given, only_version, text, texts};
use crate::definition::{
    self, DataSource, DataSourceOptions, Platform, Product, Provider, Resource,
};
use crate::model::Typing;
use fields::Walk;
use sources::{Kind, Sources};

/// The provider's settings say where the cluster really is.
const BASE_URL: &str = "https://kubernetes.default.svc/";

/// Whether a document is imported as kinds. A cluster's OpenAPI can also be taken as any other API's.
pub(super) fn takes(document: &Document, choices: &Choices, earlier: &Earlier) -> bool {
    let is_wanted = earlier
        .platform
        .is_none_or(|own| own == Platform::Kubernetes)
        && choices.typing != Some(Typing::Sdk)
        && choices.operations.is_empty();
    document.is_manifests() || (is_wanted && sources::has_kinds(document.root()))
}

/// Fails for a CRD that no cluster would take, and for manifests with none.
pub(super) fn check(document: &Document) -> Result<()> {
    let Sources { kinds, left_out } = Sources::of(document)?;
    ensure!(
        !(document.is_manifests() && kinds.is_empty() && left_out.is_empty()),
        "no manifest there is a {CRD} with a schema's `group`, `names` and `versions`"
    );
    Ok(())
}

/// The one product in `out` that has any of a document's kinds already.
pub(super) fn continued(document: &Document, out: &Path) -> Result<Option<String>> {
    let labels = Vec::from_iter(Sources::of(document)?.kinds.iter().map(Kind::label));
    if labels.is_empty() {
        return Ok(None);
    }
    let mut products = Folder::imported(out)?;
    products.retain(|_, folder| {
        let earlier = folder.earlier();
        labels.iter().any(|label| earlier.name_of(label).is_some())
    });
    let is_certain = products.len() == 1;
    Ok(products.into_keys().next().filter(|_| is_certain))
}

pub(super) fn import(
    document: &Document,
    name: &str,
    choices: &Choices,
    earlier: &Earlier,
) -> Result<Imported> {
    ensure!(
        choices.operations.is_empty(),
        "--operations is not for kinds, which all have the same"
    );
    ensure!(
        choices.typing != Some(Typing::Sdk),
        "imported kinds have exact typing only"
    );
    let Sources { kinds, left_out } = Sources::of(document)?;
    let unnamed = Vec::from_iter(kinds.iter().map(|kind| unnamed(kind, earlier)));
    let (mut resources, mut room) = (Vec::new(), MAX_FIELDS);
    for ((kind, unnamed), name) in kinds
        .iter()
        .zip(&unnamed)
        .zip(names::name_resources(&unnamed, &[]))
    {
        let name = with_version_apart(name, kind);
        let mut found = Found::new(outline(kind, &name), vec![kind.label()], Vec::new());
        if choices.takes(&name) {
            add_fields(&mut found, kind, earlier.resource(&name), &mut room)?;
        }
        found.lookups.one.push(kind.label());
        found.notes.extend(unnamed.note(&name));
        resources.push(found);
    }
    let provider = choices.provider.as_ref().or(earlier.provider.as_ref());
    Ok(Imported {
        product: product(name, provider.map_or(name, String::as_str)),
        resources,
        left_out,
        notes: Vec::new(),
    })
}

/// Kinds of one name are told apart by their groups. Only that of the core group goes without.
fn unnamed<'e>(kind: &Kind, earlier: &'e Earlier) -> Unnamed<'e> {
    let labels = kind.group.split('.').filter(|own| !own.is_empty());
    Unnamed {
        given: earlier.name_of(&kind.label()),
        noun: format!("{}_{}", identifier(kind.name), identifier(kind.version)),
        qualifiers: labels.map(str::to_owned).collect(),
        rank: (!kind.group.is_empty(), 0),
        suffix: "Kind".to_owned(),
    }
}

/// `RecordAV1` would be `record_av1` in Terraform.
fn with_version_apart(name: String, kind: &Kind) -> String {
    let version = names::type_name(kind.version);
    match name.strip_suffix(&version) {
        Some(noun) if noun.ends_with(char::is_uppercase) => format!("{noun}_{version}"),
        _ => name,
    }
}

fn product(name: &str, provider: &str) -> Product {
    Product {
        name: names::product_type_name(name, name).into(),
        platform: given(Platform::Kubernetes),
        typing: given(definition::Typing::Exact),
        provider: Some(Provider {
            name: provider.to_owned().into(),
            ..Provider::default()
        }),
        versions: only_version(BASE_URL.to_owned()),
        shapes: [(metadata::SHAPE.to_owned(), metadata::shape())].into(),
        ..Product::default()
    }
}

/// All of a kind's definition but its fields.
fn outline(kind: &Kind, name: &str) -> Resource {
    let own = kind
        .schema
        .and_then(|schema| schema.resolved().text("description"));
    let paths = |path: &str| texts([path.to_owned()]);
    let data_source = DataSourceOptions {
        required: Some(paths("metadata.name")),
        optional: kind.is_namespaced.then(|| paths("metadata.namespace")),
        ..DataSourceOptions::default()
    };
    Resource {
        name: name.to_owned().into(),
        kind: given(kind.name),
        description: own.map_or_else(|| format!("The kind {}.", kind.label()), tidy),
        deprecation_message: kind.deprecation.clone().and_then(text),
        base_url: given(kind.collection()),
        data_source: Some(DataSource::On(data_source.into())),
        ..Resource::default()
    }
}

fn add_fields(
    found: &mut Found,
    kind: &Kind,
    earlier: &earlier::Resource,
    room: &mut usize,
) -> Result<()> {
    let mut walk = Walk::new(kind, room);
    found.definition.properties = walk.root(earlier)?;
    found.notes = walk.notes;
    if kind.is_built_in {
        built_in::complete(&mut found.definition, kind);
        samples::add(&mut found.definition.properties, kind);
    }
    Ok(())
}
