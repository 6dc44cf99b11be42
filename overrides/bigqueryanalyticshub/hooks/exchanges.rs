//! Subscriptions to a whole exchange, and its query templates.

use tfsmith_rest::hook::prelude::*;

const SUBSCRIPTION: &str =
    "projects/{{project}}/locations/{{location}}/subscriptions/{{subscription_id}}";
const TEMPLATE: &str = "projects/{{project}}/locations/{{location}}/dataExchanges/{{data_exchange_id}}/queryTemplates/{{query_template_id}}";

/// A subscription gets the exchange's new listings only when it is refreshed, which a read does as
/// its policy says. A change of that policy alone refreshes nothing.
#[hook(fields("refresh_policy", "state"))]
pub fn refresh_subscription(cx: &mut Context, _subscription: &mut Json) -> Result<()> {
    let is_due = match cx.text("refresh_policy") {
        "ON_READ" => true,
        "ON_STALE" => cx.text("state") == "STATE_STALE",
        _ => false,
    };
    if is_due && (cx.is_new() || !cx.has_change("refresh_policy")) {
        cx.call(Method::Post, &format!("{SUBSCRIPTION}:refresh"), json!({}))?;
    }
    Ok(())
}

/// A template that was submitted cannot become a draft again.
#[hook(fields("submit"))]
pub fn refuse_withdrawal(_client: &Client, plan: &mut Plan) -> Result<()> {
    ensure!(
        !plan.prior("submit").as_bool()
            || plan.get("submit").is_unknown()
            || plan.get("submit").as_bool(),
        "submit cannot go back to false, as the API cannot withdraw a query template"
    );
    Ok(())
}

/// A write leaves a draft, which a method of its own submits for approval.
#[hook(fields("submit"))]
pub fn submit_template(cx: &mut Context, _template: &mut Json) -> Result<()> {
    if cx.get("submit").as_bool() {
        cx.call(Method::Post, &format!("{TEMPLATE}:submit"), json!({}))?;
    }
    Ok(())
}

/// Only a draft can be deleted. The policy `DELETE_IF_DRAFTED` leaves any other template behind.
#[hook(fields("deletion_policy"))]
pub fn delete_template(cx: &mut Context) -> Result<()> {
    let is_no_draft =
        |error: &ApiError| error.status == 400 && error.mentions("must be in DRAFTED state");
    match cx.standard_delete() {
        Err(error)
            if cx.text("deletion_policy") == "DELETE_IF_DRAFTED"
                && ApiError::of(&error).is_some_and(is_no_draft) =>
        {
            cx.warn(format!(
                "{:?} is no longer a draft, so it is only removed from state.",
                cx.id()
            ));
            Ok(())
        }
        outcome => outcome,
    }
}
