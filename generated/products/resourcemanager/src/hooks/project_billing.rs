/* Copied by tfsmith. Edit overrides/resourcemanager/hooks/project_billing.rs instead. */ //! The link between a project and its billing account, which Cloud Billing keeps.

use std::time::{Duration, Instant};

use tfsmith_google::hooks::endpoint_of;
use tfsmith_rest::Service;
use tfsmith_rest::hook::prelude::*;

static CLOUD_BILLING: Service = Service {
    name: "cloud_billing",
    base_url: "https://cloudbilling.googleapis.com/v1/",
    ..Service::DEFAULT
};

const LINK: &str = "projects/{{project_id}}/billingInfo";
const PERMISSION: &str = "billing.resourceAssociations.create";

/// How long reads may show the link as it was.
const LAG: Duration = Duration::from_secs(10);

fn call(cx: &Context, method: Method, path: &str, body: Json) -> Result<Json> {
    cx.call(method, &(endpoint_of(cx, &CLOUD_BILLING)? + path), body)
}

pub(super) fn ensure_may_link(cx: &Context) -> Result<()> {
    let path = "billingAccounts/{{billing_account}}:testIamPermissions";
    let granted = call(cx, Method::Post, path, json!({"permissions": [PERMISSION]}))?;
    ensure!(
        granted
            .items("permissions")
            .iter()
            .any(|own| own == PERMISSION),
        "the permission {PERMISSION} is missing on the billing account {}",
        cx.text("billing_account")
    );
    Ok(())
}

/// Links the configured account, or none.
pub(super) fn link(cx: &Context) -> Result<()> {
    let body = match cx.text("billing_account") {
        "" => json!({}),
        id => json!({"billingAccountName": format!("billingAccounts/{id}")}),
    };
    call(cx, Method::Put, LINK, body).context("cannot set the billing account")?;
    Ok(())
}

/// Waits until a read shows that link.
pub(super) fn await_link(cx: &Context) -> Result<()> {
    let (wanted, start) = (cx.text("billing_account"), Instant::now());
    cx.poll(|| match account(cx)? {
        linked if linked == wanted => Ok(Progress::Done),
        linked if start.elapsed() < LAG => Ok(Progress::pending(format!(
            "the billing account is {linked:?}"
        ))),
        linked => bail!("the billing account was set to {wanted:?}, and is still {linked:?}"),
    })
}

fn account(cx: &Context) -> Result<String> {
    let link =
        call(cx, Method::Get, LINK, Json::Null).context("cannot read the billing account")?;
    Ok(link
        .text("billingAccountName")
        .trim_start_matches("billingAccounts/")
        .to_owned())
}

/// The linked account. One who has not enabled Cloud Billing sees none, and can still manage the project.
pub(super) fn visible_account(cx: &Context) -> Result<Option<String>> {
    match account(cx) {
        Err(error) if ApiError::of(&error).is_some_and(is_api_disabled) => Ok(None),
        outcome => Ok(Some(outcome?).filter(|id| !id.is_empty())),
    }
}

pub(super) fn is_api_disabled(error: &ApiError) -> bool {
    error.status == 403
        && (error.mentions("accessNotConfigured") || error.mentions("SERVICE_DISABLED"))
}
