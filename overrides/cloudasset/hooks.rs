//! Feeds.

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
