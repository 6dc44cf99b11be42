//! Discovery Engine's hooks.

use tfsmith_google::hooks::{last_segment, listing};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::normalize_json;

/// An entity's `params` were a map, and are JSON text now.
#[hook]
pub fn store_params_as_text(state: &mut Json) -> Result<()> {
    for entity in state.items_mut("entities") {
        if let Some(params) = entity.get_mut("params").filter(|params| params.is_object()) {
            *params = params.to_string().into();
        }
    }
    Ok(())
}

/// The server formats a schema's text in its own way.
#[hook]
pub fn read_schema_text(_site: &Site, json: &Json) -> Result<Value> {
    Ok(normalize_json(&from_json(json)))
}

/// Sitemaps can only be fetched all at once.
#[hook(fields("name"))]
pub fn pick_sitemap(cx: &mut Context, body: &mut Json) -> Result<()> {
    let mut sitemaps = body
        .items("sitemapsMetadata")
        .iter()
        .map(|item| item.at("sitemap"));
    let own = sitemaps.find(|sitemap| sitemap.text("name") == cx.text("name"));
    *body = own.cloned().unwrap_or_default();
    Ok(())
}

/// An engine is born with its widget, so a create updates the settings that are given, or resets all.
#[hook(fields("access_settings", "ui_settings", "ui_branding", "homepage_setting"))]
pub fn mask_widget_settings(cx: &mut Context, request: &mut Request) -> Result<()> {
    let settings = [
        ("access_settings", "accessSettings"),
        ("ui_settings", "uiSettings"),
        ("ui_branding", "uiBranding"),
        ("homepage_setting", "homepageSetting"),
    ];
    let resets = settings.iter().all(|(name, _)| cx.get(name).is_empty());
    if resets {
        request.add_mask("displayName");
    }
    for (name, entry) in settings {
        if resets || !cx.get(name).is_empty() {
            request.add_mask(entry);
        }
    }
    Ok(())
}

const STORES: &str =
    "projects/{{project}}/locations/{{location}}/collections/default_collection/dataStores";

/// Reads the data store that has the configured id, or else the only one with the display name.
#[hook(fields("data_store_id", "display_name"))]
pub fn read_store_by_either_name(cx: &mut Context) -> Result<()> {
    if !cx.text("data_store_id").is_empty() {
        return cx.standard_look_up();
    }
    let wanted = cx.text("display_name");
    let mut stores = Result::<Vec<_>>::from_iter(cx.list(&listing(STORES), "dataStores")?)?;
    stores.retain(|store| store.text("displayName") == wanted);
    let [store] = &stores[..] else {
        let count = stores.len();
        bail!("{count} data stores have the display name {wanted:?}, and there must be one");
    };
    let name = store.text("name");
    cx.set("data_store_id", last_segment(name))?;
    cx.set("project", cx.placeholder("project")?)?;
    cx.flatten_body(store)
}
