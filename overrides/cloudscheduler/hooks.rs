//! Cloud Scheduler's hooks.

use tfsmith_rest::hook::prelude::*;

const APP_ENGINE_AGENT: &str = "AppEngine-Google; (+http://code.google.com/appengine)";
const DEFAULT_SCOPE: &str = "https://www.googleapis.com/auth/cloud-platform";
const TOKENS: [&str; 2] = ["http_target.0.oauth_token", "http_target.0.oidc_token"];

/// The server ends a URL that has no path with a slash.
#[hook]
pub fn same_but_for_last_slash(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(Value::as_str);
    old.strip_suffix('/').unwrap_or(old) == new.strip_suffix('/').unwrap_or(new)
}

/// The server fills in a token's scope and audience.
#[hook(fields("http_target.uri"))]
pub fn keep_token_defaults(change: &Change) -> bool {
    let uri = |job: &Value| job.at("http_target.0.uri") == change.old;
    change.new.is_empty()
        && match change.path {
            "http_target.0.oauth_token.0.scope" => change.old.as_str() == DEFAULT_SCOPE,
            "http_target.0.oidc_token.0.audience" => uri(change.proposed),
            _ => false,
        }
}

/// A request has one `Authorization` header.
#[hook(fields("http_target.oauth_token", "http_target.oidc_token"))]
pub fn refuse_two_tokens(_client: &Client, plan: &mut Plan) -> Result<()> {
    ensure!(
        TOKENS.iter().any(|token| plan.get(token).is_empty()),
        "http_target takes oauth_token or oidc_token, not both"
    );
    Ok(())
}

fn is_reserved(header: &str) -> bool {
    header == "Content-Length" || header.contains("X-Google-") || header.contains("X-AppEngine-")
}

/// Refuses the headers that only the server sets.
#[hook]
pub fn refuse_reserved_headers(headers: &Value) -> Result<()> {
    match headers.entries().keys().find(|name| is_reserved(name)) {
        Some(name) => bail!("the header {name} is set by Cloud Scheduler alone"),
        None => Ok(()),
    }
}

/// Reads headers without what the server adds to them.
#[hook]
pub fn read_own_headers(site: &Site, json: &Json) -> Result<Value> {
    let Some(headers) = json.as_object() else {
        return Ok(Value::Null);
    };
    let has_token = TOKENS
        .iter()
        .any(|token| !site.context().get(token).is_empty());
    Ok(Value::map(headers.iter().filter_map(|(name, value)| {
        let value = own_part(name, value.as_str()?, has_token)?;
        Some((name.as_str(), value.into()))
    })))
}

fn own_part(name: &str, value: &str, has_token: bool) -> Option<String> {
    match (name, value) {
        ("User-Agent", APP_ENGINE_AGENT | "Google-Cloud-Scheduler")
        | ("Content-Type", "application/octet-stream") => None,
        ("User-Agent", _) => Some(value.replace(APP_ENGINE_AGENT, "").trim().to_owned()),
        ("Authorization", _) if has_token => None,
        _ => (!is_reserved(name)).then(|| value.to_owned()),
    }
}

/// The API has no such field, only the job's state.
#[hook(json("state"))]
pub fn read_paused(site: &Site, _json: &Json) -> Result<Value> {
    Ok((site.enclosing_json()["state"] == "PAUSED").into())
}

/// The API may answer with a host in place of the routing's parts, so only an import reads them.
#[hook(fields("app_engine_http_target"))]
pub fn read_routing(site: &Site, json: &Json) -> Result<Value> {
    if json.is_null() || site.context().get("app_engine_http_target").is_empty() {
        return site.flatten(json);
    }
    Ok(site.current().clone())
}

/// A job is paused and resumed by methods of their own.
#[hook(fields("paused"))]
pub fn pause_or_resume(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if cx.is_new() || cx.has_change("paused") {
        let verb = if cx.get("paused").as_bool() {
            ":pause"
        } else {
            ":resume"
        };
        let job = "projects/{{project}}/locations/{{region}}/jobs/{{name}}";
        cx.call(Method::Post, &[job, verb].concat(), json!({}))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_users_part_of_a_header_is_read() {
        let agent = format!("mine {APP_ENGINE_AGENT}");
        assert_eq!(
            own_part("User-Agent", &agent, false).as_deref(),
            Some("mine")
        );
        assert_eq!(own_part("X-AppEngine-Cron", "true", false), None);
        assert_eq!(own_part("Authorization", "x", true), None);
        assert_eq!(own_part("Authorization", "x", false).as_deref(), Some("x"));
    }
}
