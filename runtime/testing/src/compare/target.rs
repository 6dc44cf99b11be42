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
    /// The data source that is compared in the resource's place.
    pub source: Option<Source<'a>>,
}

pub(super) struct Source<'a> {
    /// Its name, with `data.` before it.
    pub title: &'a str,
    pub name: &'a str,
    pub blocks: Pair<Block>,
    pub sampled: tfsmith_plugin::Block,
    /// Whether the target is a resource that makes its objects. If not, the mock makes them up.
    pub has_maker: bool,
}

/// Our attributes for a type, with `data.` before the name of a data source.
pub(super) type Sampled<'a> = &'a dyn Fn(&str) -> Option<tfsmith_plugin::Block>;

/// Both schemas of a type, unless the other provider lacks it.
fn published(
    name: &str,
    subject: Subject,
    providers: Pair<&dyn Provider>,
) -> Result<Option<Pair<Schema>>> {
    let schemas = providers.map(|provider| provider.schema(subject).into_result());
    let Pair { ours, other } = schemas.transpose()?;
    let ours = ours.with_context(|| format!("our provider lacks {name}"))?;
    Ok(other.map(|other| Pair { ours, other }))
}

impl<'a> Target<'a> {
    /// None if the other provider lacks the type. `maker` is the resource of a data source.
    pub fn new(
        (title, case): (&'a String, &'a Case),
        maker: Option<&'a String>,
        api: &'a Api,
        sampled: Sampled,
        providers: Pair<&dyn Provider>,
    ) -> Result<Option<Self>> {
        let sampled = |name| sampled(name).with_context(|| format!("our provider lacks {name}"));
        let Some(name) = title.strip_prefix(Case::DATA) else {
            return Self::of_resource(title, case, api, sampled(title)?, providers);
        };
        let Some(schemas) = published(title, Subject::DataSource(name), providers)? else {
            return Ok(None);
        };
        let source = Source {
            title,
            name,
            blocks: schemas.clone().map(|schema| schema.block),
            sampled: sampled(title)?,
            has_maker: maker.is_some(),
        };
        let schema_differences = super::schemas::of_blocks(schemas.as_ref()).found;
        let target = match maker {
            Some(maker) => Self::of_resource(maker, case, api, sampled(maker)?, providers)?,
            None => Some(Self {
                name,
                api,
                case,
                sampled: &[],
                ty: schemas.ours.block.ty(),
                schema_differences: Vec::new(),
                schemas,
                data_source: None,
                source: None,
            }),
        };
        Ok(target.map(|target| Self {
            schema_differences,
            source: Some(source),
            ..target
        }))
    }

    fn of_resource(
        name: &'a str,
        case: &'a Case,
        api: &'a Api,
        sampled: tfsmith_plugin::Block,
        providers: Pair<&dyn Provider>,
    ) -> Result<Option<Self>> {
        let published = |subject| published(name, subject, providers);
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
            source: None,
        }))
    }

    /// What findings call it.
    pub fn title(&self) -> &'a str {
        self.source.as_ref().map_or(self.name, |own| own.title)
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
