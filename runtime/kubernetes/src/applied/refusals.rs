//! What the server's refusals mean.

use tfsmith_plugin::Error;
use tfsmith_rest::{ApiError, JsonPath, Request};

pub(crate) fn misfits_schema(refusal: &ApiError) -> bool {
    refusal.mentions("failed to create typed patch object")
}

/// A 404 that is about an object, or its namespace, has details.
pub(super) fn lacks_kind(refusal: &ApiError) -> bool {
    refusal.status == 404 && refusal.body["details"].is_empty()
}

pub(super) fn is_anothers(refusal: &ApiError) -> bool {
    refusal.status == 409 && refusal.mentions("UID in")
}

pub(super) fn is_conflict(refusal: &ApiError) -> bool {
    let mut causes = refusal.body.items("details.causes").iter();
    refusal.status == 409 && causes.any(|own| own["reason"] == "FieldManagerConflict")
}

pub(super) fn explained(error: Error, request: &Request, is_create: bool) -> Error {
    let Some(refusal) = ApiError::of(&error) else {
        return error;
    };
    let (kind, version) = (request.body.text("kind"), request.body.text("apiVersion"));
    let is_about_uid = refusal.mentions("uid mismatch") || refusal.mentions("metadata.uid");
    let advice = match refusal.status {
        _ if lacks_kind(refusal) => format!(
            "the cluster does not serve {kind} in {version}: install its CRD first, and if this \
             configuration does, add that to `depends_on`"
        ),
        _ if misfits_schema(refusal) => format!(
            "the object does not fit the cluster's schema for {kind}, which may not be the one \
             that this provider was made from"
        ),
        409 if is_create => {
            "the object already exists, and a create would take it over: import it instead".into()
        }
        _ if is_conflict(refusal) => {
            "another field manager has set some of these fields to other values: leave them out \
             of the configuration, or take them over with `force_conflicts = true`"
                .into()
        }
        409 | 422 if is_about_uid => "the object was deleted since the plan: plan again".into(),
        422 if !is_create && (refusal.mentions("immutable") || refusal.mentions("oldSelf")) => {
            "the object cannot take this change: to make a new one, apply with `-replace`".into()
        }
        _ => return error,
    };
    error.context(advice)
}
