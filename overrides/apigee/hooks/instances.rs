//! Instances and their NAT addresses.

use tfsmith_rest::hook::prelude::*;

const NAT_ADDRESS: &str = "{{instance_id}}/natAddresses/{{name}}";

/// The API may answer with projects' ids where it was given their numbers, so only counts compare.
/// A list that is not wholly known counts as empty.
#[hook(fields("consumer_accept_list"), sees_unknown)]
pub fn same_number_of_consumers(change: &Change) -> bool {
    let [old, new] = [change.prior, change.proposed].map(|own| own.at("consumer_accept_list"));
    if new.is_known() {
        old.items().len() == new.items().len()
    } else {
        old.is_empty()
    }
}

/// The API has no field `activate`, only a state.
#[hook(json("activate", "state"))]
pub fn decode_nat_address(_cx: &mut Context, address: &mut Json) -> Result<()> {
    address.set("activate", address.text("state") == "ACTIVE");
    Ok(())
}

/// An address is always created inactive.
#[hook(fields("activate"))]
pub fn activate_new_nat_address(cx: &mut Context, _address: &mut Json) -> Result<()> {
    if !cx.get("activate").as_bool() {
        return Ok(());
    }
    cx.poll(
        || match cx.call(Method::Get, NAT_ADDRESS, Json::Null)?.text("state") {
            "CREATING" => Ok(Progress::pending("the address is being reserved")),
            "RESERVED" => Ok(Progress::Done),
            state => bail!("a NAT address in the state {state:?} cannot be activated"),
        },
    )?;
    activate(cx)
}

/// Activation is the only change that an address takes.
#[hook(fields("activate", "state"))]
pub fn update_nat_address(cx: &mut Context) -> Result<()> {
    if !cx.has_change("activate") {
        return Ok(());
    }
    ensure!(
        cx.get("activate").as_bool(),
        "an active NAT address cannot be deactivated"
    );
    if cx.text("state") == "RESERVED" {
        activate(cx)?;
    }
    Ok(())
}

fn activate(cx: &Context) -> Result<()> {
    let operation = cx.call(Method::Post, &format!("{NAT_ADDRESS}:activate"), Json::Null)?;
    cx.wait(&operation).map(drop)
}
