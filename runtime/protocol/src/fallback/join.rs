//! One provider of two: who serves each type, and the schemas that Terraform gets.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use prost::Message;

use super::gaps::gaps;
use super::program::Program;
use super::record::Record;
use crate::attached::Replies;
use crate::wire::{Version, convert, messages as wire, schema};
use crate::{Block, Capabilities, Client, Provider, Subject};

pub struct Joined {
    pub record: Record,
    pub replies: Replies,
    pub report: Report,
}

/// What the person who builds should know. Types are named as a [`Subject`] shows them.
#[derive(Debug, Default, PartialEq)]
pub struct Report {
    /// How many resources and data sources each side serves.
    pub own: usize,
    pub passed: usize,
    /// Our types that go to the fallback, each with its gaps.
    pub yielded: BTreeMap<String, Vec<String>>,
    /// Our types that have gaps and that the fallback does not have.
    pub refused: BTreeMap<String, Vec<String>>,
    /// Our types whose state is too new for the fallback alone.
    pub ahead: Vec<String>,
    /// The fallback's settings that we do not read.
    pub foreign_settings: Vec<String>,
}

/// Why each of our types may not do what the fallback does, by the type's name in a report.
pub type Doubts = BTreeMap<String, Vec<String>>;

struct Joiner<'a> {
    own: &'a dyn Provider,
    fallback: &'a Client,
    doubts: &'a Doubts,
    report: Report,
}

pub fn join(
    own: &dyn Provider,
    fallback: &Client,
    program: Program,
    doubts: &Doubts,
) -> Result<Joined> {
    let (version, theirs) = (fallback.version, fallback.schemas()?);
    ensure!(
        version == Version::V6 || !own.needs_protocol_6(),
        "the fallback speaks protocol 5, which cannot describe a type with exact typing"
    );
    let metadata = own.metadata().into_result()?;
    let mut schemas = theirs.clone();
    let mut joiner = Joiner {
        own,
        fallback,
        doubts,
        report: Report::default(),
    };

    let (mut served, mut served_resources) = (Vec::new(), BTreeSet::new());
    for subject in metadata.subjects() {
        // A list gives the state of its resource, as our schema has it.
        let may_serve = match subject {
            Subject::List(name) => served_resources.contains(name),
            _ => true,
        };
        if may_serve && joiner.claim(subject, &mut schemas)? {
            served.push(subject);
            if let Subject::Resource(name) = subject {
                served_resources.insert(name);
            }
        }
    }
    let mut resources = metadata.resources.clone();
    resources.retain(|name| served_resources.contains(name.as_str()));

    let mut identities = fallback.identity_schemas()?.clone();
    for name in &resources {
        let identity = own.identity_schema(name).into_result()?;
        (identities.schemas).extend(identity.map(|own| (name.clone(), schema::identity(own))));
    }
    joiner.add_settings(schemas.provider.get_or_insert_default())?;
    // Requests to the fallback hold it as it comes, and we read of it what is there.
    if schemas.provider_meta.is_none() {
        let meta = own.schema(Subject::Meta).into_result()?;
        schemas.provider_meta = meta.map(|meta| schema::schema(meta, version));
    }
    let capabilities = convert::read_capabilities(theirs.capabilities);
    schemas.capabilities = convert::capabilities(Capabilities {
        schema_optional: metadata.capabilities.schema_optional,
        generates_config: metadata.capabilities.generates_config && capabilities.generates_config,
        ..capabilities
    });

    let mut report = joiner.report;
    let is_data_source = |own: &&Subject| matches!(own, Subject::DataSource(_));
    report.own = resources.len() + served.iter().filter(is_data_source).count();
    report.passed = schemas.resources.len() + schemas.data_sources.len() - report.own;
    let mut served = Vec::from_iter(served.iter().map(Subject::to_string));
    served.sort();
    let mut new_resources = resources;
    new_resources.retain(|name| !theirs.resources.contains_key(name));
    let functions = schemas.functions.clone();
    Ok(Joined {
        record: Record {
            version: version.number(),
            program,
            settings: theirs.provider.clone().unwrap_or_default(),
            schema_optional: capabilities.schema_optional,
            served,
            new_resources,
        },
        replies: [
            schemas.encode_to_vec(),
            identities.encode_to_vec(),
            schema::metadata(&schemas).encode_to_vec(),
            wire::FunctionsResponse { functions }.encode_to_vec(),
        ],
        report,
    })
}

impl Joiner<'_> {
    /// Puts a type of ours among the fallback's if we can serve it, and tells whether we can.
    fn claim(&mut self, subject: Subject, schemas: &mut wire::SchemaResponse) -> Result<bool> {
        let label = subject.to_string();
        let mut gaps = gaps(self.own, self.fallback, subject).with_context(|| label.clone())?;
        let theirs = schemas.get(subject)?;
        // Unlike a gap, a doubt is no reason to refuse a type that only we have.
        if let (Some(doubts), Some(_)) = (self.doubts.get(&label), &theirs) {
            gaps.extend_from_slice(doubts);
        }
        let ours = self.own.schema(subject).into_result()?.unwrap_or_default();
        match theirs {
            Some(_) if !gaps.is_empty() => {
                self.report.yielded.insert(label, gaps);
                return Ok(false);
            }
            Some(theirs) if theirs.version < ours.version => self.report.ahead.push(label),
            None if !gaps.is_empty() => drop(self.report.refused.insert(label, gaps)),
            _ => {}
        }
        schemas.insert(subject, schema::schema(ours, self.fallback.version));
        Ok(true)
    }

    fn add_settings(&mut self, published: &mut wire::Schema) -> Result<()> {
        let [ours, theirs] = [self.own, self.fallback].map(|side| {
            let settings = side.schema(Subject::Settings).into_result();
            settings.map(|settings| settings.unwrap_or_default().block)
        });
        let (ours, theirs) = (ours?, theirs?);
        let foreign = theirs
            .names()
            .filter(|name| ours.names().all(|own| own != *name));
        self.report.foreign_settings = foreign.cloned().collect();
        let published = published.block.get_or_insert_default();
        extend(published, &theirs, ours, self.fallback.version)
    }
}

/// Adds to the fallback's block, which `theirs` was read from, what only ours has.
fn extend(
    published: &mut wire::Block,
    theirs: &Block,
    ours: Block,
    version: Version,
) -> Result<()> {
    let clash = |name| format!("the setting `{name}` has another type there than here");
    let is_theirs = |name: &String| theirs.names().any(|own| own == name);
    for ours in ours.attributes {
        if is_theirs(&ours.name) {
            let is_same = |own: &crate::Attribute| own.name == ours.name && own.ty == ours.ty;
            ensure!(theirs.attributes.iter().any(is_same), clash(ours.name));
        } else {
            published.attributes.push(schema::attribute(ours, version));
        }
    }
    for ours in ours.blocks {
        if is_theirs(&ours.name) {
            let (published, theirs) = (published.blocks.iter_mut().zip(&theirs.blocks))
                .find(|(_, theirs)| (&theirs.name, theirs.nesting) == (&ours.name, ours.nesting))
                .with_context(|| clash(ours.name))?;
            let published = published.block.get_or_insert_default();
            extend(published, &theirs.block, ours.block, version)?;
        } else {
            published.blocks.push(schema::nested_block(ours, version));
        }
    }
    Ok(())
}
