/* Copied by tfsmith. Edit overrides/kubernetes/hooks/secret.rs instead. */ //! A secret has one map of bytes in the API. Terraform has four: text or base64, in state or write-only.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Map;
use tfsmith_kubernetes::bytes;
use tfsmith_rest::hook::prelude::*;

const STORED: [&str; 2] = ["data", "binary_data"];
/// Each write-only map, and the number whose change sends it.
const WRITE_ONLY: [(&str, &str); 2] = [
    ("data_wo", "data_wo_revision"),
    ("binary_data_wo", "binary_data_wo_revision"),
];
const URL: &str = "api/v1/namespaces/{{metadata.0.namespace}}/secrets/{{metadata.0.name}}";

type Values = Map<String, Json>;

/// Refuses a key that two of the maps have, since one value would be lost.
#[hook(fields("data", "binary_data", "data_wo", "binary_data_wo"))]
pub fn distinct_secret_keys(config: &Value) -> Result<()> {
    let mut seen = BTreeMap::new();
    for map in STORED.into_iter().chain(WRITE_ONLY.map(|(map, _)| map)) {
        for key in config.at(map).entries().keys() {
            if let Some(other) = seen.insert(key, map) {
                bail!("the key {key:?} is in both {other} and {map}");
            }
        }
    }
    Ok(())
}

/// Gives a create all values, and a patch those that changed.
#[hook(fields(
    "data",
    "binary_data",
    "data_wo",
    "data_wo_revision",
    "binary_data_wo",
    "binary_data_wo_revision"
))]
pub fn encode_secret(cx: &mut Context, body: &mut Json) -> Result<()> {
    let hidden = hidden_keys(cx);
    forget_hidden(cx, &hidden)?;
    let before = stored_values(cx.prior(""))?;
    let after = stored_values(cx.get(""))?;

    let mut old_keys: BTreeSet<_> = before.keys().cloned().collect();
    let mut patch = after.clone();
    patch.retain(|key, value| before.get(key) != Some(value));
    for (map, revision) in WRITE_ONLY {
        if !cx.has_change(revision) {
            continue;
        }
        if !cx.get(revision).is_empty() {
            patch.extend(in_base64(map, cx.config(map))?);
        }
        // State does not know the keys of the last revision, so the cluster is asked.
        if !cx.prior(revision).is_empty() {
            let live = cx.call(Method::Get, URL, Json::Null)?;
            old_keys.extend(
                live["data"]
                    .as_object()
                    .into_iter()
                    .flat_map(Map::keys)
                    .cloned(),
            );
        }
    }
    old_keys.retain(|key| !after.contains_key(key) && !hidden.contains(key));
    patch.extend(old_keys.into_iter().map(|key| (key, Json::Null)));
    if !patch.is_empty() {
        body.set("data", patch);
    }
    Ok(())
}

/// Reads the keys that `binary_data` has into it, and leaves the others as text for `data`.
/// Beside a write-only map, any key that state lacks may be one of its own, and is not read.
#[hook(fields("data", "binary_data", "data_wo_revision", "binary_data_wo_revision"))]
pub fn decode_secret(cx: &mut Context, body: &mut Json) -> Result<()> {
    let has_hidden = (WRITE_ONLY.iter()).any(|(_, revision)| !cx.get(revision).is_empty());
    let (mut text, mut binary) = (Values::new(), BTreeMap::new());
    for (key, value) in body["data"].as_object().into_iter().flatten() {
        let value = bytes::decode(value.as_str().unwrap_or_default())
            .with_context(|| format!("cannot read the value of {key:?}"))?;
        if let Some(known) = cx.get("binary_data").entries().get(key) {
            // The same bytes may be written in several ways, such as with line breaks.
            let is_same = bytes::decode(known.as_str()).is_ok_and(|known| known == value);
            let value = if is_same {
                known.clone()
            } else {
                bytes::encode(value).into()
            };
            binary.insert(key.clone(), value);
        } else if !has_hidden || cx.get("data").entries().contains_key(key) {
            text.insert(key.clone(), String::from_utf8_lossy(&value).into());
        }
    }
    body.set("data", text);
    if !cx.get("binary_data").is_empty() {
        cx.set("binary_data", binary)?;
    }
    Ok(())
}

/// The keys of the write-only maps.
fn hidden_keys(cx: &Context) -> BTreeSet<String> {
    let maps = WRITE_ONLY.iter().map(|(map, _)| cx.config(map).entries());
    maps.flat_map(BTreeMap::keys).cloned().collect()
}

/// `data` is computed, so the plan keeps it when a configuration moves to a write-only map.
/// The next read would then store the write-only values.
fn forget_hidden(cx: &mut Context, hidden: &BTreeSet<String>) -> Result<()> {
    let mut data = cx.get("data").entries().clone();
    data.retain(|key, _| cx.get("data_wo_revision").is_empty() && !hidden.contains(key));
    if data.len() < cx.get("data").entries().len() {
        cx.set("data", data)?;
    }
    Ok(())
}

fn stored_values(state: &Value) -> Result<Values> {
    let mut values = Values::new();
    for map in STORED {
        values.extend(in_base64(map, state.at(map))?);
    }
    Ok(values)
}

fn in_base64(name: &str, map: &Value) -> Result<Values> {
    let encode = |(key, value): (&String, &Value)| {
        let raw = if name.starts_with("binary") {
            bytes::decode(value.as_str())
                .with_context(|| format!("cannot send {key:?} of {name}"))?
        } else {
            value.as_str().into()
        };
        Ok((key.clone(), bytes::encode(raw).into()))
    };
    let entries = map.entries().iter().filter(|(_, value)| !value.is_null());
    entries.map(encode).collect()
}
