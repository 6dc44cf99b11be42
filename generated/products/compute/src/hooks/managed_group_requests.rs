/* Copied by tfsmith. Edit overrides/compute/hooks/managed_group_requests.rs instead. */ //! The bodies that create and patch a managed instance group. A patch merges, and null removes.

use tfsmith_rest::hook::prelude::*;

/// Each kind of preserved state: its attribute, the attribute that names an item, and its JSON field.
const PRESERVED: [(&str, &str, &str); 3] = [
    ("stateful_disk", "device_name", "disks"),
    ("stateful_internal_ip", "interface_name", "internalIPs"),
    ("stateful_external_ip", "interface_name", "externalIPs"),
];

fn set_if_absent(json: &mut Json, key: &str, value: impl Into<Json>) {
    if json[key].is_null() {
        json.set(key, value);
    }
}

/// An object's entries, and null for each of the former keys that it lacks.
fn with_removals<'a>(object: &Json, former: impl IntoIterator<Item = &'a str>) -> Json {
    let mut entries = object.as_object().cloned().unwrap_or_default();
    for key in former {
        entries.entry(key).or_insert(Json::Null);
    }
    entries.into()
}

fn names<'a>(blocks: &'a Value, key: &'a str) -> impl Iterator<Item = &'a str> {
    blocks.items().iter().map(move |own| own.at(key).as_str())
}

/// A create has a size and each policy, if only empty ones.
#[hook]
pub fn complete_new_group(cx: &mut Context, request: &mut Request) -> Result<()> {
    let body = &mut request.body;
    set_if_absent(body, "targetSize", 0);
    for policy in [
        "standbyPolicy",
        "updatePolicy",
        "instanceLifecyclePolicy",
        "statefulPolicy",
        "resourcePolicies",
    ] {
        set_if_absent(body, policy, json!({}));
    }
    for size in ["targetStoppedSize", "targetSuspendedSize"] {
        if body[size].is_empty() {
            body.remove(size);
        }
    }
    complete_policies(cx, body);
    Ok(())
}

/// The official provider creates a zonal group with these spelled out even where they are empty.
#[hook]
pub fn send_blanks_of_zonal_group(_cx: &mut Context, request: &mut Request) -> Result<()> {
    let body = &mut request.body;
    set_if_absent(body, "description", "");
    for (policy, key) in [
        ("standbyPolicy", "mode"),
        ("updatePolicy", "replacementMethod"),
    ] {
        if !body[policy].is_empty() {
            set_if_absent(&mut body[policy], key, "");
        }
    }
    for (list, key, blank) in [
        ("versions", "name", json!("")),
        ("autoHealingPolicies", "initialDelaySec", json!(0)),
        ("namedPorts", "port", json!(0)),
    ] {
        for item in body.items_mut(list) {
            set_if_absent(item, key, blank.clone());
        }
    }
    if body.at("allInstancesConfig.properties").is_empty() {
        body.remove("allInstancesConfig");
    }
    Ok(())
}

/// A patch needs the fingerprint, and a resize has its size in the URL alone.
#[hook(fields("fingerprint"))]
pub fn complete_group_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    if is_resize(request) {
        request.body = Json::Null;
    } else if request.method == Method::Patch {
        let body = &mut request.body;
        body.remove("targetSizePolicy");
        body.remove("distributionPolicy.zones");
        if !cx.text("fingerprint").is_empty() {
            body.set("fingerprint", cx.text("fingerprint"));
        }
        complete_policies(cx, body);
    }
    Ok(())
}

fn is_resize(request: &Request) -> bool {
    request.query("size").is_some()
}

/// Makes each policy that the body has say what it no longer holds.
fn complete_policies(cx: &Context, body: &mut Json) {
    if let Some(policy) = body.get_mut("updatePolicy").filter(|own| !own.is_empty()) {
        complete_update_policy(policy);
    }
    if let Some(policy) = body.get_mut("statefulPolicy") {
        let changed = PRESERVED.iter().filter(|(name, ..)| cx.has_change(name));
        let kinds = changed.map(|(name, key, field)| {
            let kept = &policy["preservedState"][field];
            (*field, with_removals(kept, names(cx.prior(name), key)))
        });
        *policy = json!({"preservedState": Json::from_iter(kinds)});
    }
    if let Some(policies) = body.get_mut("resourcePolicies") {
        *policies = json!({"workloadPolicy": policies["workloadPolicy"]});
    }
    if let Some(config) = body
        .get_mut("allInstancesConfig")
        .filter(|own| !own.is_null())
    {
        let prior = cx.prior("all_instances_config.0");
        let maps = ["metadata", "labels"].map(|name| match &config["properties"][name] {
            Json::Null => (name, Json::Null),
            map => (
                name,
                with_removals(map, prior.at(name).entries().keys().map(String::as_str)),
            ),
        });
        let is_blank = prior.is_null() && maps.iter().all(|(_, map)| map.is_null());
        *config = json!({"properties": Json::from_iter(maps.into_iter().filter(|_| !is_blank))});
    }
}

/// Each limit is a percentage or else a number, which may be zero, and never both.
fn complete_update_policy(policy: &mut Json) {
    set_if_absent(policy, "mostDisruptiveAllowedAction", Json::Null);
    for name in ["maxSurge", "maxUnavailable"] {
        policy[name] = match &policy[name]["percent"] {
            Json::Null => {
                json!({"fixed": policy[name]["fixed"].as_i64().unwrap_or(0), "percent": null})
            }
            percent => json!({"fixed": null, "percent": percent}),
        };
    }
}

/// The same for the policy that only a regional group has.
#[hook(fields("instance_flexibility_policy.instance_selections"))]
pub fn complete_flexibility(cx: &mut Context, request: &mut Request) -> Result<()> {
    let field = "instanceFlexibilityPolicy";
    if cx.is_new() || request.body.get(field).is_some() {
        set_if_absent(&mut request.body, field, json!({}));
        if let [prior, ..] = cx.prior("instance_flexibility_policy").items() {
            let policy = &mut request.body[field];
            let former = names(prior.at("instance_selections"), "name");
            policy["instanceSelections"] = with_removals(&policy["instanceSelections"], former);
        }
    }
    Ok(())
}

/// A new size goes into the same patch as new machine types, which the added instances are to have.
#[hook(fields("instance_flexibility_policy", "target_size"))]
pub fn resize_with_flexibility(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("instance_flexibility_policy") && cx.has_change("target_size") {
        if is_resize(request) {
            request.skip();
        } else if request.method == Method::Patch {
            request
                .body
                .set("targetSize", cx.get("target_size").as_int());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_clears_the_number_and_no_limit_is_zero() {
        let mut policy = json!({"maxSurge": {"fixed": 3, "percent": 20}});
        complete_update_policy(&mut policy);
        assert_eq!(policy["maxSurge"], json!({"fixed": null, "percent": 20}));
        assert_eq!(
            policy["maxUnavailable"],
            json!({"fixed": 0, "percent": null})
        );
    }

    #[test]
    fn keys_that_are_gone_become_null() {
        let patch = with_removals(&json!({"a": 1, "c": 3}), ["a", "b"]);
        assert_eq!(patch, json!({"a": 1, "b": null, "c": 3}));
    }
}
