//! Data sources: one object as a resource reads it, and the list of them.

use serde_json::json;
use tfsmith_plugin::{Data, DataSource, Result, Schema, ensure};

use crate::hook::Step;
use crate::log::Tables;
use crate::typing::Occasion;
use crate::{Client, Context, Expander, Flattener, Json, Listing, RestResource};

/// A data source that reads what a resource reads.
pub struct Lookup {
    /// The resource, with the data source's schema and flattener.
    resource: RestResource,
    origin: Tables,
    allow_missing: bool,
    null_when_missing: bool,
    search: Option<Search>,
    /// Whether the id may be made of attributes that only the read gives.
    has_late_id: bool,
    unread: &'static [&'static str],
    before_read: &'static [Step],
    custom_read: &'static [Step],
    after_read: &'static [Step],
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
            null_when_missing: false,
            search: None,
            has_late_id: !resource.from_reply.is_empty() || resource.own_id.is_some(),
            unread: &[],
            before_read: &[],
            custom_read: &[],
            after_read: &[],
        }
    }

    /// Gives it an id of this template, in place of the resource's.
    #[must_use]
    pub const fn id(mut self, template: &'static str) -> Self {
        (self.resource.id, self.resource.own_id) = (template, None);
        self.has_late_id = true;
        self
    }

    /// Leaves these top-level attributes null.
    #[must_use]
    pub const fn unread(mut self, names: &'static [&'static str]) -> Self {
        self.unread = names;
        self
    }

    /// Runs these hooks first.
    #[must_use]
    pub const fn before_read(mut self, hooks: &'static [Step]) -> Self {
        self.before_read = hooks;
        self
    }

    /// Runs these hooks in place of the read.
    #[must_use]
    pub const fn custom_read(mut self, hooks: &'static [Step]) -> Self {
        self.custom_read = hooks;
        self
    }

    /// Runs these hooks once the object has been read.
    #[must_use]
    pub const fn after_read(mut self, hooks: &'static [Step]) -> Self {
        self.after_read = hooks;
        self
    }

    /// Lets the object be absent, in which case the computed attributes are null.
    #[must_use]
    pub const fn allow_missing(mut self) -> Self {
        self.allow_missing = true;
        self
    }

    /// Lets the object be absent, in which case even the id and the arguments are null.
    #[must_use]
    pub const fn null_when_missing(mut self) -> Self {
        self.null_when_missing = true;
        self.allow_missing()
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

    /// Tells whether the object exists, which it must unless it may be missing.
    fn read_as_usual(&self, context: &mut Context) -> Result<bool> {
        if let Some(Search { listing, keys }) = self.search
            && let Some(key) = keys
                .iter()
                .find(|(name, _)| !context.config(name).is_null())
        {
            let Some(object) = self.find(context, listing, *key)? else {
                let (name, wanted) = (self.resource.schema.name, context.get(key.0).to_text());
                ensure!(
                    self.allow_missing,
                    "{name} found no object whose {} is {wanted:?}",
                    key.0
                );
                context.set_id(wanted);
                return Ok(false);
            };
            context.flatten_body(&object)?;
            context.refresh_id()?;
        }
        context.read_if_there(self.allow_missing)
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
        context.unread = self.unread;
        let mut has_chosen_id = run(self.before_read, &mut context)?;
        if !self.custom_read.is_empty() {
            has_chosen_id |= run(self.custom_read, &mut context)?;
            if self.null_when_missing && context.id().is_empty() {
                return Ok(());
            }
        } else if !self.read_as_usual(&mut context)? {
            if self.null_when_missing {
                context.set_id("");
            }
            return Ok(());
        }
        has_chosen_id |= run(self.after_read, &mut context)?;
        if context.id().is_empty() || (self.has_late_id && !has_chosen_id) {
            context.refresh_id()?;
        }
        Ok(())
    }
}

/// Runs hooks, and tells whether they have set the id.
fn run(hooks: &[Step], context: &mut Context) -> Result<bool> {
    let id = context.id().to_owned();
    hooks.iter().try_for_each(|hook| hook(context))?;
    Ok(context.id() != id)
}

impl Context<'_> {
    /// A data source's usual read, which fails if there is no object. It sets the id, unless there is one.
    pub fn standard_look_up(&mut self) -> Result<()> {
        self.read_if_there(false).map(drop)
    }

    fn read_if_there(&mut self, allow_missing: bool) -> Result<bool> {
        if self.id().is_empty() {
            self.refresh_id()?;
        }
        let (name, id) = (self.data.schema().name, self.id().to_owned());
        let exists = self.read_into_state(Occasion::Refresh)?;
        ensure!(exists || allow_missing, "{name} found no object {id:?}");
        Ok(exists)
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
