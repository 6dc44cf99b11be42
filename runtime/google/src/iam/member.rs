//! `_iam_member`: one principal's hold on one role.

use tfsmith_plugin::{
    Attribute, Block, Change, Data, ErrorContext, Plan, Resource, Result, Schema, ensure,
};
use tfsmith_rest::Client;

use super::edit::Edit;
use super::grant::{self, CONDITION, ROLE};
use super::policy::{Binding, Policy};
use super::principal::canonical;
use super::remote::Remote;
use super::{ETAG, Parent, Type};

/// Grants a role to one principal, and leaves the role's other members alone.
pub struct Member(Type);

const ATTRIBUTES: Block = &[
    ROLE,
    Attribute::string("member")
        .required()
        .force_new()
        .validate(&[grant::check_principal])
        .suppress(same_principal)
        .describe("The principal, such as `user:jane@example.com` or `allUsers`."),
    CONDITION,
    ETAG,
];

fn same_principal(change: &Change) -> bool {
    let (old, new) = (change.old.as_str(), change.new.as_str());
    canonical(old) == canonical(new)
}

impl Member {
    /// The resource of this type name.
    pub const fn new(name: &'static str, parent: &'static Parent) -> Self {
        Self(Type::new(name, parent))
    }
}

impl Resource<Client> for Member {
    fn schema(&self) -> &Schema {
        let description = "Grants a role to one principal. Other members keep the role.";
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
        let grant = Binding::of(remote.data().get(""));
        remote.edit(Edit::Add(grant.clone()))?;
        set_id(&mut remote);
        let policy = remote.read_until(|policy| holder(policy, &grant).is_some())?;
        ensure!(
            holder(&policy, &grant).is_some(),
            "the policy was written, but does not list {} under {}: IAM may know this principal by another address",
            grant.members.concat(),
            grant.role
        );
        store(remote.data(), Some(policy))
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        let policy = Remote::of_attributes(self.0.parent, client, data)?.read_if_present()?;
        store(data, policy)
    }

    fn delete(&self, client: &Client, data: &mut Data) -> Result<()> {
        let grant = Binding::of(data.get(""));
        Remote::of_attributes(self.0.parent, client, data)?.edit_if_present(Edit::Subtract(grant))
    }

    fn import(&self, client: &Client, data: &mut Data) -> Result<()> {
        let ([name, role, member], title) =
            grant::split_import_id(data.id(), ["parent", "role", "member"])?;
        let mut remote = Remote::named(self.0.parent, client, data, &name)?;
        let policy = remote.read()?;
        let held = policy.bindings.iter().filter(|binding| {
            let is_member = |held: &String| held.eq_ignore_ascii_case(&member);
            binding.role == role && binding.members.iter().any(is_member)
        });
        let condition = grant::condition_titled(held, &title)?.with_context(|| {
            let under = match title.as_str() {
                "" => "without a condition".to_owned(),
                title => format!("under a condition titled {title:?}"),
            };
            format!("{member} does not hold {role} on {name} {under}")
        })?;
        remote.data().set("role", role)?;
        remote.data().set("member", canonical(&member))?;
        remote.data().set("condition", condition.to_value())?;
        set_id(&mut remote);
        Ok(())
    }

    fn upgrade(&self, from: u32, state: &mut serde_json::Value) -> Result<()> {
        self.0.parent.upgrade(from, state)
    }
}

fn set_id(remote: &mut Remote) {
    let grant = Binding::of(remote.data().get(""));
    let member = canonical(&grant.members.concat());
    let condition = grant.condition.id_suffix();
    remote.set_id(&format!("/{}/{member}{condition}", grant.role));
}

/// The granted principal as the policy spells it.
fn holder<'a>(policy: &'a Policy, grant: &'a Binding) -> Option<&'a String> {
    let member = grant.members.first()?;
    policy
        .members_of(grant)
        .find(|held| held.eq_ignore_ascii_case(member))
}

fn store(data: &mut Data, policy: Option<Policy>) -> Result<()> {
    let policy = policy.unwrap_or_default();
    let grant = Binding::of(data.get(""));
    let Some(member) = holder(&policy, &grant) else {
        data.set_id("");
        return Ok(());
    };
    data.set("member", member.as_str())?;
    data.set("condition", grant.condition.to_value())?;
    data.set("etag", policy.etag.as_str())
}
