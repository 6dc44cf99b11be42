//! Data sources that read what a resource reads.

use tfsmith_plugin::{Data, DataSource, Result, Schema, ensure};

use crate::typing::Occasion;
use crate::{Client, Context, Flattener, RestResource};

/// A data source that reads what a resource reads.
pub struct Lookup {
    /// The resource, with the data source's schema and flattener.
    resource: RestResource,
    allow_missing: bool,
}

impl Lookup {
    /// A data source with this schema. Entries of the flattener that the schema lacks are passed over.
    pub const fn new(resource: &RestResource, schema: Schema, flattener: Flattener) -> Self {
        Self {
            resource: RestResource {
                schema,
                flattener,
                ..*resource
            },
            allow_missing: false,
        }
    }

    /// Lets the object be absent, in which case the computed attributes are null.
    #[must_use]
    pub const fn allow_missing(mut self) -> Self {
        self.allow_missing = true;
        self
    }
}

impl DataSource<Client> for Lookup {
    fn name(&self) -> &'static str {
        self.resource.schema.name
    }

    fn schema(&self) -> &Schema {
        &self.resource.schema
    }

    fn missing_hooks(&self) -> &[&str] {
        self.resource.missing_hooks
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        self.resource.ensure_complete()?;
        let mut context = Context::for_resource(client, &self.resource, data);
        context.data_source = true;
        context.refresh_id()?;
        let id = context.id().to_owned();
        ensure!(
            context.read_into_state(Occasion::Refresh)? || self.allow_missing,
            "{} found no object {id:?}",
            self.resource.schema.name
        );
        // The id may be made of attributes that only the reply has.
        if !self.resource.from_reply.is_empty() || self.resource.own_id.is_some() {
            context.refresh_id()?;
        }
        Ok(())
    }
}
