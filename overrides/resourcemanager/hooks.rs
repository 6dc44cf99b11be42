//! Liens.

use tfsmith_rest::hook::prelude::*;

/// The API names a project by its number, and the user may by its id.
#[hook(fields("parent"))]
pub fn keep_spelling_of_parent(cx: &mut Context, body: &mut Json) -> Result<()> {
    let [written, answered] =
        [cx.text("parent"), body.text("parent")].map(|name| name.trim_start_matches("projects/"));
    let number = |project| tfsmith_google::hooks::project_number(cx, project);
    let are_projects = !written.contains('/') && !answered.contains('/');
    if are_projects && (written == answered || number(written)? == number(answered)?) {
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
