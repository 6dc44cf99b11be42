//! Dataset configurations.

use tfsmith_rest::hook::prelude::*;

const SETTINGS: [&str; 4] = [
    "include_newly_created_buckets",
    "retention_period_days",
    "activity_data_retention_period_days",
    "description",
];

/// Of each set of alternatives, the mask names the one that is now chosen and not the one that went.
const ALTERNATIVES: [&str; 7] = [
    "include_cloud_storage_locations",
    "exclude_cloud_storage_locations",
    "include_cloud_storage_buckets",
    "exclude_cloud_storage_buckets",
    "source_projects",
    "source_folders",
    "organization_scope",
];

/// A dataset is linked by a request of its own.
#[hook(fields("link_dataset", "dataset_config_id"))]
pub fn link_new_dataset(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if cx.get("link_dataset").as_bool() {
        relink(cx)
    } else {
        Ok(())
    }
}

/// Links or unlinks, and then updates what else changed.
#[hook(fields(
    "link_dataset",
    "dataset_config_id",
    "source_projects",
    "source_folders",
    "organization_scope"
))]
pub fn update_dataset(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("link_dataset") {
        relink(cx)?;
    }
    let chosen = ALTERNATIVES
        .into_iter()
        .filter(|name| !cx.get(name).is_empty());
    request.mask = SETTINGS
        .into_iter()
        .chain(chosen)
        .filter(|name| cx.has_change(name))
        .map(tfsmith_rest::camel_case)
        .collect();
    if request.mask.is_empty() {
        request.skip();
    }
    Ok(())
}

fn relink(cx: &Context) -> Result<()> {
    const DATASET: &str =
        "projects/{{project}}/locations/{{location}}/datasetConfigs/{{dataset_config_id}}";
    let verb = if cx.get("link_dataset").as_bool() {
        "linkDataset"
    } else {
        "unlinkDataset"
    };
    cx.wait(&cx.call(Method::Post, &format!("{DATASET}:{verb}"), Json::Null)?)
        .map(drop)
}
