/* Copied by tfsmith. Edit overrides/compute/hooks/vm_instance.rs instead. */ //! Planning, creating and reading an instance.

use tfsmith_rest::hook::prelude::*;

use super::common::is_unset;
use super::links::{action, named_in, own_request, path_of};
use super::operation::perform;
use super::vm_disks::{join_disks, split_disks};
use super::vm_settings::{STARTUP_SCRIPT, complete_settings};

/// How many reads may miss a new instance.
const MOST_MISSES: u32 = 20;

/// The instance as the API has it, not decoded.
pub(super) fn current_instance(cx: &Context) -> Result<Json> {
    cx.send(&own_request(cx, Method::Get)?)
}

/// Joins the disks, and gives paths to what is in the instance's zone.
#[hook]
pub fn encode_instance(cx: &mut Context, body: &mut Json) -> Result<()> {
    join_disks(cx, body)?;
    for accelerator in body.items_mut("guestAccelerators") {
        let name = accelerator.text("acceleratorType");
        let path = path_of(cx, name, "acceleratorTypes", "zonal")?;
        accelerator.set("acceleratorType", path);
    }
    for (field, usual) in [
        ("scheduling", json!({"automaticRestart": true})),
        ("params", json!({})),
    ] {
        if body[field].is_null() {
            body.set(field, usual);
        }
    }
    if lacks_account(cx.get("")) {
        body.remove("serviceAccounts");
    }
    body.remove("labelFingerprint");
    complete_settings(cx, body)
}

/// Splits the disks, and refreshes what is read only where the user has set it.
#[hook(fields("metadata_startup_script", "desired_status"))]
pub fn decode_instance(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !cx.text("metadata_startup_script").is_empty() {
        let mut entries = body.items("metadata.items").iter();
        let script = entries.find(|entry| entry["key"] == STARTUP_SCRIPT);
        let script = script.map_or("", |entry| entry.text("value"));
        cx.set("metadata_startup_script", script)?;
    }
    if !cx.text("desired_status").is_empty() {
        cx.set("desired_status", body.text("status"))?;
    }
    split_disks(cx, body)
}

/// The API has an object with the flag in it.
#[hook]
pub fn send_display(_site: &Site, value: &Value) -> Result<Json> {
    Ok((value.as_bool().then(|| json!({"enableDisplay": true}))).into())
}

/// The reverse of [`send_display`].
#[hook]
pub fn read_display(_site: &Site, json: &Json) -> Result<Value> {
    Ok((json["enableDisplay"] == true).into())
}

/// A new instance always starts, and only then can it be stopped or suspended.
#[hook(fields("desired_status"))]
pub fn reach_desired_status(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    await_status(cx, "RUNNING")?;
    let desired = cx.text("desired_status");
    let method = match desired {
        "TERMINATED" => "stop",
        "SUSPENDED" => "suspend",
        _ => return Ok(()),
    };
    perform(cx, &action(cx, method)?)?;
    await_status(cx, desired)
}

fn await_status(cx: &Context, wanted: &str) -> Result<()> {
    let mut misses = 0;
    cx.poll(|| {
        let instance = match current_instance(cx) {
            Err(error) if ApiError::is(&error, 404) && misses < MOST_MISSES => {
                misses += 1;
                return Ok(Progress::pending("no read finds the instance"));
            }
            outcome => outcome?,
        };
        Ok(match instance.text("status") {
            "" => bail!("the API gives no status for the instance"),
            status if status == wanted => Progress::Done,
            status => Progress::pending(format!("the instance is {status}, not {wanted}")),
        })
    })
}

/// A data source takes a link in place of the project, the zone and the name.
#[hook(fields("name", "self_link", "zone"))]
pub fn locate_instance(cx: &mut Context) -> Result<()> {
    let link = cx.text("self_link").to_owned();
    if link.is_empty() {
        ensure!(!cx.text("name").is_empty(), "set name or self_link");
        return Ok(());
    }
    for (name, collection) in [
        ("project", "projects"),
        ("zone", "zones"),
        ("name", "instances"),
    ] {
        let part = named_in(&link, collection);
        cx.set(
            name,
            part.with_context(|| format!("{link:?} is not the link of an instance"))?,
        )?;
    }
    Ok(())
}

/// A count of 0 lets a module turn its GPUs off, and the API answers it with no block.
#[hook(fields("guest_accelerator.count"))]
pub fn plan_no_accelerators(_client: &Client, plan: &mut Plan) -> Result<()> {
    const NAME: &str = "guest_accelerator";
    let planned = plan.get(NAME).items();
    let may_vanish = plan.prior(NAME).is_empty() || planned.len() == 1;
    // A count that is not known yet must not cost an instance.
    let is_none = |count: &Value| is_unset(count) || (count.is_unknown() && !plan.is_create());
    if may_vanish && planned.first().is_some_and(|own| is_none(own.at("count"))) {
        plan.set(NAME, Value::List(plan.prior(NAME).items().to_vec()))?;
    }
    Ok(())
}

/// A new script must run, so it replaces the instance. One that only moves into or out of
/// `metadata` is not new.
#[hook(fields("metadata", "metadata_startup_script"))]
pub fn replace_for_startup_script(_client: &Client, plan: &mut Plan) -> Result<()> {
    const NAME: &str = "metadata_startup_script";
    if plan.has_known_change(NAME) && !only_moves_script(plan.prior(""), plan.get("")) {
        plan.force_replace(NAME);
    }
    Ok(())
}

fn only_moves_script(old: &Value, new: &Value) -> bool {
    let moves = |from: &Value, to: &Value| {
        from.at("metadata_startup_script").as_str().is_empty()
            && from.at("metadata").field(STARTUP_SCRIPT) == to.at("metadata_startup_script")
    };
    moves(old, new) || moves(new, old)
}

/// The API answers `Automatic`, in any case, with nothing.
#[hook]
pub fn same_automatic_platform(change: &Change) -> bool {
    let (old, new) = (change.old.as_str(), change.new.as_str());
    (old.is_empty() || new.is_empty()) && format!("{old}{new}").eq_ignore_ascii_case("automatic")
}

/// Whether an instance has no account, or a block with no address and no scopes, which means the same.
fn lacks_account(instance: &Value) -> bool {
    let mut accounts = instance.at("service_account").items().iter();
    accounts.all(|own| is_unset(own.at("email")) && is_unset(own.at("scopes")))
}

/// Sees no change between the two ways to have no account.
#[hook]
pub fn same_lack_of_account(change: &Change) -> bool {
    change.kind == ChangeKind::Length
        && change.path == "service_account"
        && !change.prior.is_null()
        && lacks_account(change.prior)
        && lacks_account(change.proposed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_script_moves_in_place() {
        let apart = |script| Value::from(json!({"metadata_startup_script": script}));
        let inside = |script| Value::from(json!({"metadata": {"startup-script": script}}));
        assert!(only_moves_script(&inside("a"), &apart("a")));
        assert!(only_moves_script(&apart("a"), &inside("a")));
        assert!(!only_moves_script(&inside("a"), &apart("b")));
        assert!(!only_moves_script(&apart("a"), &apart("b")));
        assert!(!only_moves_script(&apart("a"), &apart("")));
    }
}
