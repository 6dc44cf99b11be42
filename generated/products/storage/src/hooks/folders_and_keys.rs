/* Copied by tfsmith. Edit overrides/storage/hooks/folders_and_keys.rs instead. */ //! Caches, folders and HMAC keys.

use tfsmith_rest::hook::prelude::*;

/// An operation of a bucket. One that is given up is cancelled, as it may run for hours.
#[hook]
pub fn wait_or_cancel(cx: &Context, reply: &Json) -> Result<Json> {
    let Some((_, id)) = reply.text("name").rsplit_once('/') else {
        return Ok(reply.clone());
    };
    let url = "b/{{bucket}}/operations/{{op_id}}";
    let mut started = reply.clone();
    started.set("name", id);
    tfsmith_google::hooks::wait_for_operation(cx, &started, url).inspect_err(|_| {
        if let Ok(operations) = cx.url("b/{{bucket}}/operations/") {
            // The first failure is the one to report.
            let _ = cx.send_once(&Request::new(
                Method::Post,
                format!("{operations}{id}/cancel"),
            ));
        }
    })
}

/// The cache's id is the end of the name that the finished operation gives.
#[hook(fields("anywhere_cache_id", "ingest_on_write"))]
pub fn create_cache(cx: &mut Context) -> Result<()> {
    let mut body = cx.expand_body()?;
    if let Value::Bool(ingests) = cx.config("ingest_on_write") {
        body.set("ingestOnWrite", *ingests);
    }
    let cache = cx.wait(&cx.call(Method::Post, "b/{{bucket}}/anywhereCaches/", body)?)?;
    let (_, id) = cache
        .text("name")
        .rsplit_once('/')
        .context("the finished operation does not name the cache")?;
    cx.set("anywhere_cache_id", id)?;
    cx.refresh_id()
}

/// Sends `ingestOnWrite` only when it changed, and then even if false.
#[hook(fields("admission_policy", "ttl", "ingest_on_write"))]
pub fn update_cache(cx: &mut Context) -> Result<()> {
    let mut body = cx.expand_fields(&["admission_policy", "ttl"])?;
    if cx.has_change("ingest_on_write") {
        body.set("ingestOnWrite", cx.get("ingest_on_write").as_bool());
    }
    cx.wait(&cx.call(
        Method::Patch,
        "b/{{bucket}}/anywhereCaches/{{anywhere_cache_id}}",
        body,
    )?)
    .map(drop)
}

/// A folder must be empty to go. With `force_destroy`, its objects and folders go first.
#[hook(fields("bucket", "name", "force_destroy"))]
pub fn delete_folder(cx: &mut Context) -> Result<()> {
    let is_forced = cx.get("force_destroy").as_bool();
    // Listing takes a permission that deleting an empty folder does not.
    let unlisted = loop {
        match inside(cx, "o") {
            Ok(page) if page.items("items").is_empty() => break None,
            Ok(page) => delete_objects(cx, page.items("items"), is_forced)?,
            Err(error) => break Some(error),
        }
    };
    match cx.send(&deletion(cx, "folders", cx.text("name"))?) {
        Err(error) if ApiError::is(&error, 409) && is_forced => {
            if let Some(error) = unlisted {
                return Err(
                    error.context("the folder is not empty, and its objects cannot be listed")
                );
            }
            // The list has each folder before those inside it.
            for folder in inside(cx, "folders")?.items("items").iter().rev() {
                cx.send(&deletion(cx, "folders", folder.text("name"))?)?;
            }
            Ok(())
        }
        Err(error) if !ApiError::is(&error, 404) => Err(error),
        _ => Ok(()),
    }
}

fn delete_objects(cx: &Context, objects: &[Json], is_forced: bool) -> Result<()> {
    ensure!(
        is_forced,
        "the folder {} holds objects; set force_destroy to delete them too",
        cx.text("name")
    );
    for object in objects {
        let generation = from_json(&object["generation"]).to_text();
        cx.send(&deletion(cx, "o", object.text("name"))?.with_query("generation", generation))?;
    }
    Ok(())
}

fn inside(cx: &Context, collection: &str) -> Result<Json> {
    cx.send(
        &Request::new(Method::Get, cx.url("b/{{bucket}}/")? + collection)
            .with_query("prefix", cx.text("name")),
    )
}

fn deletion(cx: &Context, collection: &str, name: &str) -> Result<Request> {
    Ok(Request::new(
        Method::Delete,
        format!(
            "{}{collection}/{}",
            cx.url("b/{{bucket}}/")?,
            tfsmith_rest::escape_segment(name)
        ),
    ))
}

/// Only the reply to the create holds the secret.
#[hook(fields("secret", "access_id"))]
pub fn keep_secret(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let access_id = reply.text("metadata.accessId");
    ensure!(
        !access_id.is_empty(),
        "the API's reply does not name the new key"
    );
    cx.set("access_id", access_id)?;
    cx.set("secret", reply.text("secret"))?;
    cx.refresh_id()
}

/// An active key cannot be deleted.
#[hook(fields("access_id"))]
pub fn deactivate_first(cx: &mut Context, request: &mut Request) -> Result<()> {
    const KEY: &str = "projects/{{project}}/hmacKeys/{{access_id}}";
    match cx.find(KEY)? {
        None => request.skip(),
        Some(mut key) if key["state"] == "ACTIVE" => {
            key.set("state", "INACTIVE");
            cx.call(Method::Put, KEY, key)?;
        }
        Some(_) => {}
    }
    Ok(())
}

/// The service now admits on the first miss under either policy.
#[hook]
pub fn same_admission_policy(change: &Change) -> bool {
    [change.old, change.new].iter().all(|policy| {
        matches!(
            policy.as_str(),
            "admit-on-first-miss" | "admit-on-second-miss"
        )
    })
}
