/* Copied by tfsmith. Edit overrides/storage/hooks/bucket.rs instead. */ //! Writing and reading a bucket.

use tfsmith_google::hooks::{COMPUTE, endpoint_of};
use tfsmith_rest::hook::prelude::*;

/// What a patch can change: the attributes of a field, the field, and the JSON that stands for
/// none of them being set. Without that, the field then stays as it is.
const CHANGEABLE: &[(&[&str], &str, Option<&str>)] = &[
    (&["autoclass"], "autoclass", Some(r#"{"enabled": false}"#)),
    (&["cors"], "cors", Some("null")),
    (
        &["default_event_based_hold"],
        "defaultEventBasedHold",
        Some("false"),
    ),
    (&["effective_labels"], "labels", Some("null")),
    (&["encryption"], "encryption", Some("null")),
    (&["ip_filter"], "ipFilter", None),
    (&["lifecycle_rule"], "lifecycle", None),
    (&["logging"], "logging", Some("null")),
    (
        &["public_access_prevention", "uniform_bucket_level_access"],
        "iamConfiguration",
        None,
    ),
    (
        &["requester_pays"],
        "billing",
        Some(r#"{"requesterPays": false}"#),
    ),
    (&["retention_policy"], "retentionPolicy", Some("null")),
    (&["rpo"], "rpo", Some("null")),
    (&["soft_delete_policy"], "softDeletePolicy", None),
    (&["storage_class"], "storageClass", None),
    (&["versioning"], "versioning", None),
    (&["website"], "website", None),
];

#[hook]
pub fn create_bucket(cx: &mut Context) -> Result<()> {
    cx.standard_create()
}

#[hook]
pub fn update_bucket(cx: &mut Context) -> Result<()> {
    cx.standard_update()
}

/// Locks the retention policy, as it was just written, once the configuration first asks for that.
#[hook(fields("retention_policy.is_locked"))]
pub fn lock_if_asked(cx: &mut Context) -> Result<()> {
    const IS_LOCKED: &str = "retention_policy.0.is_locked";
    if !cx.get(IS_LOCKED).as_bool() || cx.prior(IS_LOCKED).as_bool() {
        return Ok(());
    }
    let written = match cx.reply().get("metageneration") {
        Some(version) => version.clone(),
        None => cx
            .call(Method::Get, "b/{{name}}", Json::Null)?
            .remove("metageneration"),
    };
    let request = (cx.request(Method::Post, "b/{{name}}/lockRetentionPolicy")?)
        .with_query("ifMetagenerationMatch", from_json(&written).to_text());
    cx.send(&request).map(drop)
}

/// No create can lock a retention policy, and Autoclass is off unless it is sent.
#[hook]
pub fn encode_new_bucket(_cx: &mut Context, body: &mut Json) -> Result<()> {
    ensure!(!body.text("name").is_empty(), "a bucket needs a name");
    if body.at("autoclass.enabled").is_empty() {
        body.remove("autoclass");
    }
    complete(body);
    body.remove("retentionPolicy.isLocked");
    Ok(())
}

/// The API merges a patch at every depth, so it has only what changed, and null for what is to go.
#[hook]
pub fn encode_bucket_changes(cx: &mut Context, body: &mut Json) -> Result<()> {
    let mut whole = std::mem::replace(body, json!({}));
    complete(&mut whole);
    for (attributes, field, unset) in CHANGEABLE {
        match (whole.remove(field), unset) {
            _ if !attributes.iter().any(|name| cx.has_change(name)) => {}
            (Json::Null, Some(unset)) if attributes.iter().all(|name| cx.get(name).is_empty()) => {
                body.set(field, serde_json::from_str::<Json>(unset)?);
            }
            (Json::Null, _) => {}
            (value, _) => body.set(field, value),
        }
    }
    if let Some(Json::Object(labels)) = body.get_mut("labels") {
        for key in cx.prior("effective_labels").entries().keys() {
            labels.entry(key).or_insert(Json::Null);
        }
    }
    Ok(())
}

/// Leaves out what the server says of itself, and spells out a filter that lets in no public address.
fn complete(body: &mut Json) {
    body.remove("softDeletePolicy.effectiveTime");
    if let Some(Json::Object(encryption)) = body.get_mut("encryption") {
        for enforcement in encryption.values_mut() {
            enforcement.remove("effectiveTime");
        }
    }
    if let Some(filter) = body.get_mut("ipFilter")
        && filter.at("publicNetworkSource").is_empty()
    {
        filter.set("publicNetworkSource.allowedIpCidrRanges", json!([]));
    }
}

fn is_updated(cx: &Context) -> bool {
    !cx.is_new() && cx.reply_status().is_some()
}

/// An update stores what was planned. Its plan has promised others that `updated` stays as it is.
#[hook]
pub fn trust_bucket_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    if is_updated(cx) {
        request.skip();
    }
    Ok(())
}

/// Spells out what the API says by leaving a field out.
#[hook(fields("enable_object_retention", "rpo"))]
pub fn decode_bucket(cx: &mut Context, bucket: &mut Json) -> Result<()> {
    for (path, absent) in [
        ("billing.requesterPays", json!(false)),
        ("hierarchicalNamespace.enabled", json!(false)),
        (
            "iamConfiguration.uniformBucketLevelAccess.enabled",
            json!(false),
        ),
        ("lifecycle.rule", json!([])),
    ] {
        if bucket.at(path).is_null() {
            bucket.set(path, absent);
        }
    }
    if bucket
        .at("ipFilter.publicNetworkSource.allowedIpCidrRanges")
        .is_empty()
    {
        bucket.remove("ipFilter.publicNetworkSource");
    }
    if is_updated(cx) {
        return Ok(());
    }
    if !bucket.text("rpo").is_empty() {
        cx.set("rpo", bucket.text("rpo"))?;
    }
    cx.set(
        "enable_object_retention",
        bucket.text("objectRetention.mode") == "Enabled",
    )
}

/// A bucket gives only its project's number. Compute Engine knows the id, if it is enabled and may
/// be asked, and otherwise the provider's project is the best guess.
#[hook(fields("project"))]
pub fn find_bucket_project(cx: &mut Context, bucket: &mut Json) -> Result<()> {
    if !cx.text("project").is_empty() {
        return Ok(());
    }
    let usual = cx.placeholder("project").unwrap_or_default();
    let is_id = |project: &str| project.parse::<u64>().is_err();
    if cx.is_new() && !cx.is_data_source() && is_id(&usual) {
        return cx.set("project", usual);
    }
    let number = from_json(&bucket["projectNumber"]).to_text();
    let found = endpoint_of(cx, &COMPUTE).and_then(|base| {
        cx.send_once(&Request::new(
            Method::Get,
            format!("{base}projects/{number}"),
        ))
    });
    let id = found
        .ok()
        .and_then(|own| Some(own["name"].as_str()?.to_owned()));
    cx.set("project", id.unwrap_or(usual))
}

/// The data source manages no labels, so it has them in `effective_labels` alone.
#[hook(fields("labels", "terraform_labels"))]
pub fn manage_no_labels(cx: &mut Context) -> Result<()> {
    cx.set("labels", Value::map::<String>([]))?;
    cx.set("terraform_labels", Value::map::<String>([]))
}

/// The API has its 64-bit numbers as text.
#[hook]
pub fn send_whole_seconds(_site: &Site, value: &Value) -> Result<Json> {
    let text = value.to_text();
    let seconds: i64 =
        (text.parse().ok()).with_context(|| format!("{text:?} is no whole number"))?;
    Ok(seconds.to_string().into())
}

#[hook]
pub fn send_in_capitals(_site: &Site, regions: &Value) -> Result<Json> {
    Ok(regions
        .items()
        .iter()
        .map(|own| own.as_str().to_uppercase())
        .collect())
}

/// A rule with nothing in it is still sent.
#[hook]
pub fn send_cors(site: &Site, rules: &Value) -> Result<Json> {
    let send = |rule: &Value| {
        let mut sent = site.expand(&Value::List(vec![rule.clone()]))?;
        Ok(sent.at_mut("0").map_or(json!({}), Json::take))
    };
    rules.items().iter().map(send).collect()
}

/// The API may drop the rules that have nothing in them, which then stay where they were.
#[hook]
pub fn read_cors(site: &Site, json: &Json) -> Result<Value> {
    let read = |rule: &Json| {
        Ok(site
            .flatten(&json!([rule]))?
            .item(0)
            .entries()
            .clone()
            .into())
    };
    let mut rules: Vec<Value> = json.items("").iter().map(read).collect::<Result<_>>()?;
    let known = site.current().items();
    if rules.len() < known.len() {
        for (index, rule) in known.iter().enumerate() {
            if rule.entries().values().all(Value::is_empty) {
                rules.insert(index.min(rules.len()), Value::map::<String>([]));
            }
        }
    }
    Ok(Value::List(rules))
}
