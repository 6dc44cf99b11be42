//! Data sources that read what a resource reads.

use std::sync::OnceLock;

use tfsmith_plugin::{Attribute, Block, Data, DataSource, Presence, Result, Schema, Type, ensure};

use crate::typing::Occasion;
use crate::{Client, Context, Flattener, RestResource};

type Paths = &'static [&'static str];

/// A data source that reads what a resource reads. Its attributes are the resource's, computed.
///
/// Its lists hold names, or dotted paths with no indexes, such as `metadata.name`.
/// A block that is listed itself keeps the arguments that it has in the resource.
pub struct Lookup {
    name: &'static str,
    resource: &'static RestResource,
    required: Paths,
    optional: Paths,
    omitted: Paths,
    own_attributes: Block,
    own_flattener: Flattener,
    allow_missing: bool,
    reveals_secrets: bool,
    /// The resource as the data source has it. It is made once, and lives as long as the process.
    derived: OnceLock<RestResource>,
}

impl Lookup {
    /// A data source whose user must give the `required` attributes and may give the `optional` ones.
    pub const fn new(
        name: &'static str,
        resource: &'static RestResource,
        required: Paths,
        optional: Paths,
    ) -> Self {
        Self {
            name,
            resource,
            required,
            optional,
            omitted: &[],
            own_attributes: &[],
            own_flattener: &[],
            allow_missing: false,
            reveals_secrets: false,
            derived: OnceLock::new(),
        }
    }

    /// Leaves these attributes of the resource out.
    #[must_use]
    pub const fn without(mut self, omitted: Paths) -> Self {
        self.omitted = omitted;
        self
    }

    /// Adds attributes that the resource lacks, and how to read them.
    #[must_use]
    pub const fn with(mut self, attributes: Block, flattener: Flattener) -> Self {
        self.own_attributes = attributes;
        self.own_flattener = flattener;
        self
    }

    /// Lets the object be absent, in which case the computed attributes are null.
    #[must_use]
    pub const fn allow_missing(mut self) -> Self {
        self.allow_missing = true;
        self
    }

    /// Marks nothing as sensitive, so that outputs which were written for such a data source still load.
    #[must_use]
    pub const fn reveal_secrets(mut self) -> Self {
        self.reveals_secrets = true;
        self
    }

    fn derived(&self) -> &RestResource {
        self.derived.get_or_init(|| {
            let resource = self.resource;
            let attributes = [resource.schema.attributes, self.own_attributes].concat();
            RestResource {
                schema: Schema {
                    name: self.name,
                    description: resource.schema.description,
                    attributes: self.block(&attributes, "", false),
                    ..Schema::EMPTY
                },
                flattener: [resource.flattener, self.own_flattener].concat().leak(),
                ..*resource
            }
        })
    }

    /// `is_input` is whether the block is listed, or lies in one that is.
    fn block(&self, block: &[Attribute], prefix: &str, is_input: bool) -> Block {
        let derive = |attribute: &Attribute| {
            let path = format!("{prefix}{}", attribute.name);
            (!self.omitted.contains(&path.as_str()))
                .then(|| self.attribute(*attribute, &path, is_input))
        };
        block.iter().filter_map(derive).collect::<Vec<_>>().leak()
    }

    fn attribute(&self, mut attribute: Attribute, path: &str, in_input: bool) -> Attribute {
        let prefix = format!("{path}.");
        let lists = |paths: Paths| {
            paths
                .iter()
                .any(|listed| *listed == path || listed.starts_with(&prefix))
        };
        let is_input = in_input || self.required.contains(&path) || self.optional.contains(&path);
        attribute.ty = match attribute.ty {
            Type::BlockList(block) => Type::BlockList(self.block(block, &prefix, is_input)),
            Type::BlockSet(block) => Type::BlockSet(self.block(block, &prefix, is_input)),
            other => other,
        };
        attribute.force_new = false;
        attribute.write_only = false;
        attribute.sensitive &= !self.reveals_secrets;
        attribute = attribute
            .conflicts_with(&[])
            .exactly_one_of(&[])
            .at_least_one_of(&[])
            .required_with(&[]);
        attribute.presence = match (lists(self.required), lists(self.optional)) {
            (true, _) => Presence::Required,
            (false, true) => Presence::Optional,
            (false, false) if in_input => attribute.presence,
            (false, false) => Presence::Computed,
        };
        if attribute.presence != Presence::Optional {
            attribute.default = None;
        }
        if attribute.presence == Presence::Computed {
            attribute = attribute
                .min_items(0)
                .max_items(0)
                .allowed(&[])
                .validate(&[]);
        }
        attribute
    }
}

impl DataSource<Client> for Lookup {
    fn name(&self) -> &'static str {
        self.name
    }

    fn schema(&self) -> &Schema {
        &self.derived().schema
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        self.resource.ensure_complete()?;
        let mut context = Context::for_resource(client, self.derived(), data);
        context.data_source = true;
        context.refresh_id()?;
        let id = context.id().to_owned();
        ensure!(
            context.read_into_state(Occasion::Refresh)? || self.allow_missing,
            "{} found no object {id:?}",
            self.name
        );
        // The id may be made of attributes that only the reply has.
        if !self.resource.from_reply.is_empty() {
            context.refresh_id()?;
        }
        Ok(())
    }
}
