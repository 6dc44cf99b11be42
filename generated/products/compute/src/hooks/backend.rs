/* Copied by tfsmith. Edit overrides/compute/hooks/backend.rs instead. */ //! Backend services and buckets, and their health checks.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::key_of_parts;

use super::common::{has_attribute, is_beta, is_unset};
use super::links::{action, path_of, relative};
use super::operation::perform;

/// What only the backends of a managed load balancer have, as attribute and as field.
const CAPACITY: [(&str, &str); 8] = [
    ("capacity_scaler", "capacityScaler"),
    ("max_connections", "maxConnections"),
    ("max_connections_per_instance", "maxConnectionsPerInstance"),
    ("max_connections_per_endpoint", "maxConnectionsPerEndpoint"),
    ("max_rate", "maxRate"),
    ("max_rate_per_instance", "maxRatePerInstance"),
    ("max_rate_per_endpoint", "maxRatePerEndpoint"),
    ("max_utilization", "maxUtilization"),
];

/// What tells two backends of one group apart. The order and the repeat decide a backend's place.
const IDENTIFYING_SETTINGS: [&str; 12] = [
    "balancing_mode",
    "capacity_scaler",
    "description",
    "max_rate",
    "max_rate_per_instance",
    "max_connections",
    "max_connections_per_instance",
    "max_rate_per_instance",
    "max_connections_per_endpoint",
    "max_rate_per_endpoint",
    "max_utilization",
    "failover",
];

/// Each kind of health check: its block, its field, its type and its usual port.
const PROBES: [(&str, &str, &str, Option<i64>); 7] = [
    ("http_health_check", "httpHealthCheck", "HTTP", Some(80)),
    ("https_health_check", "httpsHealthCheck", "HTTPS", Some(443)),
    ("http2_health_check", "http2HealthCheck", "HTTP2", Some(443)),
    ("tcp_health_check", "tcpHealthCheck", "TCP", Some(80)),
    ("ssl_health_check", "sslHealthCheck", "SSL", Some(443)),
    ("grpc_health_check", "grpcHealthCheck", "GRPC", None),
    (
        "grpc_tls_health_check",
        "grpcTlsHealthCheck",
        "GRPC_WITH_TLS",
        None,
    ),
];

/// Whether a group is a global or regional one of endpoints, which has no utilization.
fn lacks_utilization(group: &str) -> bool {
    matches!(
        group.split('/').collect::<Vec<_>>().as_slice(),
        [.., "global", "networkEndpointGroups", _] | [.., "regions", _, "networkEndpointGroups", _]
    )
}

/// Identifies a backend by its group's path and its settings, with numbers as exact as the API keeps them.
#[hook]
pub fn identify_backend(backend: &Value) -> String {
    let group = backend.at("group").as_str();
    let settings = IDENTIFYING_SETTINGS
        .into_iter()
        .filter(|name| *name != "max_utilization" || !lacks_utilization(group))
        .filter_map(|name| match backend.entries().get(name)? {
            Value::Float(number) => Some(format!("{number:.6}")),
            setting => Some(setting.to_text()),
        });
    key_of_parts(std::iter::once(relative(group).to_owned()).chain(settings))
}

/// A sample rate means nothing while logging is off.
#[hook(sees_unknown)]
pub fn ignore_while_not_logging(change: &Change) -> bool {
    is_unset(change.proposed_or_prior("log_config.0.enable"))
}

/// Leaves out what the API fills in and then refuses to take back.
#[hook(json("backends"))]
pub fn encode_backend_service(cx: &mut Context, body: &mut Json) -> Result<()> {
    for backend in body.items_mut("backends") {
        if lacks_utilization(backend.text("group")) {
            backend.set("maxUtilization", Json::Null);
        }
    }
    if body.get("backends").is_some() && cx.text("cdn_policy.0.cache_mode") == "USE_ORIGIN_HEADERS"
    {
        drop_unused_lifetimes(cx, body)?;
    }
    Ok(())
}

