//! Default buckets.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

/// The API gives a bucket's id only as the end of its name.
#[hook(json("bucket.name", "bucket.bucketId"))]
pub fn read_bucket(site: &Site, json: &Json) -> Result<Value> {
    let mut bucket = json.clone();
    if let Some(name) = json["name"].as_str() {
        bucket.set("bucketId", last_segment(name));
    }
    site.flatten(&bucket)
}
