/* Copied by tfsmith. Edit overrides/cloudasset/hooks.rs instead. */ //! Feeds.

use tfsmith_google::hooks::PAGING;
use tfsmith_rest::hook::prelude::*;

/// A feed publishes as the service agent of the project that pays for its create, so that
/// project is named whatever `user_project_override` says.
#[hook(fields("billing_project"))]
pub fn bill_feed(cx: &mut Context, request: &mut Request) -> Result<()> {
    let providers = cx.client().default_for("billing_project");
    let project = match (cx.text("billing_project"), providers) {
        ("", Some(project)) => project,
        ("", None) => cx.placeholder("project")?,
        (project, _) => project.to_owned(),
    };
    request.set_header("x-goog-user-project", &project)
}

/// `folder` may have the prefix that the URL has already.
#[hook(fields("folder", "folder_id"))]
pub fn note_folder_id(cx: &mut Context, _body: &mut Json) -> Result<()> {
    cx.set(
        "folder_id",
        cx.text("folder").trim_start_matches("folders/").to_owned(),
    )
}

/// Reads every page of a search.
#[hook(fields("scope", "query", "asset_types", "results"))]
pub fn search_resources(cx: &mut Context) -> Result<()> {
    let mut request = cx.request(Method::Get, "{{scope}}:searchAllResources")?;
    for asset_type in cx.get("asset_types").items() {
        request.add_query("asset_types", asset_type.as_str());
    }
    request.set_query("query", cx.text("query"));
    let results: Result<Vec<_>> = cx.items(request, PAGING, "results").collect();
    cx.flatten_body(&json!({ "results": results? }))?;
    // What is not set reads back as empty.
    for argument in ["query", "asset_types"] {
        cx.set(argument, cx.get(argument).clone())?;
    }
    Ok(())
}
