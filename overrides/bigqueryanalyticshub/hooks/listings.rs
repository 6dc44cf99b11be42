//! Listings, and the subscriptions to them.

use tfsmith_google::hooks::bill_project_in_url;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::{Service, match_form};

static RESOURCE_MANAGER: Service = Service {
    name: "resource_manager_v3",
    base_url: "https://cloudresourcemanager.googleapis.com/v3/",
    ..Service::DEFAULT
};

/// A commercial listing is deleted only when the request says so.
#[hook(fields("delete_commercial"))]
pub fn delete_commercial(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.set_query("deleteCommercial", cx.get("delete_commercial").as_bool());
    Ok(())
}

/// Of a listing's source, only the regions can change.
#[hook(fields(
    "pubsub_topic.data_affinity_regions",
    "bigquery_dataset.replica_locations"
))]
pub fn narrow_listing_mask(cx: &mut Context, request: &mut Request) -> Result<()> {
    for (attribute, source, regions) in [
        (
            "pubsub_topic.0.data_affinity_regions",
            "pubsubTopic",
            "dataAffinityRegions",
        ),
        (
            "bigquery_dataset.0.replica_locations",
            "bigqueryDataset",
            "replicaLocations",
        ),
    ] {
        let entry = request.mask.iter_mut().find(|entry| *entry == source);
        if let Some(entry) = entry.filter(|_| cx.has_change(attribute)) {
            *entry = format!("{source}.{regions}");
        }
    }
    Ok(())
}

/// A subscription lives in the subscriber's project, not in the listing's.
#[hook(fields(
    "destination_dataset.dataset_reference.project_id",
    "location",
    "subscription_id"
))]
pub fn read_in_destination(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx
        .text("destination_dataset.0.dataset_reference.0.project_id")
        .is_empty()
    {
        return Ok(());
    }
    request.url = cx.url(
        "projects/{{destination_dataset.0.dataset_reference.0.project_id}}\
         /locations/{{location}}/subscriptions/{{subscription_id}}",
    )?;
    bill_project_in_url(cx, request)
}

/// The API gives the exchange and the listing only as one path.
#[hook(fields("data_exchange_id", "listing_id"))]
pub fn note_listing(cx: &mut Context, subscription: &mut Json) -> Result<()> {
    let form = "{{%location}}/dataExchanges/{{data_exchange_id}}/listings/{{listing_id}}";
    let listing = subscription.text("listing");
    let parts = match_form(form, listing)
        .with_context(|| format!("the API gives {listing:?} as the subscription's listing"))?;
    parts
        .into_iter()
        .skip(1)
        .try_for_each(|(name, id)| cx.set(name, id))
}

/// A subscription's name holds its project's number, where a configuration has the id.
#[hook(fields("name", "project"))]
pub fn import_subscription(cx: &mut Context) -> Result<()> {
    cx.set("name", cx.id().to_owned())?;
    if cx.text("project").parse::<u64>().is_ok() {
        let projects = Context::new(cx.client(), &RESOURCE_MANAGER, cx.data_mut());
        let project = projects.call(Method::Get, "projects/{{project}}", Json::Null)?;
        cx.set("project", project.text("projectId"))?;
    }
    Ok(())
}
