//! A project's settings, and the locks on its prompt templates.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::read_empty_as_block;

/// A filter that is off may be a block or none, and stays as the user wrote it.
#[hook(fields("traffic_filter.template_only"))]
pub fn read_traffic_filter(site: &Site, json: &Json) -> Result<Value> {
    if json["templateOnly"] == true || site.current().at("0.template_only").as_bool() {
        read_empty_as_block(site, json)
    } else {
        Ok(site.current().clone())
    }
}

/// A lock is no object of its own: a read gives its template.
#[hook(json("locked"))]
pub fn gone_unless_locked(_cx: &mut Context, template: &mut Json) -> Result<()> {
    if template["locked"] != true {
        *template = Json::Null;
    }
    Ok(())
}
