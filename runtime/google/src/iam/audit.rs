//! `_iam_audit_config`: the audit logs that one service writes.

use tfsmith_plugin::{Attribute, Block, Data, Plan, Resource, Result, Schema, Value, bail};
use tfsmith_rest::Client;

use super::edit::Edit;
use super::policy::{self, AuditLogConfig, Policy};
use super::remote::Remote;
use super::{ETAG, Parent, Type};

/// Sets one service's audit logging, and leaves other services and all bindings alone.
pub struct AuditConfig(Type);

const ATTRIBUTES: Block = &[
    Attribute::string("service")
        .required()
        .describe("The service, such as `storage.googleapis.com`, or `allServices`."),
    Attribute::block_set("audit_log_config", LOG)
        .required()
        .describe("The kinds of access to log."),
    ETAG,
];

/// One kind of access.
pub(crate) const LOG: Block = &[
    Attribute::set("exempted_members", &tfsmith_plugin::Type::String)
        // The SDK's key for a set with no hash function of its own, which decides the order in a write.
        .set_key(|member| format!("{};", member.as_str()))
        .describe("The principals whose access is not logged."),
    Attribute::string("log_type")
        .required()
        .describe("`ADMIN_READ`, `DATA_READ` or `DATA_WRITE`."),
];

impl AuditConfig {
    /// The resource of this type name.
    pub const fn new(name: &'static str, parent: &'static Parent) -> Self {
        Self(Type::new(name, parent))
    }
}

impl Resource<Client> for AuditConfig {
    fn schema(&self) -> &Schema {
        let description = "Sets the audit logs of one service. Other services keep theirs.";
        self.0.schema(description, ATTRIBUTES)
    }

    fn missing_hooks(&self) -> &[&str] {
        self.0.parent.missing_hooks
    }

    fn plan(&self, _client: &Client, plan: &mut Plan) -> Result<()> {
        self.0.parent.plan(plan)
    }

    fn create(&self, client: &Client, data: &mut Data) -> Result<()> {
        let wanted = described(data);
        let mut remote = Remote::of_attributes(self.0.parent, client, data)?;
        remote.edit(Edit::Audit(wanted.clone()))?;
        set_id(&mut remote);
        let policy = remote.read_until(|policy| policy.audits(&wanted))?;
        store(data, policy)
    }

    fn read(&self, client: &Client, data: &mut Data) -> Result<()> {
        let policy = Remote::of_attributes(self.0.parent, client, data)?.read_if_present()?;
        store(data, policy.unwrap_or_default())
    }

    fn update(&self, client: &Client, data: &mut Data) -> Result<()> {
        self.create(client, data)
    }

    fn delete(&self, client: &Client, data: &mut Data) -> Result<()> {
        let edit = Edit::StopAuditing(data.get("service").to_text());
        Remote::of_attributes(self.0.parent, client, data)?.edit_if_present(edit)
    }

    fn import(&self, client: &Client, data: &mut Data) -> Result<()> {
        let id = data.id().to_owned();
        let [name, service] = id.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!(
                "cannot import {id:?}: the id must be \"parent service\", with a space between the parts"
            );
        };
        let mut remote = Remote::named(self.0.parent, client, data, name)?;
        remote.data().set("service", service)?;
        set_id(&mut remote);
        Ok(())
    }

    fn upgrade(&self, from: u32, state: &mut serde_json::Value) -> Result<()> {
        self.0.parent.upgrade(from, state)
    }
}

fn set_id(remote: &mut Remote) {
    let service = remote.data().get("service").to_text();
    remote.set_id(&format!("/audit_config/{service}"));
}

fn described(data: &Data) -> policy::AuditConfig {
    let log = |block: &Value| AuditLogConfig {
        exempted_members: (block.at("exempted_members").items().iter())
            .map(Value::to_text)
            .collect(),
        log_type: block.at("log_type").to_text(),
        ..AuditLogConfig::default()
    };
    policy::AuditConfig {
        audit_log_configs: data
            .get("audit_log_config")
            .items()
            .iter()
            .map(log)
            .collect(),
        service: data.get("service").to_text(),
        ..policy::AuditConfig::default()
    }
}

fn store(data: &mut Data, policy: Policy) -> Result<()> {
    let service = data.get("service").as_str();
    let mut configs = policy.audit_configs.into_iter();
    let Some(config) = configs.find(|config| config.service == service) else {
        data.set_id("");
        return Ok(());
    };
    let block = |log: AuditLogConfig| {
        let members = log.exempted_members.into_iter().map(Value::from);
        Value::map([
            ("exempted_members", Value::List(members.collect())),
            ("log_type", log.log_type.into()),
        ])
    };
    let blocks = config.audit_log_configs.into_iter().map(block);
    data.set("audit_log_config", blocks.collect::<Vec<Value>>())?;
    data.set("etag", policy.etag)
}
