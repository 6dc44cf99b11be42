//! The names of objects in IAM resources.

use tfsmith_rest::hook::prelude::*;

/// State holds a path that ends in `appengine-<app id>`, and users write the id alone.
#[hook]
pub fn iap_web_appengine_diff_suppress(change: &Change) -> bool {
    let app_id = change.old.as_str().split_once("/iap_web/appengine-");
    app_id.is_some_and(|(_, app_id)| app_id == change.new.as_str())
}
