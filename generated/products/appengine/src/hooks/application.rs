/* Copied by tfsmith. Edit overrides/appengine/hooks/application.rs instead. */ //! The application, which a project has once and for ever.

use tfsmith_rest::hook::prelude::*;

/// A replacement would not help, as the old application cannot be deleted.
#[hook(fields("location_id"))]
pub fn refuse_move(_client: &Client, plan: &mut Plan) -> Result<()> {
    let home = plan.prior("location_id").as_str();
    ensure!(
        home.is_empty() || !plan.has_change("location_id"),
        "cannot change location_id: the application stays in {home} for as long as its project exists"
    );
    Ok(())
}

/// A body names the application, and repeats the registry that the API gave it.
#[hook(fields("project", "gcr_domain"))]
pub fn name_application(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("id", cx.placeholder("project")?);
    if !cx.text("gcr_domain").is_empty() {
        body.set("gcrDomain", cx.text("gcr_domain"));
    }
    Ok(())
}
