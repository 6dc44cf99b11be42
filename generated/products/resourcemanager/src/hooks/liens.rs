/* Copied by tfsmith. Edit overrides/resourcemanager/hooks/liens.rs instead. */ //! Liens.

use tfsmith_rest::hook::prelude::*;

/// The API names a project by its number, and the user may by its id.
/// One who manages liens need not be allowed to look projects up, and then gets the API's spelling.
#[hook(fields("parent"))]
pub fn keep_spelling_of_parent(cx: &mut Context, body: &mut Json) -> Result<()> {
    let [written, answered] =
        [cx.text("parent"), body.text("parent")].map(|name| name.trim_start_matches("projects/"));
    let number = |project| tfsmith_google::hooks::project_number(cx, project).ok();
    let is_same = || number(written).is_some_and(|own| Some(own) == number(answered));
    let are_projects = !written.contains('/') && !answered.contains('/');
    if are_projects && (written == answered || is_same()) {
        body.set("parent", cx.text("parent"));
    }
    Ok(())
}

/// An import id has the project alone, and an identity has its path.
#[hook(fields("parent"))]
pub fn qualify_parent(cx: &mut Context) -> Result<()> {
    if !cx.text("parent").contains('/') {
        cx.set("parent", format!("projects/{}", cx.text("parent")))?;
    }
    Ok(())
}
