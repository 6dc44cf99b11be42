//! An IAM policy, and the edits that members and bindings make to one.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};
use tfsmith_plugin::{ErrorContext, Result, Value};

use super::{policy_data, principal};

/// What an API says beyond the keys known here. An edit writes it back as it came.
type Unknown = serde_json::Map<String, serde_json::Value>;

/// Fields are in alphabetical order, which is their order in `policy_data`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Policy {
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub audit_configs: Vec<AuditConfig>,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub bindings: Vec<Binding>,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub etag: String,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub version: u32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Binding {
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub condition: Condition,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub members: Vec<String>,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub role: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// The default stands for no condition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Condition {
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub description: String,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub expression: String,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub location: String,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub title: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct AuditConfig {
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub audit_log_configs: Vec<AuditLogConfig>,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub service: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct AuditLogConfig {
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub exempted_members: Vec<String>,
    #[serde(skip_serializing_if = "is_zero", deserialize_with = "nullable")]
    pub log_type: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

fn is_zero<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// `jsonencode` writes null for an optional part that is left out.
fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

impl Policy {
    /// The first version that can hold conditions.
    pub const VERSION: u32 = 3;

    /// Reads what a user wrote.
    pub fn parse(text: &str) -> Result<Self> {
        policy_data::read(text)
            .and_then(serde_json::from_value)
            .context("this is not an IAM policy in JSON")
    }

    /// The bindings and audit settings, byte for byte as the official provider stores them.
    pub fn into_policy_data(self) -> Result<String> {
        let text = serde_json::to_string(&self.into_content())?;
        // Go's JSON encoder escapes these too.
        Ok(['<', '>', '&', '\u{2028}', '\u{2029}']
            .into_iter()
            .fold(text, |text, c| {
                text.replace(c, &format!("\\u{:04x}", u32::from(c)))
            }))
    }

    /// Its bindings and audit settings, with the known keys alone.
    fn into_content(mut self) -> Self {
        for binding in &mut self.bindings {
            binding.unknown.clear();
            binding.condition.unknown.clear();
        }
        for config in &mut self.audit_configs {
            config.unknown.clear();
            for log in &mut config.audit_log_configs {
                log.unknown.clear();
            }
        }
        Self {
            audit_configs: self.audit_configs,
            bindings: self.bindings,
            ..Self::default()
        }
    }

    /// Whether both mean the same, whatever the order and grouping of their parts.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        (&self.etag, self.version) == (&other.etag, other.version)
            && self.grants() == other.grants()
            && audited(&self.audit_configs) == audited(&other.audit_configs)
    }

    /// The members who hold the role of `like` under its condition.
    pub fn members_of<'a>(&'a self, like: &'a Binding) -> impl Iterator<Item = &'a String> {
        self.bindings
            .iter()
            .filter(|binding| binding.key() == like.key())
            .flat_map(|binding| &binding.members)
    }

    /// Grants a role to more members.
    pub fn add(&mut self, binding: &Binding) {
        self.bindings.push(binding.clone());
        self.tidy();
        self.version = Self::VERSION;
    }

    /// Takes a role from some members.
    pub fn subtract(&mut self, binding: &Binding) {
        let leaving: Vec<_> = binding.canonical_members().collect();
        for held in &mut self.bindings {
            if held.key() == binding.key() {
                held.members
                    .retain(|member| !leaving.contains(&principal::canonical(member)));
            }
        }
        self.tidy();
    }

    /// Grants a role to these members and no others.
    pub fn replace(&mut self, binding: &Binding) {
        let held = self
            .bindings
            .iter()
            .find(|held| held.key() == binding.key());
        let replacement = Binding {
            members: binding.members.clone(),
            ..held.unwrap_or(binding).clone()
        };
        self.remove(binding);
        self.bindings.push(replacement);
        self.version = Self::VERSION;
    }

    /// Takes a role from all its members.
    pub fn remove(&mut self, binding: &Binding) {
        self.bindings.retain(|held| held.key() != binding.key());
        self.tidy();
    }

    /// Turns off a service's audit logs.
    pub fn stop_auditing(&mut self, service: &str) {
        self.audit_configs.retain(|held| held.service != service);
    }

    /// Whether the service of `config` logs just what that says.
    pub fn audits(&self, config: &AuditConfig) -> bool {
        let held = self.audit_configs.iter();
        audited(held.filter(|held| held.service == config.service)) == audited([config])
    }

    /// Leaves one sorted binding for each role and condition that has members.
    fn tidy(&mut self) {
        let grants = self.grants();
        let bindings = grants.into_iter().filter_map(|(key, members)| {
            let first = self.bindings.iter().find(|held| held.key() == key)?;
            Some(Binding {
                members: members.into_iter().collect(),
                ..first.clone()
            })
        });
        self.bindings = bindings.collect();
    }

    fn grants(&self) -> BTreeMap<[&str; 4], BTreeSet<String>> {
        let mut grants = BTreeMap::<_, BTreeSet<_>>::new();
        for binding in &self.bindings {
            for member in binding.canonical_members() {
                grants.entry(binding.key()).or_default().insert(member);
            }
        }
        grants
    }
}

/// Who is exempt from each log of each service.
fn audited<'a>(
    configs: impl IntoIterator<Item = &'a AuditConfig>,
) -> BTreeMap<(&'a str, &'a str), BTreeSet<&'a String>> {
    let mut audited = BTreeMap::<_, BTreeSet<_>>::new();
    for config in configs {
        for log in &config.audit_log_configs {
            audited
                .entry((config.service.as_str(), log.log_type.as_str()))
                .or_default()
                .extend(&log.exempted_members);
        }
    }
    audited
}