/// The API refuses the lifetimes that a cache mode has no use for, and state may still hold them.
#[hook(fields("cdn_policy"))]
pub fn drop_unused_lifetimes(cx: &mut Context, body: &mut Json) -> Result<()> {
    let unused: &[&str] = match cx.text("cdn_policy.0.cache_mode") {
        "USE_ORIGIN_HEADERS" => &["clientTtl", "defaultTtl", "maxTtl"],
        "FORCE_CACHE_ALL" => &["maxTtl"],
        _ => &[],
    };
    for lifetime in unused {
        body.remove(&format!("cdnPolicy.{lifetime}"));
    }
    Ok(())
}

/// A load balancer that is not managed refuses capacities, even zero ones.
#[hook(fields("load_balancing_scheme"), json("backends"))]
pub fn encode_region_backend_service(cx: &mut Context, body: &mut Json) -> Result<()> {
    let scheme = cx.text("load_balancing_scheme");
    if scheme.ends_with("_MANAGED") {
        return Ok(());
    }
    // Only this policy turns subsetting off.
    if has_attribute(cx, "subsetting") && scheme != "EXTERNAL" && body.get("subsetting").is_none() {
        body.set("subsetting.policy", "NONE");
    }
    let mut backends = body.remove("backends");
    for backend in backends.as_array_mut().into_iter().flatten() {
        for (_, field) in CAPACITY {
            backend.remove(field);
        }
    }
    body.set("backends", backends);
    Ok(())
}

/// The API keeps hash settings under a policy that has no use for them, and reports no subsetting as a policy.
#[hook]
pub fn decode_backend_service(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if !matches!(body.text("localityLbPolicy"), "" | "MAGLEV" | "RING_HASH") {
        body.remove("consistentHash");
    }
    if body.text("subsetting.policy") == "NONE" {
        body.remove("subsetting");
    }
    Ok(())
}

/// Holds the backends' capacities against the kind of load balancer.
#[hook(fields("backend", "load_balancing_scheme"))]
pub fn check_backend_capacity(_client: &Client, plan: &mut Plan) -> Result<()> {
    let backends = plan.get("backend").items();
    match plan.get("load_balancing_scheme").as_str() {
        "" | "INTERNAL_MANAGED" => {}
        scheme @ ("INTERNAL" | "EXTERNAL") => {
            for (name, _) in CAPACITY {
                ensure!(
                    backends.iter().all(|backend| backend.at(name).is_empty()),
                    "a backend cannot set {name} under the scheme {scheme}"
                );
            }
        }
        scheme => ensure!(
            backends.is_empty()
                || !backends
                    .iter()
                    .all(|backend| is_unset(backend.at("capacity_scaler"))),
            "under the scheme {scheme}, at least one backend needs a capacity_scaler above zero"
        ),
    }
    Ok(())
}

/// A write ignores a security policy, which has a method of its own.
#[hook]
pub fn set_security_policy(
    cx: &mut Context,
    _reply: &mut Json,
    field: Field,
    method: &str,
) -> Result<()> {
    if !cx.has_change(field) {
        return Ok(());
    }
    let body = match path_of(cx, cx.text(field), "securityPolicies", "global")?.as_str() {
        "" => json!({}),
        policy => json!({"securityPolicy": policy}),
    };
    perform(cx, &action(cx, method)?.with_body(body))
}

/// In beta, a regional security policy is set again after the create.
#[hook]
pub fn set_regional_security_policy(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !is_beta(cx) || cx.get("security_policy").is_empty() {
        return Ok(());
    }
    let body = json!({"securityPolicy": cx.expand("security_policy")?});
    perform(cx, &action(cx, "setSecurityPolicy")?.with_body(body))
}

