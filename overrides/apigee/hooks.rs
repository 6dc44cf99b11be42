//! Imports, instances, NAT addresses and developers' apps.

use tfsmith_rest::hook::prelude::*;

const NAT_ADDRESS: &str = "{{instance_id}}/natAddresses/{{name}}";

/// The API may answer with projects' ids where it was given their numbers, so only counts compare.
#[hook(fields("consumer_accept_list"))]
pub fn same_number_of_consumers(change: &Change) -> bool {
    let count = |instance: &Value| instance.at("consumer_accept_list").items().len();
    change.proposed.at("consumer_accept_list").is_known()
        && count(change.prior) == count(change.proposed)
}

/// What an app was created with comes back inside its first credential.
#[hook(json("keyExpiresIn", "scopes", "apiProducts"))]
pub fn decode_developer_app(_cx: &mut Context, app: &mut Json) -> Result<()> {
    let Some(credential) = app.items("credentials").first().cloned() else {
        return Ok(());
    };
    app.set("keyExpiresIn", credential["expiresAt"].clone());
    app.set("scopes", credential["scopes"].clone());
    if let Some(products) = credential["apiProducts"].as_array() {
        let names = products
            .iter()
            .filter_map(|product| product["apiproduct"].as_str());
        app.set("apiProducts", names.collect::<Json>());
    }
    Ok(())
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

/// A map's id is its own path, although it is read at the path of its entries.
#[hook(fields("env_id", "name"))]
pub fn create_key_value_map(cx: &mut Context) -> Result<()> {
    cx.standard_create()?;
    cx.set_id(cx.fill("{{env_id}}/keyvaluemaps/{{name}}")?);
    Ok(())
}

/// The official provider stores a whole import id as this member of the identity. So does this
/// hook, and it takes such an identity back as that id.
#[hook]
pub fn identify_by_import_id(cx: &mut Context, member: Field) -> Result<()> {
    let given = cx.data().identity().at(member).as_str().to_owned();
    if cx.id().is_empty() && given.contains('/') {
        cx.set_id(given);
    }
    match cx.id().to_owned() {
        id if id.is_empty() => Ok(()),
        id => cx.data_mut().set_identity(member, id),
    }
}

/// Keeps what was imported as this member of the identity, whatever a read makes of the attribute.
#[hook]
pub fn identify_by(cx: &mut Context, member: Field) -> Result<()> {
    let value = cx.get(member).clone();
    cx.data_mut().set_identity(member, value)
}
