//! Taking up what an earlier release stored, under either typing.

use serde_json::Value as Json;

use super::object::Object;
use crate::diagnostic::attempt;
use crate::schema::clear_write_only;
use crate::typing::Source;
use crate::{ErrorContext, Outcome, Service, Value, ensure};

impl<C: Send + Sync + 'static> Service<C> {
    /// Brings state that was stored at `version` to the current schema.
    pub fn upgrade(&self, type_name: &str, version: u32, mut state: Json) -> Outcome<Value> {
        attempt(|_| {
            let resource = self.resource(type_name)?;
            let schema = resource.schema();
            let typing = self.typing(schema);
            let own_version = version.checked_sub(typing.first_version());
            let stored = own_version.unwrap_or(version);
            ensure!(
                stored <= schema.version,
                "this {type_name} was stored by a newer provider: its state has version {version}, and this provider knows {}",
                typing.first_version() + schema.version
            );
            for from in stored..schema.version {
                (resource.upgrade(from, &mut state)).with_context(|| {
                    format!("upgrading the state of {type_name} from version {from}")
                })?;
            }
            if own_version.is_none() {
                (resource.retype(&mut state))
                    .with_context(|| format!("giving the state of {type_name} exact types"))?;
            }
            let state = typing.read_stored(state);
            let mut object = Object::split(typing, schema, state, Source::Stored)
                .with_context(|| format!("reading the state of {type_name}"))?;
            clear_write_only(schema.attributes, &mut object.values);
            Ok(object.join(typing, schema))
        })
    }

    /// Brings an identity that was stored at `version` to the current schema.
    pub(super) fn upgrade_identity(
        &self,
        type_name: &str,
        version: u32,
        mut identity: Json,
    ) -> Outcome<Value> {
        attempt(|_| {
            let resource = self.resource(type_name)?;
            let schema = resource.schema();
            let typing = self.typing(schema);
            if identity.is_null() {
                return Ok(Value::Null);
            }
            let stored = version.checked_sub(typing.first_version());
            for from in stored.unwrap_or(version)..schema.identity_version {
                (resource.upgrade_identity(from, &mut identity)).with_context(|| {
                    format!("upgrading the identity of {type_name} from version {from}")
                })?;
            }
            let members = schema.identity_attributes();
            typing.conform_object(&members, identity.into(), Source::Stored)
        })
    }
}