/// The API wants to be told the check's type, and a fixed port even where it is the usual one.
#[hook(fields("http_health_check"))]
pub fn encode_health_check(cx: &mut Context, body: &mut Json) -> Result<()> {
    let probe = PROBES
        .into_iter()
        .find(|(block, ..)| !cx.get(block).is_empty());
    let (block, field, kind, usual_port) =
        probe.context("a health check needs a block such as http_health_check")?;
    let settings = cx.get(block).at("0");
    let is_fixed = match settings.at("port_specification").as_str() {
        "" => settings.at("port_name").is_empty(),
        specification => specification == "USE_FIXED_PORT",
    };
    let port = format!("{field}.port");
    if is_fixed && body.at(&port).is_null() {
        body.set(
            &port,
            usual_port.with_context(|| format!("{block} needs a port"))?,
        );
    }
    body.set("type", kind);
    Ok(())
}

/// Sees no change between no port and the usual one, which [`encode_health_check`] sent for it.
#[hook]
pub fn same_probe_port(change: &Change) -> bool {
    let Some(block) = change.path.strip_suffix(".0.port") else {
        return false;
    };
    let specification = change.proposed_or_prior(&format!("{block}.0.port_specification"));
    change.new.is_empty()
        && specification.is_known()
        && matches!(specification.as_str(), "" | "USE_FIXED_PORT")
        && PROBES
            .iter()
            .any(|probe| probe.0 == block && probe.3.unwrap_or(0) == change.old.as_int())
}

/// Holds an HTTP check's port and port name against the way that it says to find the port.
#[hook(fields("http_health_check"))]
pub fn check_probe_port(_client: &Client, plan: &mut Plan) -> Result<()> {
    let settings = plan.get("http_health_check.0");
    let (port, name) = (settings.at("port"), settings.at("port_name"));
    match settings.at("port_specification").as_str() {
        "USE_NAMED_PORT" => ensure!(
            port.is_empty() && !is_unset(name),
            "with USE_NAMED_PORT, http_health_check takes a port_name and no port"
        ),
        "USE_SERVING_PORT" => ensure!(
            port.is_empty() && name.is_empty(),
            "with USE_SERVING_PORT, http_health_check takes neither a port nor a port_name"
        ),
        _ => {}
    }
    Ok(())
}

/// The API leaves out a log configuration that is off.
#[hook]
pub fn read_probe_logging(_site: &Site, json: &Json) -> Result<Value> {
    Ok(json!([{"enable": json["enable"] == true}]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utilization_tells_backends_apart_only_where_they_have_one() {
        let key = |group: &str, utilization: f64| {
            identify_backend(&json!({"group": group, "max_utilization": utilization}).into())
        };
        let (serverless, zonal) = (
            "projects/p/regions/r/networkEndpointGroups/g",
            "projects/p/zones/z/instanceGroups/g",
        );
        assert_eq!(
            key(serverless, 0.8),
            key(&format!("https://example.com/v1/{serverless}"), 0.0)
        );
        assert_eq!(key(zonal, 0.8), key(zonal, 0.800_000_011));
        assert_ne!(key(zonal, 0.8), key(zonal, 0.5));
    }

    #[test]
    fn a_sample_rate_counts_while_state_says_that_logging_is_on() {
        let logging = |enable: Json| Value::from(json!({"log_config": [{"enable": enable}]}));
        let hides =
            |old, new| ignore_while_not_logging(&Change::at("", &logging(old), &logging(new)));
        assert!(hides(json!(true), json!(false)) && hides(json!(false), Json::Null));
        assert!(!hides(json!(true), Json::Null));
    }

    #[test]
    fn the_usual_port_is_kept_only_where_the_port_is_known_to_be_fixed() {
        let prior = Value::from(json!({"tcp_health_check": [{"port": 80}]}));
        let hides = |specification: Value| {
            let check = Value::map([("port_specification", specification)]);
            let proposed = Value::map([("tcp_health_check", vec![check].into())]);
            same_probe_port(&Change::at("tcp_health_check.0.port", &prior, &proposed))
        };
        assert!(hides(Value::Null));
        assert!(!hides(Value::Unknown) && !hides("USE_SERVING_PORT".into()));
    }
}
