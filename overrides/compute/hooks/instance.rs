//! Groups of instances, and what instances run on.

use tfsmith_google::hooks::project_number;
use tfsmith_rest::hook::prelude::*;

use super::common::{gather, has_attribute, list, missing_from, send_current_fingerprint};
use super::links::{action, last_segment, named_in, own_request, relative};
use super::operation::perform;

/// A group's link overrides the project and the zone, and leaves its name.
#[hook(fields("group", "zone", "project"))]
pub fn place_by_group(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let group = cx.text("group").to_owned();
    for (name, collection) in [("project", "projects"), ("zone", "zones")] {
        let place = named_in(&group, collection)
            .map_or_else(|| cx.placeholder(name), |place| Ok(place.to_owned()))?;
        cx.set(name, place)?;
    }
    cx.set("group", last_segment(&group))
}

/// The API keys preserved disks by their device name.
#[hook]
pub fn send_preserved_disks(_site: &Site, value: &Value) -> Result<Json> {
    let entries = value.items().iter().map(|disk| {
        let fields = [
            ("autoDelete", "delete_rule"),
            ("source", "source"),
            ("mode", "mode"),
        ]
        .map(|(field, name)| (field, disk.at(name).as_str()));
        (
            disk.at("device_name").as_str(),
            Json::from_iter(fields.into_iter().filter(|(_, text)| !text.is_empty())),
        )
    });
    Ok(entries.collect())
}

/// The reverse of [`send_preserved_disks`].
#[hook]
pub fn read_preserved_disks(_site: &Site, json: &Json) -> Result<Value> {
    let disks = json.as_object().into_iter().flatten().map(|(device, disk)| {
        json!({"device_name": device, "delete_rule": disk["autoDelete"], "source": relative(disk.text("source")), "mode": disk["mode"]})
    });
    Ok(Json::from_iter(disks).into())
}

/// A request to a method of the managed group that a per-instance configuration is in.
fn group_request(cx: &Context, method: &str) -> Result<Request> {
    let group = if has_attribute(cx, "zone") {
        "zones/{{zone}}/instanceGroupManagers/{{instance_group_manager}}"
    } else {
        "regions/{{region}}/instanceGroupManagers/{{region_instance_group_manager}}"
    };
    cx.request(
        Method::Post,
        &["projects/{{project}}", group, method].join("/"),
    )
}

fn find_instance(cx: &Context) -> Result<Option<Json>> {
    let request = group_request(cx, "listManagedInstances")?
        .with_query("filter", format!("name={:?}", cx.text("name")));
    let instances = list(cx, request, "managedInstances")?;
    Ok(instances
        .into_iter()
        .find(|instance| last_segment(instance.text("instance")) == cx.text("name")))
}

/// A body that names the instance. Only a regional group itself knows in which zone that is.
fn naming_instance(cx: &Context) -> Result<Json> {
    if has_attribute(cx, "zone") {
        return Ok(json!({"instances": [cx.fill("zones/{{zone}}/instances/{{name}}")?]}));
    }
    let instance = find_instance(cx)?
        .with_context(|| format!("the group has no instance {:?}", cx.text("name")))?;
    Ok(json!({"instances": [instance["instance"]]}))
}

/// A changed configuration reaches its instance only on request.
#[hook(fields("name", "minimal_action", "most_disruptive_allowed_action"))]
pub fn apply_instance_config(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let mut body = naming_instance(cx)?;
    for (field, name, default) in [
        ("minimalAction", "minimal_action", "NONE"),
        (
            "mostDisruptiveAllowedAction",
            "most_disruptive_allowed_action",
            "REPLACE",
        ),
    ] {
        body.set(
            field,
            Some(cx.text(name))
                .filter(|text| !text.is_empty())
                .unwrap_or(default),
        );
    }
    perform(
        cx,
        &group_request(cx, "applyUpdatesToInstances")?.with_body(body),
    )
}

/// Deletes the configuration and, as the user chose, the instance's preserved state or the instance too.
#[hook(fields(
    "name",
    "remove_instance_on_destroy",
    "remove_instance_state_on_destroy"
))]
pub fn delete_instance_config(cx: &mut Context) -> Result<()> {
    let _lock = cx.lock_resource()?;
    if cx.get("remove_instance_on_destroy").as_bool() {
        perform(
            cx,
            &group_request(cx, "deleteInstances")?.with_body(naming_instance(cx)?),
        )?;
        return cx.poll(|| deletion(find_instance(cx)?, "currentAction"));
    }
    perform(
        cx,
        &group_request(cx, "deletePerInstanceConfigs")?
            .with_body(json!({"names": [cx.text("name")]})),
    )?;
    if !cx.get("remove_instance_state_on_destroy").as_bool() {
        return Ok(());
    }
    perform(
        cx,
        &group_request(cx, "applyUpdatesToInstances")?.with_body(naming_instance(cx)?),
    )?;
    cx.poll(|| {
        let configs = list(cx, own_request(cx, Method::Post)?, "items")?;
        deletion(
            configs
                .into_iter()
                .find(|config| config.text("name") == cx.text("name")),
            "status",
        )
    })
}

