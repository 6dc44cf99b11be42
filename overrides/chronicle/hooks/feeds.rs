//! Feeds, and the parsers of what they bring.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::read_as_block;

const INSTANCE: &str = "projects/{{project}}/locations/{{location}}/instances/{{instance}}";
const SOURCE_TYPE: &str = "details.0.feed_source_type";

/// A feed from a bucket reads as a service account of the instance's, which the user must let in.
#[hook(fields("details.feed_source_type", "feed_service_account"))]
pub fn note_feed_account(cx: &mut Context, _request: &mut Request) -> Result<()> {
    if !matches!(
        cx.text(SOURCE_TYPE),
        "GOOGLE_CLOUD_STORAGE" | "GOOGLE_CLOUD_STORAGE_EVENT_DRIVEN"
    ) {
        return Ok(());
    }
    let url = format!("{INSTANCE}/feedServiceAccounts:fetchServiceAccountForCustomer");
    let account = cx.call(Method::Get, &url, Json::Null)?;
    let email = last_segment(account.text("name"));
    cx.set("feed_service_account", email)
}

/// Firehose pushes with a secret, which the API shows only when it makes one.
#[hook(fields("details.feed_source_type", "secret"))]
pub fn generate_feed_secret(cx: &mut Context, _feed: &mut Json) -> Result<()> {
    if cx.text(SOURCE_TYPE) != "HTTPS_PUSH_AMAZON_KINESIS_FIREHOSE" {
        return Ok(());
    }
    let reply = call_feed(cx, "generateSecret")?;
    cx.set("secret", reply.text("secret"))
}

/// The API refuses a display name that is in use, even by the feed itself.
#[hook(fields("display_name"))]
pub fn leave_unchanged_name(cx: &mut Context, body: &mut Json) -> Result<()> {
    if !cx.has_change("display_name") {
        body.remove("displayName");
    }
    Ok(())
}

/// A feed is switched on and off by methods of their own.
#[hook(fields("enabled"))]
pub fn switch_feed(cx: &mut Context, _feed: &mut Json) -> Result<()> {
    if cx.has_change("enabled") {
        call_feed(
            cx,
            if cx.get("enabled").as_bool() {
                "enable"
            } else {
                "disable"
            },
        )?;
    }
    Ok(())
}

fn call_feed(cx: &Context, method: &str) -> Result<Json> {
    let url = [INSTANCE, "/feeds/{{feed}}:", method].concat();
    cx.call(Method::Post, &url, Json::Null)
}

/// The API gives no version for a custom parser, whatever it was sent.
#[hook]
pub fn read_parser_version(site: &Site, json: &Json) -> Result<Value> {
    if json.is_null() {
        Ok(site.current().clone())
    } else {
        read_as_block(site, json)
    }
}
