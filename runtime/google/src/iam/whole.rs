//! `_iam_policy`: the whole policy, as a resource and as a data source.

use tfsmith_plugin::{
    Attribute, Block, Change, Data, DataSource, Plan, Resource, Result, Schema, Value,
};
use tfsmith_rest::Client;

use super::policy::Policy as Document;
use super::remote::{Remote, unless_absent};
use super::{ETAG, Parent, Type, principal};

/// Replaces an object's whole policy.
pub struct Policy(Type);

/// Reads an object's policy.
pub struct Lookup(Type);

const ATTRIBUTES: Block = &[
    Attribute::string("policy_data")
        .required()
        .validate(&[check_policy])
        .suppress(same_policy)
        .describe("The policy as JSON, such as the `google_iam_policy` data source gives."),
    ETAG,
];

const LOOKUP_ATTRIBUTES: Block = &[
    Attribute::string("policy_data")
        .computed()
        .describe("The policy as JSON."),
    ETAG,
];

fn check_policy(policy_data: &Value) -> Result<()> {
    let policy = Document::parse(policy_data.as_str())?;
    let mut members = policy.bindings.iter().flat_map(|binding| &binding.members);
    members.try_for_each(|member| principal::check(member))
}

fn same_policy(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|text| Document::parse(text.as_str()));
    matches!((old, new), (Ok(old), Ok(new)) if old.is_equivalent(&new))
}

impl Policy {
    /// The resource of this type name.
    pub const fn new(name: &'static str, parent: &'static Parent) -> Self {
        Self(Type::new(name, parent))
    }
}

impl Resource<Client> for Policy {
    fn schema(&self) -> &Schema {
        let description = "Sets the whole IAM policy, in place of any that is there.";
        self.0.schema(description, ATTRIBUTES)
    }

    fn missing_hooks(&self) -> &[&str] {
        self.0.parent.missing_hooks
    }

    fn plan(&self, _client: &Client, plan: &mut Plan) -> Result<()> {
        self.0.parent.plan(plan)
    }

    fn create(&self, client: &Client, data: &mut Data) -> Result<()> {
        let policy = Document {
            version: Document::VERSION,
            ..Document::parse(data.get("policy_data").as_str())?
        };
        let mut remote = Remote::of_attributes(self.0.parent, client, data)?;
        remote.overwrite(&policy)?;
        remote.set_id("");
        let policy = remote.read()?;
        store(data, policy)
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        match Remote::of_attributes(self.0.parent, client, data)?.read_if_present()? {
            Some(policy) => store(data, policy)?,
            None => data.set_id(""),
        }
        Ok(())
    }

    fn update(&self, client: &Client, data: &mut Data) -> Result<()> {
        self.create(client, data)
    }

    fn delete(&self, client: &Client, data: &mut Data) -> Result<()> {
        let empty = Document {
            etag: data.get("etag").to_text(),
            version: Document::VERSION,
            ..Document::default()
        };
        let mut remote = Remote::of_attributes(self.0.parent, client, data)?;
        unless_absent(remote.overwrite(&empty)).map(drop)
    }

    fn import(&self, client: &Client, data: &mut Data) -> Result<()> {
        let name = data.id().to_owned();
        Remote::named(self.0.parent, client, data, &name)?.set_id("");
        Ok(())
    }

    fn upgrade(&self, from: u32, state: &mut serde_json::Value) -> Result<()> {
        self.0.parent.upgrade(from, state)
    }
}

impl Lookup {
    /// The data source of this type name.
    pub const fn new(name: &'static str, parent: &'static Parent) -> Self {
        Self(Type::new(name, parent))
    }
}

impl DataSource<Client> for Lookup {
    fn name(&self) -> &'static str {
        self.0.name
    }

    fn schema(&self) -> &Schema {
        self.0
            .data_source_schema("Reads the IAM policy.", LOOKUP_ATTRIBUTES)
    }

    fn missing_hooks(&self) -> &[&str] {
        self.0.parent.missing_hooks
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        let mut remote = Remote::of_attributes(self.0.parent, client, data)?;
        // With no id, every attribute is null.
        let Some(policy) = remote.read_if_present()? else {
            return Ok(());
        };
        remote.set_id("");
        store(data, policy)
    }
}

fn store(data: &mut Data, policy: Document) -> Result<()> {
    data.set("etag", policy.etag.as_str())?;
    data.set("policy_data", policy.into_policy_data()?)
}
