/* Copied by tfsmith. Edit overrides/spanner/hooks/names.rs instead. */ //! Names, which the API gives as whole paths.

use tfsmith_rest::hook::prelude::*;

/// Puts each part of the reply's name in the field of its own.
#[hook(json("name"))]
pub fn split_name(_cx: &mut Context, body: &mut Json, form: &str) -> Result<()> {
    let name = body.text("name").to_owned();
    for (field, part) in tfsmith_rest::match_form(form, &name).into_iter().flatten() {
        body.set(field, part);
    }
    Ok(())
}

/// Makes up a name where the user gave none.
#[hook(fields("name"))]
pub fn name_if_unnamed(cx: &mut Context, _body: &mut Json) -> Result<()> {
    const LONGEST: usize = 30;
    if cx.text("name").is_empty() {
        cx.set(
            "name",
            &tfsmith_google::hooks::unique_name("tfgen-spanid-")[..LONGEST],
        )?;
    }
    Ok(())
}

/// A schedule's parents are in its name, and nowhere else in the body.
#[hook(fields("name", "instance", "database"))]
pub fn encode_schedule(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("name", cx.fill("projects/{{project}}/instances/{{instance}}/databases/{{database}}/backupSchedules/{{name}}")?);
    tfsmith_rest::hooks::remove_json(cx, body, &["instance", "database"])
}

/// State holds a shorter id than the definition's.
#[hook(fields("name", "instance", "database"))]
pub fn shorten_schedule_id(cx: &mut Context, _body: &mut Json) -> Result<()> {
    cx.set_id(cx.fill("{{instance}}/{{database}}/{{name}}")?);
    Ok(())
}
