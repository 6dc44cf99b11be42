//! What is known of one resource type before any case runs.

use anyhow::{Context, Result};
use tfsmith_model::comparison::{Difference, Pair};
use tfsmith_model::{Case, Type, path};
use tfsmith_plugin::{Attribute, Presence};
use tfsmith_protocol::{Block, Provider, Schema, Subject};

use crate::Api;

pub(super) type Field = (String, &'static Attribute);

pub(super) struct Target<'a> {
    pub name: &'a str,
    pub api: &'a Api,
    pub case: &'a Case,
    /// Our attributes, with the rules that their values must keep.
    pub sampled: tfsmith_plugin::Block,
    pub schemas: Pair<Schema>,
    /// Where those differ.
    pub schema_differences: Vec<Difference>,
    /// The type of our state.
    pub ty: Type,
    /// The data source that reads the same object, if both providers have it.
    pub data_source: Option<(&'a str, Pair<Block>)>,
}

impl<'a> Target<'a> {
    /// None if the other provider lacks the type.
    pub fn new(
        (name, case): (&'a String, &'a Case),
        api: &'a Api,
        sampled: tfsmith_plugin::Block,
        providers: Pair<&dyn Provider>,
    ) -> Result<Option<Self>> {
        let published = |subject| {
            let schemas = providers.map(|provider| provider.schema(subject).into_result());
            let Pair { ours, other } = schemas.transpose()?;
            let ours = ours.with_context(|| format!("our provider lacks {name}"))?;
            anyhow::Ok(other.map(|other| Pair { ours, other }))
        };
        let Some(schemas) = published(Subject::Resource(name))? else {
            return Ok(None);
        };
        let data_source = match case.data_source.as_deref() {
            Some(name) => published(Subject::DataSource(name))?
                .map(|schemas| (name, schemas.map(|schema| schema.block))),
            None => None,
        };
        Ok(Some(Self {
            name,
            api,
            case,
            sampled,
            ty: schemas.ours.block.ty(),
            schema_differences: super::schemas::differences(name, schemas.as_ref(), providers)?,
            schemas,
            data_source,
        }))
    }

    /// Each attribute and block that a user can set, with its path.
    pub fn fields(&self) -> Vec<Field> {
        fn below(block: tfsmith_plugin::Block, above: &str, found: &mut Vec<Field>) {
            use tfsmith_plugin::Type::{BlockList, BlockSet};

            for own in block
                .iter()
                .filter(|own| own.presence != Presence::Computed)
            {
                let path = path::join(above, own.name);
                found.push((path.clone(), own));
                if let BlockList(block) | BlockSet(block) = own.ty {
                    below(block, &path::join(&path, "0"), found);
                }
            }
        }
        let mut found = Vec::new();
        below(self.sampled, "", &mut found);
        found
    }

    /// An attribute as we publish it.
    pub fn attribute(&self, path: &str) -> Option<&tfsmith_protocol::Attribute> {
        let (above, name) = path::split_last(path);
        let block = path::names(above).try_fold(&self.schemas.ours.block, |block, name| {
            Some(&block.blocks.iter().find(|own| own.name == name)?.block)
        })?;
        block.attributes.iter().find(|own| own.name == name)
    }
}
