//! Data sources: one object as a resource reads it, and the list of them.

use serde_json::json;
use tfsmith_plugin::{Data, DataSource, Result, Schema, bail, ensure};

use crate::log::Tables;
use crate::typing::Occasion;
use crate::{Client, Context, Expander, Flattener, Json, Listing, RestResource};

/// A data source that reads what a resource reads.
pub struct Lookup {
    /// The resource, with the data source's schema and flattener.
    resource: RestResource,
    origin: Tables,
    allow_missing: bool,
    search: Option<Search>,
}

/// How an object is found by another attribute than its id.
struct Search {
    listing: &'static Listing,
    /// Each such attribute, and the list's filter for it if it has one.
    keys: &'static [(&'static str, Option<&'static str>)],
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
            origin: Tables::new(resource),
            allow_missing: false,
            search: None,
        }
    }

    /// Lets the object be absent, in which case the computed attributes are null.
    #[must_use]
    pub const fn allow_missing(mut self) -> Self {
        self.allow_missing = true;
        self
    }

    /// Lets one of these attributes stand in for the id. Each comes with the list's filter for it.
    #[must_use]
    pub const fn by(
        mut self,
        listing: &'static Listing,
        keys: &'static [(&'static str, Option<&'static str>)],
    ) -> Self {
        self.search = Some(Search { listing, keys });
        self
    }

    /// The one item of the list that has the configured value of `key`.
    fn find(
        &self,
        context: &mut Context,
        listing: &Listing,
        (key, filter): (&str, Option<&str>),
    ) -> Result<Option<Json>> {
        let wanted = context.get(key).to_text();
        // A filter only narrows the list, and may want the value in another form.
        let narrowed = filter.map(|filter| json!({ filter: wanted }));
        for filters in narrowed.into_iter().chain([json!({})]) {
            let mut found = Vec::new();
            for object in context.list_all(listing, filters)? {
                let (entry, holder) = context.flattening(key, &object)?;
                let is_it = context.flatten(key, &holder[entry.json])?.to_text() == wanted;
                if is_it && !context.is_marked_gone(&object) && !found.contains(&object) {
                    found.push(object);
                }
            }
            let (name, count) = (self.resource.schema.name, found.len());
            ensure!(
                count <= 1,
                "{name} found {count} objects whose {key} is {wanted:?}: give the id of one"
            );
            if let Some(object) = found.pop() {
                return Ok(Some(object));
            }
        }
        Ok(None)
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
        let mut context = begin_read(client, &self.resource, self.origin, data)?;
        if let Some(Search { listing, keys }) = self.search
            && let Some(key) = keys
                .iter()
                .find(|(name, _)| !context.config(name).is_null())
        {
            match self.find(&mut context, listing, *key)? {
                Some(object) => context.flatten_body(&object)?,
                None if self.allow_missing => {
                    context.set_id(context.get(key.0).to_text());
                    return Ok(());
                }
                None => {
                    let (name, wanted) = (self.resource.schema.name, context.get(key.0).to_text());
                    bail!("{name} found no object whose {} is {wanted:?}", key.0)
                }
            }
        }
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

/// A data source that gives every object of a collection, as `items`.
pub struct ListLookup {
    /// The resource, with the data source's schema, and its filters as the expander.
    resource: RestResource,
    origin: Tables,
    listing: &'static Listing,
    /// Reads `items`.
    flattener: Flattener,
}

impl ListLookup {
    /// A data source with this schema, whose `filters` narrow the list.
    pub const fn new(
        resource: &RestResource,
        listing: &'static Listing,
        schema: Schema,
        filters: Expander,
        flattener: Flattener,
    ) -> Self {
        Self {
            resource: RestResource {
                schema,
                expander: filters,
                deferred: &[],
                own_id: None,
                ..*resource
            },
            origin: Tables::new(resource),
            listing,
            flattener,
        }
    }
}

impl DataSource<Client> for ListLookup {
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
        let mut context = begin_read(client, &self.resource, self.origin, data)?;
        let items = context.list_all(self.listing, context.expand_body()?)?;
        let path = self.listing.operation.url.split('?').next();
        context.set_id(context.fill_id(path.unwrap_or_default())?);

        let holder = RestResource {
            flattener: self.flattener,
            ..self.resource
        };
        context.resource = Some(&holder);
        context.flatten_body(&json!({ "items": items }))
    }
}

fn begin_read<'a>(
    client: &'a Client,
    resource: &'a RestResource,
    origin: Tables,
    data: &'a mut Data,
) -> Result<Context<'a>> {
    resource.ensure_complete()?;
    let mut context = Context::for_resource(client, resource, data);
    context.data_source = true;
    context.origin = Some(origin);
    Ok(context)
}
