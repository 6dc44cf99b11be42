//! Between the protocol's messages and our own types.

use serde_json::Value as Json;

use super::{messages as wire, msgpack};
use crate::path::Step;
use crate::{Diagnostic, ErrorContext, Instance, Path, Result, Severity, Value, ensure};

pub fn read_value(value: Option<wire::DynamicValue>) -> Result<Value> {
    match value {
        Some(value) if !value.msgpack.is_empty() => msgpack::decode(&value.msgpack),
        Some(value) if !value.json.is_empty() => {
            Ok(serde_json::from_slice::<Json>(&value.json)?.into())
        }
        _ => Ok(Value::Null),
    }
}

pub fn read_identity(identity: Option<wire::Identity>) -> Result<Value> {
    read_value(identity.and_then(|identity| identity.data))
}

pub fn read_instance(
    state: Option<wire::DynamicValue>,
    private: Vec<u8>,
    identity: Option<wire::Identity>,
) -> Result<Instance> {
    Ok(Instance {
        state: read_value(state)?,
        private,
        identity: read_identity(identity)?,
    })
}

/// The version and the JSON of a stored state or identity.
pub fn read_stored(request: &wire::UpgradeRequest) -> Result<(u32, Json)> {
    let raw = request
        .raw
        .as_ref()
        .context("there is no stored state to upgrade")?;
    ensure!(
        raw.flatmap.is_empty(),
        "the state of this {} is in the format of Terraform 0.11: refresh it once with the provider that wrote it, under a later Terraform",
        request.type_name
    );
    // State from before a type had an identity holds none, and Terraform asks all the same.
    let json = match raw.json.as_slice() {
        [] => Json::Null,
        bytes => serde_json::from_slice(bytes).context("the stored state is not JSON")?,
    };
    Ok((
        request
            .version
            .try_into()
            .context("the stored state has no valid version")?,
        json,
    ))
}

pub fn value(value: Value) -> Option<wire::DynamicValue> {
    Some(wire::DynamicValue {
        msgpack: msgpack::encode(&value),
        json: Vec::new(),
    })
}

pub fn identity(identity: Value) -> Option<wire::Identity> {
    (!identity.is_null()).then(|| wire::Identity {
        data: value(identity),
    })
}

pub fn diagnostics(diagnostics: Vec<Diagnostic>) -> Vec<wire::Diagnostic> {
    let convert = |diagnostic: Diagnostic| wire::Diagnostic {
        severity: match diagnostic.severity {
            Severity::Error => wire::SEVERITY_ERROR,
            Severity::Warning => wire::SEVERITY_WARNING,
        },
        summary: diagnostic.summary,
        detail: diagnostic.detail,
        attribute: (!diagnostic.path.0.is_empty()).then(|| path(&diagnostic.path)),
    };
    diagnostics.into_iter().map(convert).collect()
}

pub fn path(path: &Path) -> wire::AttributePath {
    let steps = path.0.iter().map(|step| match *step {
        Step::Attribute(name) => wire::PathStep {
            name: Some(name.to_owned()),
            index: None,
        },
        Step::Index(index) | Step::Member(index) => wire::PathStep {
            name: None,
            index: Some(index as i64),
        },
    });
    wire::AttributePath {
        steps: steps.collect(),
    }
}
