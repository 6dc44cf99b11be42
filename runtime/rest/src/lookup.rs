//! Data sources that read what a resource reads.

use std::sync::OnceLock;

use tfsmith_plugin::{Attribute, Block, Data, DataSource, Presence, Result, Schema, Type, ensure};

use crate::{Client, Context, RestResource};

type Paths = &'static [&'static str];

/// A data source that reads what a resource reads. Its attributes are the resource's, computed.
///
/// Its lists hold names, or dotted paths with no indexes, such as `metadata.name`.
pub struct Lookup {
    name: &'static str,
    resource: &'static RestResource,
    required: Paths,
    optional: Paths,
    omitted: Paths,
    schema: OnceLock<Schema>,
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
            schema: OnceLock::new(),
        }
    }

    /// Leaves these attributes of the resource out.
    #[must_use]
    pub const fn without(mut self, omitted: Paths) -> Self {
        self.omitted = omitted;
        self
    }

    /// The block as the data source has it. It is made once, and lives as long as the process.
    fn block(&self, block: Block, prefix: &str) -> Block {
        let derive = |attribute: &Attribute| {
            let path = format!("{prefix}{}", attribute.name);
            (!self.omitted.contains(&path.as_str())).then(|| self.attribute(*attribute, &path))
        };
        block.iter().filter_map(derive).collect::<Vec<_>>().leak()
    }

    fn attribute(&self, mut attribute: Attribute, path: &str) -> Attribute {
        let prefix = format!("{path}.");
        let lists = |paths: Paths| {
            paths
                .iter()
                .any(|listed| *listed == path || listed.starts_with(&prefix))
        };
        attribute.ty = match attribute.ty {
            Type::BlockList(block) => Type::BlockList(self.block(block, &prefix)),
            Type::BlockSet(block) => Type::BlockSet(self.block(block, &prefix)),
            other => other,
        };
        attribute.force_new = false;
        attribute.write_only = false;
        attribute = attribute
            .conflicts_with(&[])
            .exactly_one_of(&[])
            .at_least_one_of(&[])
            .required_with(&[]);
        attribute.presence = match (lists(self.required), lists(self.optional)) {
            (true, _) => Presence::Required,
            (false, true) => Presence::Optional,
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
        self.schema.get_or_init(|| Schema {
            name: self.name,
            description: self.resource.schema.description,
            attributes: self.block(self.resource.schema.attributes, ""),
            ..Schema::EMPTY
        })
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        self.resource.ensure_complete()?;
        let mut context = Context::for_resource(client, self.resource, data);
        context.data_source = true;
        context.refresh_id()?;
        let id = context.id().to_owned();
        ensure!(
            context.read_into_state()?,
            "{} found no object {id:?}",
            self.name
        );
        // The id may be made of attributes that only the reply has.
        if !self.resource.create.from_reply.is_empty() {
            context.refresh_id()?;
        }
        Ok(())
    }
}
