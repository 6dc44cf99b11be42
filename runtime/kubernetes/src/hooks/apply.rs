//! Server-side apply. The compiler gives these hooks to each kind with exact typing.

use tfsmith_rest::JsonShape;
use tfsmith_rest::hook::prelude::*;

use super::{record_identity, send_kind};
use crate::applied::claim::{Claim, NOTE};
use crate::applied::{MANAGED_FIELDS, MANAGER, NO_VERSION, found, other_fields};
use crate::platform::{Kubernetes, NAME, UID};

const ANNOTATIONS: &str = "metadata.annotations";
/// As the server makes them: with no vowels, so that they spell no word.
const SUFFIX_LETTERS: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";
const SUFFIX_LENGTH: usize = 5;
const LONGEST_PREFIX: usize = 58;

/// Names an object that has only `generate_name`, as an apply needs a name.
#[hook(fields("metadata.name"))]
pub fn choose_name(cx: &mut Context, body: &mut Json) -> Result<()> {
    if cx.text(NAME).is_empty() {
        let prefix = body.text("metadata.generateName");
        ensure!(!prefix.is_empty(), "the object has no name");
        let letters = std::iter::repeat_with(|| fastrand::choice(SUFFIX_LETTERS));
        let suffix = letters
            .flatten()
            .take(SUFFIX_LENGTH)
            .map(|own| char::from(*own));
        let name = String::from_iter(prefix.chars().take(LONGEST_PREFIX).chain(suffix));
        cx.set(NAME, name)?;
    }
    Ok(())
}

/// Makes a write an apply under our field manager. A create cannot change an object, and an update cannot make one.
#[hook(fields("metadata.name", "force_conflicts"))]
pub fn send_as_apply(
    cx: &mut Context,
    request: &mut Request,
    api_version: &str,
    kind: &str,
) -> Result<()> {
    other_fields::spread(&mut request.body, JsonShape::of(cx.resource()?))?;
    send_kind(cx, request, api_version, kind)?;
    request.body.set("metadata.name", cx.text(NAME));
    // With no field of ours, the server would keep no record of writers, and give all to a made-up one.
    if !sets_any_field(&request.body) {
        request.body.set(ANNOTATIONS, json!({}));
    }
    request.set_query("fieldManager", MANAGER);
    request.set_query("fieldValidation", "Strict");
    if cx.is_new() {
        request.body.set("metadata.resourceVersion", NO_VERSION);
        return Ok(());
    }
    if !cx.prior(UID).is_empty() {
        request.body.set("metadata.uid", cx.prior(UID).as_str());
    }
    if cx.get("force_conflicts").as_bool() {
        request.set_query("force", true);
    }
    Ok(())
}

fn sets_any_field(body: &Json) -> bool {
    fn has_field(json: &Json) -> bool {
        match json {
            Json::Object(fields) => fields.is_empty() || fields.values().any(has_field),
            Json::Array(items) => !items.is_empty(),
            _ => true,
        }
    }
    let beside = |object: &Json, names: &[&str]| {
        let mut fields = object.as_object().into_iter().flatten();
        fields.any(|(key, own)| !names.contains(&key.as_str()) && has_field(own))
    };
    beside(body, &["apiVersion", "kind", "metadata"])
        || beside(&body["metadata"], &["name", "namespace"])
}

/// Remembers what a write has made ours, and puts the object in state, where it stays if a wait fails.
#[hook(fields("metadata.name"))]
pub fn record_claim(
    cx: &mut Context,
    object: &mut Json,
    api_version: &str,
    kind: &str,
) -> Result<()> {
    record_identity(cx, object, api_version, kind)?;
    if cx.sent().is_null() {
        return Ok(());
    }
    let listed = Claim::listed_in(object);
    let claim = Claim::of_body(cx.sent(), JsonShape::of(cx.resource()?), listed.as_ref());
    cx.data_mut().set_note(NOTE, claim.to_note());
    cx.data_mut().confirm_plan();
    if let Some(warning) = cx.reply_header("warning") {
        let text = warning.split_once('"').map_or(warning, |(_, text)| text);
        let text = text.trim_end_matches('"').replace("\\\"", "\"");
        cx.warn(format!("The cluster warns: {text}"));
    }
    let mut ours = object.clone();
    read_our_part(cx, &mut ours)?;
    (cx.decode(ours)?).map_or(Ok(()), |ours| cx.flatten_body(&ours))
}

/// Cuts an object down to our fields and those that the server fills in. A data source gets all of it.
#[hook]
pub fn read_our_part(cx: &mut Context, object: &mut Json) -> Result<()> {
    let shape = JsonShape::of(cx.resource()?);
    if !object.at("metadata.deletionTimestamp").is_null() {
        cx.warn(format!(
            "{:?} is being deleted, and only waits for its finalizers.",
            cx.text(NAME)
        ));
    }
    if cx.is_data_source() {
        found::drop_last_applied(object);
    } else if let Some(claim) = current_claim(cx, object) {
        *object = claim.part_of(object, Some(shape));
        cx.data_mut().set_note(NOTE, claim.to_note());
        if object.at(ANNOTATIONS).is_empty() && cx.get("metadata.0.annotations").is_null() {
            object.remove(ANNOTATIONS);
        }
    } else {
        // After a lost reply, a create looks for what it may have made.
        ensure!(
            !cx.is_new() || object.items(MANAGED_FIELDS).is_empty(),
            "{:?} already exists, and a create would take it over: import it instead",
            cx.text(NAME)
        );
        found::drop_unowned(object, shape);
        found::drop_bookkeeping(object, &cx.platform::<Kubernetes>()?.settings);
    }
    object.remove("apiVersion");
    object.remove("kind");
    other_fields::gather(object, shape);
    Ok(())
}

/// A field that someone took from us is still in our note. One that a write of ours added, whose reply
/// was lost, is only in the server's list.
fn current_claim(cx: &Context, object: &Json) -> Option<Claim> {
    let listed = Claim::listed_in(object);
    let Some(mut noted) = Claim::in_note(cx.data().note(NOTE)) else {
        return listed;
    };
    if let Some(all) = Claim::of_managers(object, |_| true) {
        noted.note_taken(listed.as_ref(), &all);
    }
    listed.into_iter().for_each(|own| noted.extend(own));
    Some(noted)
}

/// Spares another object that has taken the name, and has the cluster collect what this one owns.
#[hook]
pub fn delete_ours(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body =
        json!({ "apiVersion": "v1", "kind": "DeleteOptions", "propagationPolicy": "Background" });
    if !cx.get(UID).is_empty() {
        request.body.set("preconditions.uid", cx.text(UID));
    }
    Ok(())
}
