//! Unmanaged instance groups and target pools, whose members come and go by requests of their own.

use tfsmith_google::hooks::{PAGING, last_segment};
use tfsmith_rest::hook::prelude::*;

use super::links::{action, named_in, relative};
use super::operation::{perform, perform_if_present};

/// Lets a data source take a group's link in place of its name. `place` is `zone` or `region`.
#[hook(fields("name", "self_link", "project"))]
pub fn locate_by_self_link(cx: &mut Context, place: Field) -> Result<()> {
    let link = cx.text("self_link").to_owned();
    if link.is_empty() {
        ensure!(!cx.text("name").is_empty(), "set either name or self_link");
        return Ok(());
    }
    for name in ["project", place] {
        if let Some(value) = named_in(&link, &format!("{name}s")) {
            cx.set(name, value)?;
        }
    }
    cx.set("name", last_segment(&link))
}

/// A request to a method that takes a list such as `instances` of objects with one link each.
fn about_each(cx: &Context, method: &str, kind: &str, links: &[String]) -> Result<Request> {
    let items = Json::from_iter(links.iter().map(|link| json!({kind: link})));
    Ok(action(cx, method)?.with_body(json!({format!("{kind}s"): items})))
}

/// The texts of one list that the other has nothing with the same key for.
fn only_in<'a>(list: &'a Value, other: &Value, key: fn(&str) -> String) -> Vec<&'a str> {
    let taken: std::collections::HashSet<_> =
        other.items().iter().map(|own| key(own.as_str())).collect();
    let texts = list.items().iter().map(Value::as_str);
    texts.filter(|text| !taken.contains(&key(text))).collect()
}

/// The whole URLs of the members that only the first list has.
fn members_only_in(cx: &Context, list: &Value, other: &Value) -> Result<Vec<String>> {
    let base = cx.url("")?;
    let links = only_in(list, other, |link| relative(link).to_owned());
    let whole = links.into_iter().map(|link| match link.contains("://") {
        true => link.to_owned(),
        false => format!("{base}{link}"),
    });
    Ok(whole.collect())
}

fn exchange_members(cx: &Context) -> Result<()> {
    let (old, new) = (cx.prior("instances"), cx.get("instances"));
    let (leaving, joining) = (
        members_only_in(cx, old, new)?,
        members_only_in(cx, new, old)?,
    );
    if !leaving.is_empty() {
        // An instance that was deleted has left its groups.
        perform_if_present(
            cx,
            &about_each(cx, "removeInstances", "instance", &leaving)?,
        )?;
    }
    if !joining.is_empty() {
        perform(cx, &about_each(cx, "addInstances", "instance", &joining)?)?;
    }
    Ok(())
}

/// A group is created empty.
#[hook(fields("instances"))]
pub fn add_first_members(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    exchange_members(cx)
}

/// Members first, then the named ports.
#[hook(fields("instances"))]
pub fn update_instance_group(cx: &mut Context) -> Result<()> {
    if cx.has_change("instances") {
        exchange_members(cx)?;
    }
    cx.standard_update()
}

/// The group itself does not name its members.
#[hook]
pub fn read_group_members(site: &Site, _json: &Json) -> Result<Value> {
    let cx = site.context();
    let request = action(cx, "listInstances")?.with_body(json!({"instanceState": "ALL"}));
    let links = (cx.items(request, PAGING, "items")).map(|member| Ok(member?["instance"].clone()));
    match links.collect::<Result<Json>>() {
        Err(error) if ApiError::is(&error, 404) => Ok(Value::Null),
        links => Ok(links?.into()),
    }
}

/// An instance's link as `zone/name`. Any other text stays as it is.
fn zone_and_name(link: &str) -> String {
    let located = link
        .split_once("projects/")
        .and_then(|(_, path)| path.split_once("/zones/"));
    match located.and_then(|(_, path)| path.split_once("/instances/")) {
        Some((zone, name)) => format!("{zone}/{name}"),
        None => link.to_owned(),
    }
}

/// State has a pool's instances as `zone/name`.
#[hook]
pub fn shorten_pool_instance(value: &Value) -> Value {
    zone_and_name(value.as_str()).into()
}

/// Identifies a pool's instance by its zone and name.
#[hook]
pub fn identify_pool_instance(value: &Value) -> String {
    zone_and_name(value.as_str())
}

fn pool_instance_urls<'a>(
    cx: &Context,
    instances: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<String>> {
    let url = |instance: &str| match Vec::from_iter(instance.split('/'))[..] {
        ["https:", ..] => Ok(instance.to_owned()),
        ["projects", _, "zones", _, "instances", _] => Ok(cx.url("")? + instance),
        [zone, name] => Ok(format!(
            "{}{zone}/instances/{name}",
            cx.url("projects/{{project}}/zones/")?
        )),
        _ => bail!("the instance {instance:?} is neither a link nor zone/name"),
    };
    instances.into_iter().map(url).collect()
}

/// The API wants whole URLs.
#[hook]
pub fn send_pool_instances(site: &Site, value: &Value) -> Result<Json> {
    Ok(pool_instance_urls(site.context(), value.items().iter().map(Value::as_str))?.into())
}

/// The reverse of [`send_pool_instances`].
#[hook]
pub fn read_pool_instances(_site: &Site, json: &Json) -> Result<Value> {
    let links = json
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Json::as_str);
    let short = links.map(|link| match Vec::from_iter(link.split('/'))[..] {
        [.., zone, _, name] => format!("{zone}/{name}"),
        _ => link.to_owned(),
    });
    Ok(Json::from_iter(short).into())
}

/// A pool has room for one health check, so the old one leaves first. Instances join before others leave.
#[hook(fields("health_checks", "instances", "backup_pool"))]
pub fn update_target_pool(cx: &mut Context) -> Result<()> {
    if cx.has_change("health_checks") {
        let old = Value::from(cx.expand_value("health_checks", cx.prior("health_checks"))?);
        let new = Value::from(cx.expand("health_checks")?);
        for (method, list, other) in [
            ("removeHealthCheck", &old, &new),
            ("addHealthCheck", &new, &old),
        ] {
            let links = Vec::from_iter(
                only_in(list, other, |link| link.trim_end().to_owned())
                    .into_iter()
                    .map(str::to_owned),
            );
            perform(cx, &about_each(cx, method, "healthCheck", &links)?)?;
        }
    }
    if cx.has_change("instances") {
        let (old, new) = (cx.prior("instances"), cx.get("instances"));
        let joining = pool_instance_urls(cx, only_in(new, old, zone_and_name))?;
        let leaving = pool_instance_urls(cx, only_in(old, new, zone_and_name))?;
        for (method, links) in [("addInstance", joining), ("removeInstance", leaving)] {
            perform(cx, &about_each(cx, method, "instance", &links)?)?;
        }
    }
    if cx.has_change("backup_pool") {
        let body = json!({"target": cx.text("backup_pool")});
        perform(cx, &action(cx, "setBackup")?.with_body(body))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_and_a_short_name_are_the_same_instance() {
        let old = Value::from(json!(["z/a", "z/b"]));
        let new = Value::from(json!([
            "https://example.com/v1/projects/p/zones/z/instances/a",
            "y/b"
        ]));
        assert_eq!(only_in(&old, &new, zone_and_name), ["z/b"]);
        assert_eq!(only_in(&new, &old, zone_and_name), ["y/b"]);
    }
}
