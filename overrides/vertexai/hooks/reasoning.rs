//! Reasoning engines, and the traffic to their revisions.

use tfsmith_google::hooks::{PAGING, parse_time};
use tfsmith_rest::camel_case;
use tfsmith_rest::hook::prelude::*;

const ENGINE: &str = "projects/{{project}}/locations/{{region}}/reasoningEngines/{{name}}";
const TARGETS: &str = "traffic_config.0.traffic_split_manual.0.targets";

/// The words that stand for a revision, from the newest on.
const KEYWORDS: [&str; 2] = ["LATEST", "PREVIOUS"];

/// With the deletion policy `FORCE`, an engine's sessions and memories go with it.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    tfsmith_google::hooks::force_by_policy(cx, request)
}

/// The service adds a variable of its own.
#[hook]
pub fn read_own_variables(site: &Site, json: &Json) -> Result<Value> {
    let variables = json.items("").iter();
    let own = variables
        .filter(|variable| variable["name"] != "GOOGLE_CLOUD_AGENT_ENGINE_ENABLE_TELEMETRY");
    site.flatten(&own.cloned().collect())
}

/// The API refuses some of its own defaults when they are sent back, even outside the mask.
#[hook(fields("spec"))]
pub fn drop_unchanged_specs(cx: &mut Context, request: &mut Request) -> Result<()> {
    for name in ["spec", "context_spec", "traffic_config"] {
        if !cx.has_change(name) {
            request.body.remove(&camel_case(name));
        }
    }
    Ok(())
}

/// The API takes only a revision's full name, where users may write its id or a keyword.
#[hook(fields("name"))]
pub fn send_revision(site: &Site, value: &Value) -> Result<Json> {
    let (cx, revision) = (site.context(), value.as_str());
    if revision.is_empty()
        || revision.starts_with("projects/")
        || revision.contains("/runtimeRevisions/")
    {
        return Ok(revision.into());
    }
    ensure!(
        !cx.text("name").is_empty(),
        "a new engine has no revision {revision}: first apply it with traffic_split_always_latest"
    );
    let Some(age) = KEYWORDS.iter().position(|keyword| *keyword == revision) else {
        return Ok(format!("{}/runtimeRevisions/{revision}", cx.fill(ENGINE)?).into());
    };
    let revisions = list_revisions(cx)?;
    let name = newest_first(&revisions).get(age).copied();
    Ok(name
        .with_context(|| format!("the engine has no {revision} revision"))?
        .into())
}

fn list_revisions(cx: &Context) -> Result<Vec<Json>> {
    let request = cx.request(Method::Get, &format!("{ENGINE}/runtimeRevisions"))?;
    let page = cx.send(&request)?;
    let key = match page.items("runtimeRevisions") {
        [] => "reasoningEngineRuntimeRevisions",
        _ => "runtimeRevisions",
    };
    cx.items(request, PAGING, key).after(page)?.collect()
}

/// Revisions of the same moment are told apart by their numbers.
fn newest_first(revisions: &[Json]) -> Vec<&str> {
    let mut ranked: Vec<_> = (revisions.iter())
        .filter_map(|revision| {
            let name = revision["name"].as_str()?;
            let number = name.rsplit(['/', '-']).next()?.parse::<u64>().ok();
            Some((parse_time(revision.text("createTime")).ok(), number, name))
        })
        .collect();
    ranked.sort_unstable();
    ranked.into_iter().rev().map(|(.., name)| name).collect()
}

/// State has a revision's full name. A keyword is resolved anew only when the spec or the number of targets changes.
#[hook(fields("spec", "traffic_config.traffic_split_manual.targets"))]
pub fn same_revision(change: &Change) -> bool {
    let (old, new) = (change.old.as_str(), change.new.as_str());
    if old.is_empty() || new.is_empty() {
        return false;
    }
    if KEYWORDS.contains(&new) {
        return !changes(change.prior.at("spec"), change.proposed.at("spec"))
            && change.prior.at(TARGETS).items().len() == change.proposed.at(TARGETS).items().len();
    }
    old.ends_with(&format!("/{new}")) || old.ends_with(&format!("/rev-{new}"))
}

/// Whether `new` sets anything that `old` lacks. What it leaves out may be the server's.
fn changes(old: &Value, new: &Value) -> bool {
    match new {
        Value::Unknown => true,
        _ if new.is_empty() => false,
        Value::Map(entries) => entries
            .iter()
            .any(|(name, entry)| changes(old.field(name), entry)),
        Value::List(items) => {
            items.len() != old.items().len()
                || old
                    .items()
                    .iter()
                    .zip(items)
                    .any(|(old, new)| changes(old, new))
        }
        _ => old != new,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn revisions_are_ordered_by_time_and_then_by_number() {
        let revisions = [
            json!({"name": "e/rev-9", "createTime": "2030-01-01T00:00:00Z"}),
            json!({"name": "e/rev-2", "createTime": "2030-01-01T00:00:00.5Z"}),
            json!({"name": "e/rev-10", "createTime": "2030-01-01T00:00:00Z"}),
        ];
        assert_eq!(newest_first(&revisions), ["e/rev-2", "e/rev-10", "e/rev-9"]);
    }

    #[test]
    fn a_short_name_is_its_revision_and_a_keyword_is_while_the_spec_stays() {
        let engine = |revision: &str, spec: Json| {
            let split = json!({"targets": [{"runtime_revision_name": revision}]});
            from_json(
                &json!({"spec": [spec], "traffic_config": [{"traffic_split_manual": [split]}]}),
            )
        };
        let prior = engine(
            "e/runtimeRevisions/rev-3",
            json!({"agent_framework": "adk", "effective_identity": "robot"}),
        );
        let path = format!("{TARGETS}.0.runtime_revision_name");
        let hides = |revision, framework| {
            let proposed = engine(revision, json!({"agent_framework": framework}));
            same_revision(&Change::at(&path, &prior, &proposed))
        };
        assert!(hides("rev-3", "adk") && hides("3", "other") && hides("LATEST", "adk"));
        assert!(!hides("13", "adk"));
        assert!(!hides("LATEST", "other"));
    }
}
