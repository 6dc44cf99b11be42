/* Copied by tfsmith. Edit overrides/kms/hooks/keys.rs instead. */ //! Keys, their versions, and Autokey.

use tfsmith_google::hooks::{PAGING, bill_project_in_url, time_after};
use tfsmith_plugin::parse_duration;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::matches_regex;

use std::time::Duration;

const KEY: &str = "{{key_ring}}/cryptoKeys/{{name}}";
const SHORTEST_ROTATION: Duration = Duration::from_secs(24 * 60 * 60);

fn folder_number(folder: &str) -> &str {
    folder.strip_prefix("folders/").unwrap_or(folder)
}

/// A folder may be written with or without its collection.
#[hook]
pub fn same_folder(change: &Change) -> bool {
    folder_number(change.old.as_str()) == folder_number(change.new.as_str())
}

/// The URL has the collection already.
#[hook]
pub fn address_folder(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.url = request.url.replacen("folders/folders/", "folders/", 1);
    Ok(())
}

/// So has the id.
#[hook(fields("folder"))]
pub fn store_folder_number(cx: &mut Context, _request: &mut Request) -> Result<()> {
    cx.set("folder", folder_number(cx.text("folder")).to_owned())
}

/// The full name of a ring that is written as `project/location/ring`.
fn ring_name(short: &str) -> Option<String> {
    match short.split('/').collect::<Vec<_>>()[..] {
        [project, location, ring] => Some(format!(
            "projects/{project}/locations/{location}/keyRings/{ring}"
        )),
        _ => None,
    }
}

/// Older state holds a ring's short form.
#[hook]
pub fn same_key_ring(change: &Change) -> bool {
    ring_name(change.old.as_str()).is_some_and(|name| name == change.new.as_str())
}

/// Gives `key_ring` its full name. Where it lacks the project, the key's id has it.
#[hook]
pub fn qualify_key_ring(state: &mut Json) -> Result<()> {
    let (ring, id) = (state.text("key_ring"), state.text("id"));
    if ring.contains("/keyRings/") {
        return Ok(());
    }
    let id = id.strip_prefix("projects/").unwrap_or(id);
    let name = ring_name(ring)
        .or_else(|| ring_name(&format!("{}/{ring}", id.split_once('/')?.0)))
        .with_context(|| format!("{ring:?} names no key ring"))?;
    state.set("key_ring", name);
    Ok(())
}

/// A period is a day or more, in seconds with at most nine decimals.
#[hook]
pub fn validate_rotation_period(value: &Value) -> Result<()> {
    if value.is_empty() {
        return Ok(());
    }
    matches_regex(value, r"^\d+(\.\d{1,9})?s$")?;
    ensure!(
        parse_duration(value.as_str())? >= SHORTEST_ROTATION,
        "a rotation period must be 86400s or more"
    );
    Ok(())
}

/// The API takes a new period only with the time of the first rotation.
#[hook(fields("rotation_period"))]
pub fn schedule_rotation(cx: &mut Context, body: &mut Json) -> Result<()> {
    let period = cx.text("rotation_period");
    if !period.is_empty() && cx.has_change("rotation_period") {
        body.set("nextRotationTime", time_after(parse_duration(period)?)?);
    }
    Ok(())
}

/// The URL must spell the switch out even where it is unset.
#[hook(fields("skip_initial_version_creation"))]
pub fn default_initial_version(cx: &mut Context, _body: &mut Json) -> Result<()> {
    const SKIP: &str = "skip_initial_version_creation";
    cx.set(SKIP, cx.get(SKIP).as_bool())
}

fn send_billed(cx: &mut Context, mut request: Request) -> Result<Json> {
    bill_project_in_url(cx, &mut request)?;
    cx.send(&request)
}

fn destroy_version(cx: &mut Context, name: &str) -> Result<()> {
    let request = Request::new(Method::Post, format!("{}{name}:destroy", cx.url("")?));
    send_billed(cx, request.with_body(json!({}))).map(drop)
}

/// A version cannot be deleted, but its material can be destroyed.
/// The API refuses that for one that has none left, as after its key was retired.
#[hook(fields("name"))]
pub fn destroy_own_version(cx: &mut Context) -> Result<()> {
    let name = cx.text("name").to_owned();
    match destroy_version(cx, &name) {
        Err(error) if ApiError::is_absence(&error) => Ok(()),
        Err(error) if ApiError::is(&error, 400) => match cx.fetch()? {
            Some(version) if has_material(&version) => Err(error),
            _ => Ok(()),
        },
        outcome => outcome,
    }
}

fn has_material(version: &Json) -> bool {
    !matches!(
        version.text("state"),
        "DESTROYED" | "DESTROY_SCHEDULED" | "GENERATION_FAILED" | "IMPORT_FAILED"
    )
}

/// A key cannot be deleted, so its versions are destroyed and it stops making new ones.
#[hook(fields("key_ring", "name", "rotation_period"))]
pub fn retire_key(cx: &mut Context) -> Result<()> {
    let mut list = cx.request(Method::Get, &format!("{KEY}/cryptoKeyVersions"))?;
    bill_project_in_url(cx, &mut list)?;
    let versions: Result<Vec<_>> = cx.items(list, PAGING, "cryptoKeyVersions").collect();
    for version in versions? {
        if has_material(&version) {
            destroy_version(cx, version.text("name"))?;
        }
    }
    if !cx.get("rotation_period").is_empty() {
        let mut request = cx.request(Method::Patch, KEY)?.with_body(json!({}));
        request.add_mask("rotationPeriod");
        request.add_mask("nextRotationTime");
        send_billed(cx, request)?;
    }
    Ok(())
}

/// Of an external key's options, only the one that suits its protection level can change.
#[hook(fields("protection_level"), json("externalProtectionLevelOptions"))]
pub fn mask_external_key(cx: &mut Context, request: &mut Request) -> Result<()> {
    const OPTIONS: &str = "externalProtectionLevelOptions";
    if request.remove_mask(OPTIONS) {
        match cx.text("protection_level") {
            "EXTERNAL" => request.add_mask(&format!("{OPTIONS}.externalKeyUri")),
            "EXTERNAL_VPC" => request.add_mask(&format!("{OPTIONS}.ekmConnectionKeyPath")),
            _ => {}
        }
    }
    Ok(())
}

/// The ciphertext is stored nowhere but in state.
#[hook(fields("ciphertext"))]
pub fn keep_ciphertext(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let ciphertext = reply.text("ciphertext");
    ensure!(!ciphertext.is_empty(), "the API's reply has no ciphertext");
    cx.set("ciphertext", ciphertext)?;
    cx.refresh_id()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_old_form_of_a_ring_becomes_its_full_name() {
        let full = "projects/p/locations/eu/keyRings/r";
        for ring in [full, "p/eu/r", "eu/r"] {
            let mut state = json!({"id": "p/eu/r/k", "key_ring": ring});
            qualify_key_ring(&mut state).unwrap();
            assert_eq!(state["key_ring"], full);
        }
    }
}
