//! Cloud Build v2's hooks.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

/// A repository lives where its connection does, so a connection's full name settles the place.
#[hook(fields("parent_connection", "project", "location"))]
pub fn adopt_place_of_connection(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let connection = cx.text("parent_connection").to_owned();
    let form = "projects/{{project}}/locations/{{location}}/connections/{{name}}";
    for (name, theirs) in match_form(form, &connection).into_iter().flatten().take(2) {
        let ours = cx.text(name);
        ensure!(
            ours.is_empty() || last_segment(ours) == theirs,
            "{name} is {ours:?}, but parent_connection is in {theirs:?}"
        );
        if ours.is_empty() {
            cx.set(name, theirs)?;
        }
    }
    ensure!(
        !cx.text("location").is_empty(),
        "set location, or give parent_connection as a full name"
    );
    Ok(())
}
