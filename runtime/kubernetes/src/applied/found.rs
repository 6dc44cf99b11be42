//! An object that was imported, and of which nothing is ours yet.

use tfsmith_plugin::Presence;
use tfsmith_rest::{Json, JsonPath, JsonShape};

use super::claim::Claim;
use crate::settings::Settings;

/// It repeats the whole object, with its secrets.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const RESTARTED: &str = "kubectl.kubernetes.io/restartedAt";

pub(crate) fn drop_last_applied(object: &mut Json) {
    drop_keys(object, "metadata.annotations", |key| key == LAST_APPLIED);
}

/// Takes out the arguments that only the server has filled in, such as the `spec` of a namespace.
pub(crate) fn drop_unowned(object: &mut Json, shape: JsonShape) {
    let Some((owned, fields)) = Claim::of_managers(object, |_| true).zip(object.as_object_mut())
    else {
        return;
    };
    fields.retain(|key, _| {
        let attribute = shape.field(key).and_then(|own| own.attribute);
        owned.field(key).is_some() || attribute.is_none_or(|own| own.presence != Presence::Optional)
    });
}

/// Takes out what controllers and tools have put there, and no configuration should have.
pub(crate) fn drop_bookkeeping(object: &mut Json, settings: &Settings) {
    let of_status = Claim::of_managers(object, |entry| entry["subresource"] == "status");
    let maps = [
        ("annotations", &settings.ignored_annotations),
        ("labels", &settings.ignored_labels),
    ];
    for (map, ignored) in maps {
        let controllers = (of_status.as_ref()).and_then(|own| own.field("metadata")?.field(map));
        drop_keys(object, &format!("metadata.{map}"), |key| {
            controllers.is_some_and(|own| own.field(key).is_some())
                || ignored.iter().any(|pattern| pattern.is_match(key))
        });
    }
    drop_last_applied(object);
    drop_keys(object, "spec.template.metadata.annotations", |key| {
        key == RESTARTED
    });
    object.remove("metadata.finalizers");
    object.remove("metadata.ownerReferences");
}

/// A map that this empties goes too.
fn drop_keys(object: &mut Json, path: &str, is_dropped: impl Fn(&str) -> bool) {
    if let Some(Json::Object(entries)) = object.at_mut(path) {
        entries.retain(|key, _| !is_dropped(key));
        if entries.is_empty() {
            object.remove(path);
        }
    }
}
