//! Triggers, and the repositories of a Bitbucket server.

use std::time::Duration;

use tfsmith_plugin::parse_duration;
use tfsmith_rest::hook::prelude::*;

const SERVER: &str =
    "projects/{{project}}/locations/{{location}}/bitbucketServerConfigs/{{config_id}}";

/// Disconnects the repositories that left the configuration, and connects those that joined it.
#[hook(fields("connected_repositories", "location", "config_id"))]
pub fn sync_repositories(cx: &mut Context, _server: &mut Json) -> Result<()> {
    // The API takes both spellings of a field. The official provider's update uses Terraform's.
    let expand = |repositories| match cx.is_new() {
        true => cx.expand_value("connected_repositories", repositories),
        false => Ok(to_json(repositories)),
    };
    let listed = json!({
        "old": expand(cx.prior("connected_repositories"))?,
        "new": expand(cx.get("connected_repositories"))?,
    });
    let (old, new) = (listed.items("old"), listed.items("new"));
    for repository in old.iter().filter(|repository| !new.contains(repository)) {
        let url = format!("{SERVER}:removeBitbucketServerConnectedRepository");
        cx.call(
            Method::Post,
            &url,
            json!({"connectedRepository": repository}),
        )?;
    }
    let parent = cx.fill(SERVER)?;
    let requests: Vec<_> = new
        .iter()
        .filter(|repository| !old.contains(repository))
        .map(|repository| {
            json!({
                "parent": parent,
                "bitbucketServerConnectedRepository": {"parent": parent, "repo": repository},
            })
        })
        .collect();
    if !requests.is_empty() {
        let url = format!("{SERVER}/connectedRepositories:batchCreate");
        cx.wait(&cx.call(Method::Post, &url, json!({"requests": requests}))?)?;
    }
    Ok(())
}

/// The API accepts a trigger whose steps outlast its build, and then fails each build.
#[hook(fields("build.timeout", "build.step.timeout"))]
pub fn check_step_timeouts(_client: &Client, plan: &mut Plan) -> Result<()> {
    check_build(plan.get("build.0"))
}

fn check_build(build: &Value) -> Result<()> {
    let timeout = |block: &Value| {
        let text = Some(block.at("timeout").as_str()).filter(|text| !text.is_empty());
        text.map(parse_duration)
            .transpose()
            .context("invalid timeout in build")
    };
    ensure!(
        *build.at("timeout") != Value::from(""),
        "the build's timeout is empty: leave it out for the default"
    );
    let Some(limit) = timeout(build)? else {
        return Ok(());
    };
    let mut total = Duration::ZERO;
    for step in build.at("step").items() {
        total = total.saturating_add(timeout(step)?.unwrap_or_default());
    }
    ensure!(
        total <= limit,
        "the steps' timeouts add up to {total:?}, more than the build's {limit:?}"
    );
    Ok(())
}

/// The API leaves the block out when no approval is needed.
#[hook]
pub fn read_approval(site: &Site, json: &Json) -> Result<Value> {
    site.flatten(&json!({"approvalRequired": json["approvalRequired"] == true}))
}

fn drop_global_from_id(cx: &mut Context) {
    cx.set_id(cx.id().replace("/locations/global/", "/"));
}

/// A global trigger's id names no location.
#[hook]
pub fn shorten_new_trigger_id(cx: &mut Context, _trigger: &mut Json) -> Result<()> {
    drop_global_from_id(cx);
    Ok(())
}

/// Nor does the id of its data source.
#[hook]
pub fn shorten_found_trigger_id(cx: &mut Context) -> Result<()> {
    drop_global_from_id(cx);
    Ok(())
}

/// An id that names no location is a global trigger's.
#[hook(fields("location"))]
pub fn locate_imported_trigger(cx: &mut Context) -> Result<()> {
    if cx.text("location").is_empty() {
        cx.set("location", "global")?;
        cx.refresh_id()?;
    }
    drop_global_from_id(cx);
    Ok(())
}

/// State from before triggers had regions holds no location.
#[hook]
pub fn read_global_by_default(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.url = request.url.replace("/locations//", "/locations/global/");
    Ok(())
}

/// An update wants the id in its body as well.
#[hook(fields("trigger_id"))]
pub fn send_trigger_id(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.set("id", cx.text("trigger_id"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_may_use_all_of_the_builds_time_and_no_more() {
        let check = |limit: &str| {
            let steps = json!([{"timeout": "60s"}, {}, {"timeout": "30s"}]);
            check_build(&from_json(&json!({"timeout": limit, "step": steps})))
        };
        assert!(check("90s").is_ok());
        assert!(check("89s").is_err());
        assert!(check("").is_err());
    }
}
