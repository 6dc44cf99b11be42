//! Access Approval's settings, which always exist.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::key_of_parts;

/// Each service's host label, and the title that the API takes in its place.
const TITLES: &[(&str, &str)] = &[
    ("appengine", "App Engine"),
    ("bigquery", "BigQuery"),
    ("bigtable", "Cloud Bigtable"),
    ("cloudkms", "Cloud Key Management Service"),
    ("compute", "Compute Engine"),
    ("dataflow", "Cloud Dataflow"),
    ("iam", "Cloud Identity and Access Management"),
    ("pubsub", "Cloud Pub/Sub"),
    ("storage", "Cloud Storage"),
];

/// A service is the same whether its host or its title names it.
#[hook(fields(
    "enrolled_services.cloud_product",
    "enrolled_services.enrollment_level"
))]
pub fn enrolled_service_key(service: &Value) -> String {
    let product = service.at("cloud_product").as_str();
    let label = product.strip_suffix(".googleapis.com");
    let known = TITLES.iter().find(|(host, _)| label == Some(*host));
    let title = known.map_or(product, |(_, title)| title);
    key_of_parts([title, service.at("enrollment_level").as_str()].map(str::to_lowercase))
}

/// Settings cannot be deleted, only emptied.
#[hook(json("notificationEmails", "enrolledServices", "activeKeyVersion"))]
pub fn clear_settings(cx: &mut Context, parent: &str) -> Result<()> {
    let url = format!(
        "{parent}/accessApprovalSettings?updateMask=notificationEmails,enrolledServices,activeKeyVersion"
    );
    let empty = json!({"notificationEmails": [], "enrolledServices": [], "activeKeyVersion": ""});
    cx.call(Method::Patch, &url, empty).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_and_its_title_are_one_service() {
        let key = |name: &str| enrolled_service_key(&from_json(&json!({"cloud_product": name})));
        assert_eq!(key("pubsub.googleapis.com"), key("Cloud Pub/Sub"));
        assert_ne!(key("pubsub.googleapis.com"), key("Cloud Storage"));
    }

    #[test]
    fn a_service_is_ordered_by_its_title_and_level() {
        let service =
            json!({"cloud_product": "storage.googleapis.com", "enrollment_level": "BLOCK_ALL"});
        let key = enrolled_service_key(&from_json(&service));
        assert_eq!(set::code(&key), set::code("cloud storage-block_all-"));
    }
}
