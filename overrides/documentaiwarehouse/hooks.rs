//! Document AI Warehouse's hooks.

use tfsmith_rest::hook::prelude::*;

/// `name` is the whole path. An imported schema's identity holds its end, as in the official provider.
#[hook(fields("project_number", "location", "name"))]
pub fn import_schema(cx: &mut Context) -> Result<()> {
    let form = "projects/{{project_number}}/locations/{{location}}/documentSchemas/{{name}}";
    cx.match_import(&[form])?;
    let name = cx.text("name").to_owned();
    if !name.contains('/') {
        cx.set("name", cx.fill(form)?)?;
        cx.data_mut().set_identity("name", name)?;
    }
    cx.refresh_id()
}