fn deletion(object: Option<Json>, field: &str) -> Result<Progress> {
    match object.as_ref().map(|object| object.text(field)) {
        None => Ok(Progress::Done),
        Some("DELETING") => Ok(Progress::pending("it is being deleted")),
        Some(other) => bail!("the deletion has not begun: {field} is {other:?}"),
    }
}

/// A request that is under way must be cancelled before it can be deleted.
#[hook(fields("state"))]
pub fn delete_resize_request(cx: &mut Context) -> Result<()> {
    if matches!(cx.text("state"), "CREATING" | "ACCEPTED") {
        perform(cx, &action(cx, "cancel")?)?;
    }
    cx.standard_delete()
}

/// A zone's settings are always there, so a delete empties them.
#[hook(json("metadata"))]
pub fn clear_instance_settings(cx: &mut Context) -> Result<()> {
    let mut request = own_request(cx, Method::Patch)?
        .with_query("updateMask", "*")
        .with_body(json!({"metadata": {"items": {}}}));
    send_current_fingerprint(cx, &mut request)?;
    perform(cx, &request)
}

/// A node group starts with the size that is set, or else with the least that its autoscaler allows.
#[hook(fields("initial_size", "autoscaling_policy.min_nodes"))]
pub fn set_initial_node_count(cx: &mut Context, request: &mut Request) -> Result<()> {
    let count = match cx.config("initial_size") {
        Value::Null if cx.get("autoscaling_policy").is_empty() => {
            bail!("a new node group needs an initial_size or an autoscaling_policy")
        }
        Value::Null => cx.get("autoscaling_policy.0.min_nodes"),
        size => size,
    };
    request.set_query("initialNodeCount", count.as_int());
    Ok(())
}

/// A reservation's blocks are objects of their own.
#[hook(fields("block_names"))]
pub fn read_reservation_blocks(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let mut request = action(cx, "reservationBlocks")?.with_query("maxResults", 500);
    request.method = Method::Get;
    let page = match cx.send(&request) {
        // A reservation without blocks must not pass for one that is gone.
        Err(error) if ApiError::is(&error, 404) => Json::Null,
        outcome => outcome?,
    };
    let blocks = gather(cx, request, page, "items")?;
    cx.set(
        "block_names",
        Json::from_iter(blocks.iter().map(|block| block.text("name"))),
    )
}

/// A resize takes only the new count.
#[hook(json("specificReservation.count"))]
pub fn encode_reservation_update(_cx: &mut Context, body: &mut Json) -> Result<()> {
    *body = match body.remove("specificReservation.count") {
        Json::Null => json!({}),
        count => json!({"specificSkuCount": count}),
    };
    Ok(())
}

/// Sharing changes project by project, each named in `paths`, in place of the patch with a mask.
#[hook(fields("name", "zone", "share_settings"))]
pub fn update_reservation_sharing(cx: &mut Context, masked: &mut Request) -> Result<()> {
    if masked.method != Method::Patch || !cx.has_change("share_settings") {
        return Ok(());
    }
    masked.skip();
    let mut request = own_request(cx, Method::Patch)?;
    let mut sharing = json!({"shareType": "SPECIFIC_PROJECTS"});
    if cx.has_change("share_settings.0.projects") {
        sharing.set("projects", to_json(cx.get("share_settings.0.projects")));
        request.add_query("paths", "shareSettings.projects");
    } else {
        let (old, new) = (
            cx.prior("share_settings.0.project_map").clone(),
            cx.get("share_settings.0.project_map").clone(),
        );
        sharing.set("projectMap", json!({}));
        for added in missing_from(&new, &old) {
            let id = added.at("id").as_str();
            sharing["projectMap"][id] = json!({"projectId": added.at("project_id").as_str()});
            request.add_query("paths", format!("shareSettings.projectMap.{id}"));
        }
        for removed in missing_from(&old, &new) {
            // The API keys shared projects by number, even where it was given their ids.
            let number = project_number(cx, removed.at("project_id").as_str())?;
            request.add_query("paths", format!("shareSettings.projectMap.{number}"));
        }
    }
    perform(
        cx,
        &request.with_body(
            json!({"name": cx.text("name"), "zone": cx.expand("zone")?, "shareSettings": sharing}),
        ),
    )
}
