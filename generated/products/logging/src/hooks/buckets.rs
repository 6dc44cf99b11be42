/* Copied by tfsmith. Edit overrides/logging/hooks/buckets.rs instead. */ //! A project's buckets, whose analytics and lock each change in a request of their own.

use tfsmith_google::hooks::{bill_project_in_url, wait_for_operation};
use tfsmith_rest::hook::prelude::*;

use super::common::{acquire_or_create, send_even_if_empty};

const BUCKET: &str = "projects/{{project}}/locations/{{location}}/buckets/{{bucket_id}}";

/// Analytics cannot be turned off.
#[hook(sees_unknown)]
pub fn stays_on(change: &Change) -> bool {
    change.old.as_bool()
}

/// Takes over a bucket that has the name.
#[hook]
pub fn acquire_or_create_bucket(cx: &mut Context) -> Result<()> {
    acquire_or_create(cx, update_bucket)
}

/// A create spells out every setting but the analytics, and is the one request that the project pays for.
#[hook(fields("locked"))]
pub fn complete_new_bucket(cx: &mut Context, request: &mut Request) -> Result<()> {
    bill_project_in_url(cx, request)?;
    request.body.set("name", "");
    send_even_if_empty(cx, &mut request.body, &["locked"])
}

/// The lock comes last, as it fixes the retention.
#[hook(fields("enable_analytics", "locked"))]
pub fn update_bucket(cx: &mut Context) -> Result<()> {
    if cx.has_change("enable_analytics") {
        let url = format!("{BUCKET}:updateAsync?updateMask=analyticsEnabled");
        let body = json!({"analyticsEnabled": cx.get("enable_analytics").as_bool()});
        wait_for_operation(cx, &cx.call(Method::Post, &url, body)?, "{{op_id}}")?;
    }
    cx.standard_update()?;
    if cx.has_change("locked") {
        let body = json!({"locked": cx.get("locked").as_bool()});
        cx.call(Method::Patch, &format!("{BUCKET}?updateMask=locked"), body)?;
    }
    Ok(())
}

/// The main update changes neither the analytics nor the lock.
#[hook(fields("enable_analytics"))]
pub fn leave_out_lone_settings(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.remove_mask("analyticsEnabled");
    request.remove_mask("locked");
    request.body.remove("locked");
    if !cx.has_change("enable_analytics") {
        request.body.remove("analyticsEnabled");
    }
    Ok(())
}

/// For a resource that declares its own `deletion_policy`. The provider's holds where it has none.
#[hook(fields("deletion_policy"))]
pub fn obey_deletion_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    match cx.placeholder("deletion_policy")?.as_str() {
        "PREVENT" => bail!(
            "cannot destroy {} while its deletion_policy is \"PREVENT\": set it to \"DELETE\" and apply first",
            cx.id()
        ),
        "ABANDON" => request.skip(),
        _ => {}
    }
    Ok(())
}
