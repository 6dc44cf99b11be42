/* Copied by tfsmith. Edit overrides/compute/hooks/instance.rs instead. */ //! Groups of instances, and what instances run on.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;

use super::common::{gather, has_attribute, list, send_current_fingerprint};
use super::links::{action, named_in, own_request, path_of, relative};
use super::operation::{perform, perform_if_present};

/// A group's link overrides the project and the zone, and leaves its name.
#[hook(fields("group", "zone", "project"))]
pub fn place_by_group(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let group = path_of(cx, cx.text("group"), "instanceGroups", "zonal")?;
    for (name, collection) in [("project", "projects"), ("zone", "zones")] {
        if let Some(place) = named_in(&group, collection) {
            cx.set(name, place)?;
        }
    }
    cx.set("group", last_segment(&group))
}

/// Names the member to remove as the group listed it.
#[hook(fields("instance"))]
pub fn send_listed_member(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = json!({"instances": [{"instance": cx.text("instance")}]});
    Ok(())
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
    let removes_instance = cx.get("remove_instance_on_destroy").as_bool();
    let request = if removes_instance {
        group_request(cx, "deleteInstances")?.with_body(naming_instance(cx)?)
    } else {
        group_request(cx, "deletePerInstanceConfigs")?
            .with_body(json!({"names": [cx.text("name")]}))
    };
    if !perform_if_present(cx, &request)? {
        return Ok(());
    }
    if removes_instance {
        return cx.poll(|| deletion(find_instance(cx)?, "currentAction"));
    }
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

/// A group lists all its instances. Those that this resource did not make are not its to delete,
/// so only an import takes them over.
#[hook(fields("instances.name"))]
pub fn decode_bulk_instances(cx: &mut Context, body: &mut Json) -> Result<()> {
    let request = group_request(cx, "listManagedInstances")?;
    let listed = gather(cx, request, body.take(), "managedInstances")?;
    let own = bulk_names(cx);
    let names = listed.iter().map(|instance| instance.text("name"));
    let names = names.filter(|name| cx.data().follows_import() || own.contains(name));
    *body = json!({"instances": Json::from_iter(names.map(|name| json!({"name": name})))});
    Ok(())
}

/// Deletes the instances, and waits until the group no longer lists them.
#[hook(fields("instances.name"))]
pub fn delete_bulk_instances(cx: &mut Context) -> Result<()> {
    let names = bulk_names(cx);
    if names.is_empty() {
        return Ok(());
    }
    let _lock = cx.lock_resource()?;
    let zone = cx.placeholder("zone")?;
    let links: Vec<_> = names
        .iter()
        .map(|name| format!("zones/{zone}/instances/{name}"))
        .collect();
    perform(
        cx,
        &group_request(cx, "deleteInstances")?.with_body(json!({"instances": links})),
    )?;
    let request = group_request(cx, "listManagedInstances")?;
    cx.poll(|| {
        let listed = match list(cx, request.clone(), "managedInstances") {
            Err(error) if ApiError::is(&error, 404) => Vec::new(),
            outcome => outcome?,
        };
        let mut listed = listed.iter().map(|instance| instance.text("name"));
        Ok(match listed.find(|name| names.contains(name)) {
            Some(name) => Progress::pending(format!("the group still has {name}")),
            None => Progress::Done,
        })
    })
}

fn bulk_names<'a>(cx: &'a Context) -> Vec<&'a str> {
    let instances = cx.get("instances").items().iter();
    instances
        .map(|instance| instance.at("name").as_str())
        .collect()
}

/// A request that is under way must be cancelled before it can be deleted.
#[hook(fields("state"))]
pub fn delete_resize_request(cx: &mut Context) -> Result<()> {
    let is_under_way = matches!(cx.text("state"), "CREATING" | "ACCEPTED");
    if is_under_way && !perform_if_present(cx, &action(cx, "cancel")?)? {
        return Ok(());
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
