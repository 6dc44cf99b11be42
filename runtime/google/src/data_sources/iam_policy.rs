//! `google_iam_policy`: blocks in, the JSON of a policy out. It calls no API.

use std::collections::BTreeMap;

use tfsmith_plugin::{Attribute, Block, Data, DataSource, Result, Schema, Type, Value, ensure};

use crate::iam::audit;
use crate::iam::policy::{AuditConfig, AuditLogConfig, Binding, Policy};

pub(crate) struct IamPolicy;

static SCHEMA: Schema = Schema {
    name: "google_iam_policy",
    description: "Builds the `policy_data` of an IAM policy resource.",
    attributes: &[
        Attribute::block_set("audit_config", AUDIT_CONFIG)
            .describe("The audit logs that a service writes."),
        Attribute::block_set("binding", BINDING).describe("A role, and who holds it."),
        Attribute::string("policy_data")
            .computed()
            .describe("The policy as JSON."),
    ],
    ..Schema::EMPTY
};

const BINDING: Block = &[
    Attribute::block("condition", CONDITION).describe("When the role is held."),
    Attribute::set("members", &Type::String)
        .required()
        .validate(&[not_deleted])
        .describe("The principals that hold the role."),
    Attribute::string("role").required().describe("The role."),
];

const CONDITION: Block = &[
    Attribute::string("description").describe("What the condition is for."),
    Attribute::string("expression")
        .required()
        .describe("The condition, in Common Expression Language."),
    Attribute::string("title")
        .required()
        .describe("A short name for the condition."),
];

const AUDIT_CONFIG: Block = &[
    Attribute::block_set("audit_log_configs", audit::LOG)
        .required()
        .describe("The kinds of access to log."),
    Attribute::string("service")
        .required()
        .describe("The service, or `allServices`."),
];

fn not_deleted(member: &Value) -> Result<()> {
    let member = member.as_str();
    ensure!(
        !member.starts_with("deleted:"),
        "{member:?} is a deleted principal, which Terraform cannot manage"
    );
    Ok(())
}

impl<C> DataSource<C> for IamPolicy {
    fn schema(&self) -> &Schema {
        &SCHEMA
    }

    fn read(&self, _client: &C, data: &mut Data) -> Result<()> {
        let policy_data = policy(data.get("")).into_policy_data()?;
        data.set_id(checksum(&policy_data));
        data.set("policy_data", policy_data)
    }
}

fn policy(config: &Value) -> Policy {
    let mut bindings = BTreeMap::new();
    for binding in config.at("binding").items().iter().map(Binding::of) {
        let merged = bindings
            .entry(binding.key().map(str::to_owned))
            .or_insert_with(|| Binding {
                members: Vec::new(),
                ..binding.clone()
            });
        merged.members.extend(binding.members);
        merged.members.sort();
    }
    let audit_configs = in_sdk_order(config.at("audit_config")).map(|audit| AuditConfig {
        audit_log_configs: in_sdk_order(audit.at("audit_log_configs"))
            .map(|log| AuditLogConfig {
                exempted_members: in_sdk_order(log.at("exempted_members"))
                    .map(Value::to_text)
                    .collect(),
                log_type: log.at("log_type").to_text(),
                ..AuditLogConfig::default()
            })
            .collect(),
        service: audit.at("service").to_text(),
        ..AuditConfig::default()
    });
    Policy {
        audit_configs: audit_configs.collect(),
        bindings: bindings.into_values().collect(),
        ..Policy::default()
    }
}

/// The official provider lists audit settings by the checksums that the Go SDK keeps sets under.
/// Another order would change `policy_data` and the id for anyone who switches.
fn in_sdk_order(set: &Value) -> impl Iterator<Item = &Value> {
    let mut items: Vec<_> = set.items().iter().collect();
    items.sort_by_cached_key(|item| checksum(&checksummed_text(item)));
    items.into_iter()
}

fn checksummed_text(value: &Value) -> String {
    match value {
        Value::Map(block) => block
            .iter()
            .map(|(name, value)| format!("{name}:{}", checksummed_text(value)))
            .collect(),
        // Only sets can be left out here.
        Value::List(_) | Value::Null => {
            let items = in_sdk_order(value).map(|item| match item {
                Value::Map(_) => format!("<{}>;", checksummed_text(item)),
                _ => checksummed_text(item),
            });
            format!("{{{}}};", items.collect::<String>())
        }
        _ => format!("{};", value.as_str()),
    }
}

fn checksum(text: &str) -> String {
    crc32fast::hash(text.as_bytes()).to_string()
}
