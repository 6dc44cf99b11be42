//! Ids and identities.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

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

/// A datastore's name is only the end of its link.
#[hook(json("name", "self"))]
pub fn decode_datastore(_cx: &mut Context, datastore: &mut Json) -> Result<()> {
    let name = last_segment(datastore.text("self")).to_owned();
    if !name.is_empty() {
        datastore.set("name", name);
    }
    Ok(())
}
