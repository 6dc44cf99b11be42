/* Copied by tfsmith. Edit overrides/sql/hooks/instance_body.rs instead. */ //! An instance as the API writes it, where that is more than its fields say.

use tfsmith_rest::hook::prelude::*;

/// The API has its 64-bit numbers as text.
pub(super) fn quote_number(body: &mut Json, path: &str) {
    if let Some(number) = body.at_mut(path).filter(|own| own.is_number()) {
        *number = number.to_string().into();
    }
}

/// The planned settings as every write has them, or null.
pub(super) fn settings_json(cx: &Context) -> Result<Json> {
    let mut settings = cx.expand("settings")?;
    tidy_settings(&mut settings, cx.text("database_version"));
    Ok(settings)
}

fn tidy_settings(settings: &mut Json, version: &str) {
    for path in ["", "ipConfiguration"] {
        if let Some(Json::Object(fields)) = settings.at_mut(path) {
            fields.retain(|_, field| !field.is_null());
        }
    }
    for path in [
        "settingsVersion",
        "dataDiskSizeGb",
        "storageAutoResizeLimit",
    ] {
        quote_number(settings, path);
    }
    if settings.at("readPoolAutoScaleConfig.enabled").is_empty() {
        settings.remove("readPoolAutoScaleConfig");
    }
    if let Some(addressing) = settings.at_mut("ipConfiguration") {
        // The forerunner of `sslMode`, which would otherwise have to agree with it.
        addressing.set("requireSsl", Json::Null);
        let private_path = "enablePrivatePathForGoogleCloudServices";
        if version.starts_with("SQLSERVER") && addressing[private_path].is_empty() {
            addressing.remove(private_path);
        }
    }
}

/// Whether it is a replica that is to keep a binary log, which it can only once it exists.
pub(super) fn logs_later(cx: &Context) -> bool {
    !cx.text("master_instance_name").is_empty()
        && cx
            .get("settings.backup_configuration.binary_log_enabled")
            .as_bool()
}

/// The body of a create.
#[hook]
pub fn encode_instance(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("region", cx.placeholder("region")?);
    body.remove("replicationCluster");
    if let Some(settings) = body.at_mut("settings") {
        tidy_settings(settings, cx.text("database_version"));
    }
    if logs_later(cx) {
        body.set("settings.backupConfiguration.binaryLogEnabled", false);
    }
    quote_number(
        body,
        "replicaConfiguration.mysqlReplicaConfiguration.masterHeartbeatPeriod",
    );
    Ok(())
}

/// Keeps what the API forgets or decides for itself, and shortens what it qualifies.
#[hook]
pub fn decode_instance(cx: &mut Context, body: &mut Json) -> Result<()> {
    if body["settings"].is_object() {
        let reported = body.at("settings.availabilityType").clone();
        body.set("settings.effectiveAvailabilityType", reported);
        if body["instanceType"] == "READ_POOL_INSTANCE" {
            let known = Some(cx.text("settings.availability_type")).filter(|own| !own.is_empty());
            body.set("settings.availabilityType", known.unwrap_or("ZONAL"));
        }
    }
    if body["replicaConfiguration"].is_object() {
        // It is not stored. Were it absent, state would lose the values that were sent.
        body.set("replicaConfiguration.mysqlReplicaConfiguration", json!({}));
    }
    let project = cx.fill("{{project}}:")?;
    if let Some(primary) = body.text("masterInstanceName").strip_prefix(&project) {
        body["masterInstanceName"] = primary.into();
    }
    // A create that failed halfway has left the whole path.
    if cx.id().contains('/') {
        cx.refresh_id()?;
    }
    Ok(())
}

/// Sends a set of blocks as the one object that the API has.
#[hook]
pub fn send_only_member(site: &Site, value: &Value) -> Result<Json> {
    Ok(site.expand(value)?.remove("0"))
}

/// Reads that object, even an empty one, as a set.
#[hook]
pub fn read_only_member(site: &Site, json: &Json) -> Result<Value> {
    match json {
        Json::Null => Ok(Value::Null),
        object => tfsmith_rest::hooks::read_as_block(site, &json!([object])),
    }
}

/// Reads each object of a list as a block, even an empty one.
#[hook]
pub fn read_every_item(site: &Site, json: &Json) -> Result<Value> {
    let mut blocks = Vec::new();
    for item in json.items("") {
        blocks.extend_from_slice(read_only_member(site, item)?.items());
    }
    Ok(blocks.into())
}

/// Reads the first address of this type.
#[hook]
pub fn read_address(site: &Site, _json: &Json, kind: &str) -> Result<Value> {
    let mut addresses = site.enclosing_json().items("ipAddresses").iter();
    let found = addresses.find(|address| address["type"] == kind);
    Ok(found.map_or("", |address| address.text("ipAddress")).into())
}

/// Reads the first address of all. An instance that has none keeps the last that it had.
#[hook]
pub fn read_first_address(site: &Site, _json: &Json) -> Result<Value> {
    Ok(match site.enclosing_json().items("ipAddresses") {
        [first, ..] => first.text("ipAddress").into(),
        [] => site.current().clone(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_lose_what_the_api_would_refuse() {
        let tidied = |version| {
            let mut settings = json!({
                "dataDiskSizeGb": 10,
                "dataCacheConfig": null,
                "readPoolAutoScaleConfig": {"minNodeCount": 1},
                "ipConfiguration": {"enablePrivatePathForGoogleCloudServices": false},
            });
            tidy_settings(&mut settings, version);
            settings
        };
        assert_eq!(
            tidied("SQLSERVER_2022_WEB"),
            json!({"dataDiskSizeGb": "10", "ipConfiguration": {"requireSsl": null}})
        );
        assert_eq!(
            tidied("MYSQL_8_4")["ipConfiguration"],
            json!({"requireSsl": null, "enablePrivatePathForGoogleCloudServices": false})
        );
    }
}