impl Binding {
    /// The binding that a block with `role`, `condition` and `member` or `members` describes.
    pub fn of(block: &Value) -> Self {
        let text = |path| block.at(path).as_str().to_owned();
        let members = block.at("members").items().iter();
        Self {
            condition: Condition {
                description: text("condition.0.description"),
                expression: text("condition.0.expression"),
                title: text("condition.0.title"),
                ..Condition::default()
            },
            members: members
                .chain(block.entries().get("member"))
                .map(|member| member.as_str().to_owned())
                .collect(),
            role: text("role"),
            unknown: Unknown::new(),
        }
    }

    /// What tells one binding from another, in the order that `google_iam_policy` sorts by.
    pub fn key(&self) -> [&str; 4] {
        let condition = &self.condition;
        [
            &self.role,
            &condition.expression,
            &condition.title,
            &condition.description,
        ]
    }

    fn canonical_members(&self) -> impl Iterator<Item = String> {
        self.members.iter().map(|name| principal::canonical(name))
    }
}

impl Condition {
    /// The value of a `condition` block.
    pub fn to_value(&self) -> Value {
        let block = Value::map([
            ("description", self.description.as_str().into()),
            ("expression", self.expression.as_str().into()),
            ("title", self.title.as_str().into()),
        ]);
        Value::List(Vec::from_iter((!is_zero(self)).then_some(block)))
    }

    /// What it adds to the id of a member or a binding.
    pub fn id_suffix(&self) -> String {
        if is_zero(self) {
            return String::new();
        }
        format!("/{}/{}/{}", self.title, self.description, self.expression)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn policy(json: serde_json::Value) -> Policy {
        Policy::parse(&json.to_string()).unwrap()
    }

    fn binding(role: &str, members: &[&str]) -> Binding {
        serde_json::from_value(json!({"role": role, "members": members})).unwrap()
    }

    #[test]
    fn edits_leave_the_same_role_under_a_condition_alone() {
        let conditional = json!({
            "role": "roles/a",
            "members": ["user:x@example.com"],
            "condition": {"title": "t", "expression": "true", "location": "file:1"},
        });
        let mut held = policy(json!({"bindings": [conditional], "etag": "e"}));
        let plain = binding("roles/a", &["user:X@example.com"]);

        held.add(&plain);
        assert_eq!(held.bindings.len(), 2);
        assert_eq!(
            held.bindings[0],
            binding("roles/a", &["user:x@example.com"])
        );

        held.subtract(&plain);
        held.remove(&plain);
        let expected = json!({"bindings": [conditional], "etag": "e", "version": 3});
        assert_eq!(held, policy(expected));
    }

    #[test]
    fn equivalence_ignores_order_grouping_case_and_nulls() {
        let split = policy(json!({"auditConfigs": null, "bindings": [
            {"role": "roles/a", "members": ["user:B@example.com"], "condition": null},
            {"role": "roles/unused", "members": []},
            {"role": "roles/a", "members": ["user:a@example.com"]},
        ]}));
        let mut merged = Policy {
            bindings: vec![binding(
                "roles/a",
                &["user:a@example.com", "user:b@example.com"],
            )],
            ..Policy::default()
        };
        assert!(split.is_equivalent(&merged));

        merged.bindings[0].members.pop();
        assert!(!split.is_equivalent(&merged));
    }

    #[test]
    fn audit_settings_count_in_equivalence() {
        let audited = |exempt: &[&str]| {
            let logs = json!([{"logType": "DATA_READ", "exemptedMembers": exempt}]);
            policy(json!({"auditConfigs": [{"service": "allServices", "auditLogConfigs": logs}]}))
        };
        assert!(audited(&["a", "b"]).is_equivalent(&audited(&["b", "a"])));
        assert!(!audited(&["a"]).is_equivalent(&audited(&[])));
        assert!(!audited(&[]).is_equivalent(&Policy::default()));
    }

    #[test]
    fn keys_that_only_the_api_knows_outlast_an_edit_and_stay_out_of_policy_data() {
        let reply = |members: &[&str]| {
            json!({
                "version": 3,
                "rules": [{"action": "DENY"}],
                "bindings": [{
                    "bindingId": "1",
                    "role": "r",
                    "members": members,
                    "condition": {"title": "t", "origin": "o"},
                }],
                "auditConfigs": [{"scope": 1, "auditLogConfigs": [{"logType": "l", "sink": true}]}],
            })
        };
        let granted = |member| Binding {
            condition: serde_json::from_value(json!({"title": "t"})).unwrap(),
            ..binding("r", &[member])
        };
        let mut held: Policy = serde_json::from_value(reply(&["a"])).unwrap();
        held.add(&granted("b"));
        assert_eq!(serde_json::to_value(&held).unwrap(), reply(&["a", "b"]));
        held.replace(&granted("c"));
        assert_eq!(serde_json::to_value(&held).unwrap(), reply(&["c"]));
        assert_eq!(
            held.into_policy_data().unwrap(),
            r#"{"auditConfigs":[{"auditLogConfigs":[{"logType":"l"}]}],"bindings":[{"condition":{"title":"t"},"members":["c"],"role":"r"}]}"#
        );
    }

    #[test]
    fn policy_data_is_escaped_as_go_escapes_it() {
        let held = policy(json!({"etag": "e", "version": 3, "bindings": [
            {"role": "r", "members": ["m"], "condition": {"title": "t", "expression": "a<b&&c>d"}},
        ]}));
        assert_eq!(
            held.into_policy_data().unwrap(),
            r#"{"bindings":[{"condition":{"expression":"a\u003cb\u0026\u0026c\u003ed","title":"t"},"members":["m"],"role":"r"}]}"#
        );
    }
}
