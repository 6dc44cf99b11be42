/* Copied by tfsmith. Edit overrides/storage/hooks/bucket_removal.rs instead. */ //! Emptying a bucket, so that it can be deleted.

use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use tfsmith_google::hooks::{PAGING, bill_project, has_passed};
use tfsmith_plugin::Error;
use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

use super::object::object_url;

/// The longest pause between two looks at the caches, which take about an hour to go.
const CACHE_PAUSE: Duration = Duration::from_secs(60);

/// With `force_destroy`, the bucket's caches and objects go first. To list those takes permissions
/// that deleting an empty bucket does not, so trouble with them counts only if the bucket stays.
#[hook(fields("force_destroy", "retention_policy.is_locked"))]
pub fn delete_bucket(cx: &mut Context) -> Result<()> {
    let has_caches = caches(cx).is_ok_and(|caches| !caches.is_empty());
    if has_caches {
        ensure_forced(cx, "caches")?;
    }
    let mut trouble = delete_objects(cx)?;
    if has_caches {
        trouble = trouble.or(remove_caches(cx).err());
    }
    cx.standard_delete().map_err(|error| match trouble {
        Some(cause) if ApiError::is(&error, 409) => {
            cause.context("the bucket could not be emptied")
        }
        _ => error,
    })
}

fn ensure_forced(cx: &Context, contents: &str) -> Result<()> {
    ensure!(
        cx.get("force_destroy").as_bool(),
        "the bucket {} has {contents}: set `force_destroy` to true and apply, so that a destroy deletes them too",
        cx.text("name")
    );
    Ok(())
}

/// Deletes every version of every object. Gives the first request that failed, if any did.
fn delete_objects(cx: &Context) -> Result<Option<Error>> {
    let mut request = cx.request(Method::Get, "b/{{name}}/o?versions=true")?;
    let mut trouble = None;
    loop {
        // A bucket may hold millions, so the time limit holds for each page.
        let _waiting = cx.begin_wait();
        let page = match cx.send(&request) {
            Ok(page) => page,
            Err(error) => return Ok(trouble.or(Some(error))),
        };
        let objects = page.items("items");
        if !objects.is_empty() {
            ensure!(
                !cx.get("retention_policy.0.is_locked").as_bool()
                    || objects.iter().all(has_expired),
                "the bucket {} has objects that its locked retention policy still keeps",
                cx.text("name")
            );
            ensure_forced(cx, "objects")?;
            trouble = trouble.or(delete_all(cx, objects));
        }
        match page.text("nextPageToken") {
            "" => return Ok(trouble),
            token => request.set_query("pageToken", token),
        }
    }
}

/// An object under an event-based hold has no such time yet.
fn has_expired(object: &Json) -> bool {
    has_passed(object.text("retentionExpirationTime")).unwrap_or(false)
}

/// Sends as many requests at once as the official provider does.
fn delete_all(cx: &Context, objects: &[Json]) -> Option<Error> {
    let queue = Mutex::new(objects.iter());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        let failures = std::iter::from_fn(next).filter_map(|own| delete_version(cx, own).err());
        failures.reduce(|first, _| first)
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let others = Vec::from_iter((2..cores).map(|_| scope.spawn(work)));
        (others.into_iter()).fold(work(), |first, other| first.or(other.join().ok().flatten()))
    })
}

fn delete_version(cx: &Context, object: &Json) -> Result<()> {
    let url = object_url(cx, cx.text("name"), object.text("name"));
    let generation = from_json(&object["generation"]).to_text();
    match cx.send(&Request::new(Method::Delete, url).with_query("generation", generation)) {
        Err(error) if !ApiError::is_absence(&error) => Err(error),
        _ => Ok(()),
    }
}

/// Unlike the bucket's other requests, these may be billed to the provider's project.
fn cache_request(cx: &Context, method: Method, path: &str) -> Result<Request> {
    let mut request = Request::new(method, cx.url("b/{{name}}/anywhereCaches/")? + path);
    if let Some(project) = cx.client().default_for("project") {
        bill_project(cx, &mut request, &project)?;
    }
    Ok(request)
}

fn caches(cx: &Context) -> Result<Vec<Json>> {
    let request = cache_request(cx, Method::Get, "")?;
    cx.items(request, PAGING, "items").collect()
}

/// A cache cannot be deleted. It goes by itself some time after it was disabled.
fn remove_caches(cx: &Context) -> Result<()> {
    let mut pause = Duration::from_secs(1);
    loop {
        let _waiting = cx.begin_wait();
        let caches = caches(cx)?;
        if caches.is_empty() {
            return Ok(());
        }
        for cache in caches {
            if matches!(&*cache.text("state").to_lowercase(), "running" | "paused") {
                let id = escape_segment(cache.text("anywhereCacheId"));
                cx.send(&cache_request(cx, Method::Post, &format!("{id}/disable"))?)?;
            }
        }
        cx.sleep(pause)?;
        pause = CACHE_PAUSE.min(pause * 2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_is_kept_until_a_time_that_has_passed() {
        assert!(has_expired(
            &json!({"retentionExpirationTime": "2001-01-01T00:00:00.5Z"})
        ));
        assert!(!has_expired(
            &json!({"retentionExpirationTime": "2999-01-01T00:00:00Z"})
        ));
        assert!(!has_expired(&json!({})));
    }
}
