//! Instances and their endpoints.

use tfsmith_rest::hook::prelude::*;

use std::collections::HashSet;

const ENDPOINTS: &str = "desired_auto_created_endpoints";
/// What `ENDPOINTS` replaces.
const CONNECTIONS: &str = "desired_psc_auto_connections";

/// A read fills in the endpoints, also for a configuration that has none, as after an import.
#[hook(fields("desired_auto_created_endpoints"))]
pub fn keep_endpoints_left_out(change: &Change) -> bool {
    change.proposed_or_prior(ENDPOINTS) == change.prior.at(ENDPOINTS)
}

/// The block's presence is the API's backup mode.
#[hook]
pub fn expand_backups(site: &Site, value: &Value) -> Result<Json> {
    let mut config = site.expand(value)?;
    let mode = if value.items().is_empty() {
        "DISABLED"
    } else {
        "ENABLED"
    };
    config.set("automatedBackupMode", mode);
    Ok(config)
}

/// Backups that are off are no block.
#[hook]
pub fn flatten_backups(site: &Site, json: &Json) -> Result<Value> {
    if json["automatedBackupMode"] == "DISABLED" {
        return Ok(Value::Null);
    }
    site.flatten(json)
}

/// Asks for a connection in each desired network, and always says whether backups are on.
#[hook(fields(
    "desired_auto_created_endpoints",
    "desired_psc_auto_connections",
    "automated_backup_config"
))]
pub fn encode_instance(cx: &mut Context, body: &mut Json) -> Result<()> {
    let connection = |desired: &Value| json!({"projectId": desired.at("project_id").as_str(), "network": desired.at("network").as_str()});
    let [endpoints, connections] = [ENDPOINTS, CONNECTIONS].map(|name| cx.get(name).items());
    if !endpoints.is_empty() {
        let connections: Json = endpoints
            .iter()
            .map(|desired| json!({"pscAutoConnection": connection(desired)}))
            .collect();
        body.set("endpoints", json!([{"connections": connections}]));
    } else if !connections.is_empty() {
        body.set(
            "pscAutoConnections",
            connections.iter().map(connection).collect::<Json>(),
        );
    }
    body.set(
        "automatedBackupConfig",
        cx.expand("automated_backup_config")?,
    );
    Ok(())
}

/// Reads the networks of the connections that the service made, into the attribute that is in use.
#[hook(fields("desired_auto_created_endpoints", "desired_psc_auto_connections"))]
pub fn decode_desired_networks(cx: &mut Context, body: &mut Json) -> Result<()> {
    if let Some(connections) = body["pscAutoConnections"].as_array() {
        return cx.set(CONNECTIONS, networks_of(connections));
    }
    let connections = body
        .items("endpoints")
        .iter()
        .flat_map(|endpoint| endpoint.items("connections"));
    let networks = networks_of(connections.map(|connection| &connection["pscAutoConnection"]));
    if networks.is_empty() {
        return Ok(());
    }
    let in_use = if cx.get(CONNECTIONS).is_empty() {
        ENDPOINTS
    } else {
        CONNECTIONS
    };
    cx.set(in_use, networks)
}

/// Each network once, although it has several connections.
fn networks_of<'j>(connections: impl IntoIterator<Item = &'j Json>) -> Vec<Value> {
    let mut seen = HashSet::new();
    connections
        .into_iter()
        .filter_map(|connection| {
            connection["projectId"]
                .as_str()
                .zip(connection["network"].as_str())
        })
        .filter(|network| seen.insert(*network))
        .map(|(project, network)| {
            Value::map([("project_id", project.into()), ("network", network.into())])
        })
        .collect()
}

/// The certificates of an authority that Google manages are an object of their own.
#[hook(json("transitEncryptionMode", "serverCaMode", "managedServerCa"))]
pub fn fetch_certificate_authority(cx: &mut Context, body: &mut Json) -> Result<()> {
    if body["transitEncryptionMode"] == "SERVER_AUTHENTICATION"
        && body["serverCaMode"] != "CUSTOMER_MANAGED_CAS_CA"
    {
        let url = "projects/{{project}}/locations/{{location}}/instances/{{instance_id}}/certificateAuthority";
        let mut authority = cx.call(Method::Get, url, Json::Null)?;
        body.set("managedServerCa", authority.remove("managedServerCa"));
    }
    Ok(())
}

/// The endpoints are a field of their instance, which stays.
#[hook]
pub fn clear_endpoints(cx: &mut Context) -> Result<()> {
    let url = "projects/{{project}}/locations/{{region}}/instances/{{name}}?updateMask=endpoints";
    let body = json!({"async_instance_endpoints_deletion_enabled": true});
    cx.wait(&cx.call(Method::Patch, url, body)?).map(drop)
}

/// Leaves out the connections that the service made, which are in the same list.
#[hook]
pub fn flatten_user_endpoints(site: &Site, json: &Json) -> Result<Value> {
    let endpoints = json.items("").iter().filter_map(|endpoint| {
        let own: Vec<_> = endpoint
            .items("connections")
            .iter()
            .filter(|connection| !connection["pscConnection"].is_empty())
            .collect();
        (!own.is_empty()).then(|| json!({"connections": own}))
    });
    site.flatten(&endpoints.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endpoints_stay_unless_others_are_configured() {
        let instance = |endpoints: Json| from_json(&json!({ENDPOINTS: endpoints}));
        let prior = instance(json!([{"network": "a"}]));
        let hides = |new| keep_endpoints_left_out(&Change::at(ENDPOINTS, &prior, &instance(new)));
        assert!(hides(Json::Null));
        assert!(!hides(json!([{"network": "b"}])));
        assert!(!hides(json!([{"network": "a"}, {"network": "b"}])));
    }
}
