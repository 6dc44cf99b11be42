//! JSON values for serializers other than `serde_json`, to which its exact numbers look like maps.

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

/// For `#[serde(serialize_with)]`.
pub(crate) fn portable<S: Serializer>(
    json: &Option<Json>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    json.as_ref().map(Portable).serialize(serializer)
}

struct Portable<'a>(&'a Json);

impl Serialize for Portable<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Json::Number(number) => match (number.as_i64(), number.as_u64()) {
                (Some(whole), _) => whole.serialize(serializer),
                (_, Some(whole)) => whole.serialize(serializer),
                _ => number.as_f64().serialize(serializer),
            },
            Json::Array(items) => serializer.collect_seq(items.iter().map(Portable)),
            Json::Object(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, Portable(value))))
            }
            other => other.serialize(serializer),
        }
    }
}
