//! The hooks of Dialogflow CX.

use tfsmith_google::hooks::use_host_of;
use tfsmith_rest::Service;
use tfsmith_rest::hook::prelude::*;

/// What every agent is born with and cannot lose: the collection, the attribute that asks for it, and its id.
const BUILT_IN: [(&str, &str, &str); 3] = [
    (
        "intents",
        "is_default_negative_intent",
        "00000000-0000-0000-0000-000000000001",
    ),
    (
        "intents",
        "is_default_welcome_intent",
        "00000000-0000-0000-0000-000000000000",
    ),
    (
        "flows",
        "is_default_start_flow",
        "00000000-0000-0000-0000-000000000000",
    ),
];

static DISCOVERY_ENGINE: Service = Service {
    name: "discovery_engine",
    base_url: "https://{{location}}-discoveryengine.googleapis.com/v1/",
    ..Service::DEFAULT
};

/// Only the parent's path tells the location, and so the host.
#[hook(fields("parent"))]
pub fn use_host_of_parent(cx: &mut Context, request: &mut Request) -> Result<()> {
    let parent = cx.text("parent");
    ensure!(
        has_location(parent),
        "parent is {parent:?}, and must start as projects/PROJECT/locations/LOCATION/agents/AGENT"
    );
    use_host_of(cx, request, "parent", "")
}

fn has_location(parent: &str) -> bool {
    let parts = parent.split_once("locations/");
    parts.is_some_and(|(_, rest)| rest.contains('/'))
}

fn built_in_id(cx: &Context) -> Option<&'static str> {
    let asked = BUILT_IN.iter().find(|(_, flag, _)| cx.get(flag).as_bool());
    asked.map(|(_, _, id)| *id)
}

/// Updates a built-in object in place of a create.
#[hook]
pub fn adopt_built_in(cx: &mut Context, request: &mut Request) -> Result<()> {
    let Some(id) = built_in_id(cx) else {
        return Ok(());
    };
    request.skip();
    cx.set("name", id)?;
    cx.refresh_id()?;
    cx.standard_update()
}

/// A built-in object only leaves the state.
#[hook]
pub fn spare_built_in(cx: &mut Context, request: &mut Request) -> Result<()> {
    if built_in_id(cx).is_some() {
        request.skip();
    }
    Ok(())
}

/// Imports an object whose parent is a path, and tells a built-in one by its id.
#[hook(fields("parent", "name"))]
pub fn import_child(cx: &mut Context, collection: &str) -> Result<()> {
    let full = ["{{%parent}}/", collection, "/{{name}}"].concat();
    cx.match_import(&[&full, "{{%parent}}/{{name}}"])?;
    for (kind, flag, id) in BUILT_IN {
        if kind == collection && cx.text("name") == id {
            cx.set(flag, true)?;
        }
    }
    cx.refresh_id()
}

/// Parameters are JSON, in which none at all is `{}`.
#[hook]
pub fn same_parameters(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|value| match value.as_str() {
        "" => Some(json!({})),
        text => serde_json::from_str(text).ok(),
    });
    old.is_some() && old == new
}

/// The API does not return the access token as it was given.
#[hook]
pub fn read_github_settings(site: &Site, json: &Json) -> Result<Value> {
    let mut settings = json.clone();
    if !settings.is_empty() {
        settings.set("accessToken", site.current().at("0.access_token").as_str());
    }
    site.flatten(&settings)
}

/// An agent may have made a chat engine, which outlives it and keeps its data stores in use.
#[hook(fields("delete_chat_engine_on_destroy", "gen_app_builder_settings.engine"))]
pub fn delete_chat_engine(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let engine = cx.text("gen_app_builder_settings.0.engine");
    if engine.is_empty() || !cx.get("delete_chat_engine_on_destroy").as_bool() {
        return Ok(());
    }
    let engine = engine.to_owned();
    let engines = Context::new(cx.client(), &DISCOVERY_ENGINE, cx.data_mut());
    // The agent is gone by now, so an engine that cannot be seen must not fail the destroy.
    if engines.call(Method::Get, &engine, Json::Null).is_ok() {
        engines.call(Method::Delete, &engine, Json::Null)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parent_lies_inside_a_location() {
        assert!(has_location("projects/p/locations/global/agents/1"));
        assert!(!has_location("projects/p/locations/global"));
        assert!(!has_location("global"));
    }
}
