//! `_iam_binding`: all the members of one role.

use std::collections::BTreeSet;

use tfsmith_plugin::{Attribute, Block, Data, Plan, Resource, Result, Schema, Value};
use tfsmith_rest::Client;

use super::edit::Edit;
use super::grant::{self, CONDITION, ROLE};
use super::policy::{self, Policy};
use super::remote::Remote;
use super::{ETAG, Parent, Type};

/// Grants a role to a set of principals and no others, and leaves other roles alone.
pub struct Binding(Type);

const ATTRIBUTES: Block = &[
    ROLE,
    Attribute::set("members", &tfsmith_plugin::Type::String)
        .required()
        .validate(&[grant::check_principal])
        .set_key(|member| member.as_str().to_lowercase())
        .describe("The principals, such as `user:jane@example.com` or `allUsers`."),
    CONDITION,
    ETAG,
];

impl Binding {
    /// The resource of this type name.
    pub const fn new(name: &'static str, parent: &'static Parent) -> Self {
        Self(Type::new(name, parent))
    }
}

impl Resource<Client> for Binding {
    fn schema(&self) -> &Schema {
        let description = "Sets all the members of one role. Other roles keep theirs.";
        self.0.schema(description, ATTRIBUTES)
    }

    fn missing_hooks(&self) -> &[&str] {
        self.0.parent.missing_hooks
    }

    fn plan(&self, _client: &Client, plan: &mut Plan) -> Result<()> {
        self.0.parent.plan(plan)
    }

    fn create(&self, client: &Client, data: &mut Data) -> Result<()> {
        let mut remote = Remote::of_attributes(self.0.parent, client, data)?;
        let grant = policy::Binding::of(remote.data().get(""));
        remote.edit(Edit::Replace(grant.clone()))?;
        set_id(&mut remote);
        let wanted = lowercase(grant.members.iter());
        let policy = remote.read_until(|policy| lowercase(policy.members_of(&grant)) == wanted)?;
        store(data, &policy)
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        match Remote::of_attributes(self.0.parent, client, data)?.read_if_present()? {
            Some(policy) => store(data, &policy)?,
            None => data.set_id(""),
        }
        Ok(())
    }

    fn update(&self, client: &Client, data: &mut Data) -> Result<()> {
        self.create(client, data)
    }

    fn delete(&self, client: &Client, data: &mut Data) -> Result<()> {
        let grant = policy::Binding::of(data.get(""));
        Remote::of_attributes(self.0.parent, client, data)?.edit_if_present(Edit::Remove(grant))
    }

    fn import(&self, client: &Client, data: &mut Data) -> Result<()> {
        let ([name, role], title) = grant::split_import_id(data.id(), ["parent", "role"])?;
        let mut remote = Remote::named(self.0.parent, client, data, &name)?;
        let policy = remote.read()?;
        let held = policy.bindings.iter().filter(|held| held.role == role);
        match grant::condition_titled(held, &title)? {
            Some(condition) => remote.data().set("condition", condition.to_value())?,
            // A role that nobody holds is a binding with no members.
            None if title.is_empty() => {}
            None => tfsmith_plugin::bail!("{role} on {name} has no condition titled {title:?}"),
        }
        remote.data().set("role", role)?;
        set_id(&mut remote);
        Ok(())
    }

    fn upgrade(&self, from: u32, state: &mut serde_json::Value) -> Result<()> {
        self.0.parent.upgrade(from, state)
    }
}

fn set_id(remote: &mut Remote) {
    let grant = policy::Binding::of(remote.data().get(""));
    remote.set_id(&format!("/{}{}", grant.role, grant.condition.id_suffix()));
}

fn lowercase<'a>(members: impl Iterator<Item = &'a String>) -> BTreeSet<String> {
    members.map(|member| member.to_lowercase()).collect()
}

fn store(data: &mut Data, policy: &Policy) -> Result<()> {
    let grant = policy::Binding::of(data.get(""));
    let members = policy
        .members_of(&grant)
        .map(|member| member.as_str().into());
    data.set("members", members.collect::<Vec<Value>>())?;
    data.set("condition", grant.condition.to_value())?;
    data.set("etag", policy.etag.as_str())
}
