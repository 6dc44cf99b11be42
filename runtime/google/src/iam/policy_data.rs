//! The keys of `policy_data`. As in the official provider their case does not count. One that is
//! unknown is refused: passing over it would write a policy that lacks what it holds.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Map;
use tfsmith_rest::Json;

#[derive(Clone, Copy)]
enum Form {
    /// Anything that has no keys.
    Plain,
    Object(Keys),
    Objects(Keys),
}

type Keys = &'static [(&'static str, Form)];

const POLICY: Keys = &[
    ("auditConfigs", Form::Objects(AUDIT_CONFIG)),
    ("bindings", Form::Objects(BINDING)),
    ("etag", Form::Plain),
    ("version", Form::Plain),
];

const BINDING: Keys = &[
    ("condition", Form::Object(CONDITION)),
    ("members", Form::Plain),
    ("role", Form::Plain),
];

const CONDITION: Keys = &[
    ("description", Form::Plain),
    ("expression", Form::Plain),
    ("location", Form::Plain),
    ("title", Form::Plain),
];

const AUDIT_CONFIG: Keys = &[
    ("auditLogConfigs", Form::Objects(AUDIT_LOG_CONFIG)),
    ("service", Form::Plain),
];

const AUDIT_LOG_CONFIG: Keys = &[("exemptedMembers", Form::Plain), ("logType", Form::Plain)];

/// The policy in a text, with each key as the API spells it.
pub(super) fn read(text: &str) -> serde_json::Result<Json> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let policy = Form::Object(POLICY).deserialize(&mut deserializer)?;
    deserializer.end().map(|()| policy)
}

impl<'de> DeserializeSeed<'de> for Form {
    type Value = Json;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        match self {
            Self::Plain => Json::deserialize(deserializer),
            _ => deserializer.deserialize_option(self),
        }
    }
}

impl<'de> Visitor<'de> for Form {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Objects(_) => "a list of objects",
            _ => "an object",
        })
    }

    fn visit_none<E: Error>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        match self {
            Self::Objects(_) => deserializer.deserialize_seq(self),
            _ => deserializer.deserialize_map(self),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        let item = Self::Object(self.keys());
        std::iter::from_fn(|| list.next_element_seed(item).transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let mut object = Map::new();
        while let Some(written) = entries.next_key::<String>()? {
            let (key, form) = self.find(&written)?;
            if object
                .insert(key.to_owned(), entries.next_value_seed(form)?)
                .is_some()
            {
                return Err(Error::custom(format!("the key {key:?} is given twice")));
            }
        }
        Ok(object.into())
    }
}

impl Form {
    fn keys(self) -> Keys {
        match self {
            Self::Plain => &[],
            Self::Object(keys) | Self::Objects(keys) => keys,
        }
    }

    fn find<E: Error>(self, written: &str) -> Result<(&'static str, Self), E> {
        let keys = self.keys().iter().copied();
        let found = keys
            .clone()
            .find(|(key, _)| key.eq_ignore_ascii_case(written));
        found.ok_or_else(|| {
            let known = Vec::from_iter(keys.map(|(key, _)| key)).join(", ");
            E::custom(format!("unknown key {written:?} (expected one of {known})"))
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::iam::policy::Policy;

    #[test]
    fn the_case_of_a_key_does_not_count_at_any_depth() {
        let written = r#"{
            "Bindings": [{"ROLE": "r", "Members": ["m"], "Condition":
                {"Title": "t", "Expression": "e", "Description": "d", "Location": "l"}}],
            "auditconfigs": [{"Service": "s", "AuditLogConfigs":
                [{"LogType": "l", "exemptedmembers": ["x"]}]}],
            "ETag": "e",
            "Version": 3
        }"#;
        assert_eq!(
            serde_json::to_value(Policy::parse(written).unwrap()).unwrap(),
            json!({
                "bindings": [{"role": "r", "members": ["m"], "condition":
                    {"title": "t", "expression": "e", "description": "d", "location": "l"}}],
                "auditConfigs": [{"service": "s", "auditLogConfigs":
                    [{"logType": "l", "exemptedMembers": ["x"]}]}],
                "etag": "e",
                "version": 3,
            })
        );
    }

    #[test]
    fn text_that_would_lose_a_part_is_refused() {
        for (written, cause) in [
            (r#"{"binding": []}"#, r#"unknown key "binding""#),
            (r#"{"policy": {"bindings": []}}"#, "auditConfigs, bindings"),
            (r#"{"audit_configs": []}"#, r#""audit_configs""#),
            (r#"{"bindings": [{"member": "m"}]}"#, r#""member""#),
            (
                r#"{"bindings": [{"condition": {"expr": ""}}]}"#,
                r#""expr""#,
            ),
            (
                r#"{"auditConfigs": [{"auditLogConfigs": [{"log_type": ""}]}]}"#,
                r#""log_type""#,
            ),
            (r#"{"bindings": [{"role": "r"}], "Bindings": []}"#, "twice"),
            (r#"{"bindings": {"role": "r"}}"#, "a list of objects"),
            (r#"{"bindings": [[]]}"#, "an object"),
            (r#"{"bindings": [null]}"#, "null"),
            (r#"{"bindings": [{"condition": []}]}"#, "an object"),
            ("[]", "an object"),
            ("null", "null"),
            ("{} {}", "trailing"),
        ] {
            let error = format!("{:#}", Policy::parse(written).unwrap_err());
            assert!(error.contains(cause), "{written}: {error}");
        }
    }
}
