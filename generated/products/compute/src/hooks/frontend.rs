/* Copied by tfsmith. Edit overrides/compute/hooks/frontend.rs instead. */ //! Forwarding rules, proxies, certificates and service attachments.

use tfsmith_google::hooks::name_from_prefix;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::key_of_parts;

use super::common::is_unset;
use super::links::{named_in, relative};

fn is_service_attachment(target: &str) -> bool {
    target.contains("/serviceAttachments/")
}

/// The API refuses labels on the create of a Private Service Connect rule. They are set afterwards.
#[hook(json("target"))]
pub fn defer_private_labels(_cx: &mut Context, request: &mut Request) -> Result<()> {
    let target = request.body.text("target");
    if is_service_attachment(target) || matches!(target, "all-apis" | "vpc-sc") {
        request.body.remove("labels");
    }
    Ok(())
}

/// Replaces a rule for the changes that its kind cannot take in place, and a closed connection on request.
#[hook(fields(
    "target",
    "psc_connection_status",
    "allow_global_access",
    "load_balancing_scheme"
))]
pub fn plan_forwarding_rule(_client: &Client, plan: &mut Plan) -> Result<()> {
    if is_service_attachment(plan.get("target").as_str()) {
        if plan.get("recreate_closed_psc").as_bool()
            && plan.get("psc_connection_status").as_str() == "CLOSED"
        {
            plan.set("psc_connection_status", Value::Unknown)?;
            plan.force_replace("psc_connection_status");
        }
        if is_service_attachment(plan.prior("target").as_str()) {
            plan.force_replace("target");
        }
    }
    if plan.get("load_balancing_scheme").as_str() == "INTERNAL_MANAGED"
        && plan.has_known_change("allow_global_access")
    {
        plan.force_replace("allow_global_access");
    }
    Ok(())
}

/// The API answers a single port as a range.
#[hook]
pub fn same_port_range(change: &Change) -> bool {
    let port = change.new.as_str();
    change.old.as_str().split_once('-') == Some((port, port))
}

/// An external global address has one tier, which need not be the project's default.
#[hook(json("addressType"))]
pub fn ask_for_premium_tier(_cx: &mut Context, request: &mut Request) -> Result<()> {
    if request.body.text("addressType") != "INTERNAL" {
        request.body.set("networkTier", "PREMIUM");
    }
    Ok(())
}

/// Sends Certificate Manager's paths as URLs.
#[hook]
pub fn send_managed_certificates(_site: &Site, value: &Value) -> Result<Json> {
    let url = |link: &str| {
        if link.starts_with("//") || link.starts_with("https://") {
            return Ok(link.to_owned());
        }
        ensure!(
            ["projects", "locations", "certificates"]
                .iter()
                .all(|collection| named_in(link, collection).is_some()),
            "{link:?} does not have the form projects/*/locations/*/certificates/*"
        );
        Ok(format!(
            "https://certificatemanager.googleapis.com/v1/{link}"
        ))
    };
    value
        .items()
        .iter()
        .map(|link| url(link.as_str()))
        .collect()
}

/// The API has one list for certificates of both kinds, and only null clears a TLS policy.
#[hook]
pub fn encode_https_proxy(_cx: &mut Context, body: &mut Json) -> Result<()> {
    body.move_to("certificateManagerCertificates", "sslCertificates");
    if body.get("serverTlsPolicy").is_none() {
        body.set("serverTlsPolicy", Json::Null);
    }
    Ok(())
}

/// The reverse of [`encode_https_proxy`]. A proxy never has certificates of both kinds.
#[hook(json("sslCertificates"))]
pub fn decode_https_proxy(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if body
        .text("sslCertificates.0")
        .contains("//certificatemanager.googleapis.com/")
    {
        body.move_to("sslCertificates", "certificateManagerCertificates");
    }
    Ok(())
}

/// Makes up a name where none is set, so that a certificate's replacement can be created first.
#[hook(fields("name", "name_prefix"))]
pub fn name_certificate(cx: &mut Context, body: &mut Json) -> Result<()> {
    name_from_prefix(cx, body)?;
    body.set("name", cx.text("name"));
    Ok(())
}

/// Sees no change in the dot that ends an absolute domain name.
#[hook]
pub fn same_domain(change: &Change) -> bool {
    change.kind != ChangeKind::Length
        && change.old.as_str().trim_end_matches('.') == change.new.as_str().trim_end_matches('.')
}

/// Features are listed for the custom profile, and for no other.
#[hook(fields("profile", "custom_features"))]
pub fn check_ssl_profile(_client: &Client, plan: &mut Plan) -> Result<()> {
    let (profile, features) = (plan.get("profile"), plan.get("custom_features"));
    if profile.is_known() && (plan.has_change("profile") || plan.has_change("custom_features")) {
        match profile.as_str() {
            "CUSTOM" => ensure!(
                !is_unset(features),
                "the profile CUSTOM needs custom_features"
            ),
            _ => ensure!(
                features.is_empty() || !features.is_known(),
                "custom_features need the profile CUSTOM"
            ),
        }
    }
    Ok(())
}

/// A patch needs the fingerprint, and clears the features only with null.
#[hook(fields("fingerprint"))]
pub fn encode_ssl_policy_update(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set("fingerprint", cx.text("fingerprint"));
    if let Some(features) = body
        .get_mut("customFeatures")
        .filter(|features| features.is_empty())
    {
        *features = Json::Null;
    }
    Ok(())
}

/// A target service may be of several kinds, so a bare name cannot be completed.
#[hook]
pub fn send_target_service(_site: &Site, value: &Value) -> Result<Json> {
    let link = value.as_str();
    ensure!(
        link.split('/').count() >= 4,
        "{link:?} is not the path or the link of a service"
    );
    Ok(link.into())
}

/// A limit of zero differs from none, so it is sent where the user asks for that.
#[hook(fields(
    "propagated_connection_limit",
    "send_propagated_connection_limit_if_zero"
))]
pub fn send_zero_connection_limit(cx: &mut Context, body: &mut Json) -> Result<()> {
    let is_left_to_server = cx.is_new() && cx.config("propagated_connection_limit").is_null();
    if cx.get("send_propagated_connection_limit_if_zero").as_bool() && !is_left_to_server {
        body.set(
            "propagatedConnectionLimit",
            cx.get("propagated_connection_limit").as_int(),
        );
    }
    Ok(())
}

/// Identifies an accepted consumer and its limit, however its network is spelled.
#[hook]
pub fn identify_consumer(consumer: &Value) -> String {
    consumer_key(consumer, None)
}

/// The same, for the releases in which the limit also decides a consumer's place.
#[hook]
pub fn identify_consumer_with_limit(consumer: &Value) -> String {
    consumer_key(
        consumer,
        Some(&consumer.at("connection_limit").as_int().to_string()),
    )
}

fn consumer_key(consumer: &Value, ordered_by: Option<&str>) -> String {
    let names = ["project_id_or_num", "network_url", "endpoint_url"]
        .map(|name| relative(consumer.at(name).as_str()));
    let [project, network, _] = names;
    let identity = json!([names, consumer.at("connection_limit").as_int()]);
    let place = key_of_parts([project, network].into_iter().chain(ordered_by));
    set::key_with_code(set::code(&place), &identity.to_string())
}

#[cfg(test)]
mod tests {
    use super::super::common::in_set_order;
    use super::*;

    #[test]
    fn consumers_have_the_official_order() {
        let consumer = |name: char| {
            identify_consumer(&json!({"project_id_or_num": name, "connection_limit": 3}).into())
        };
        assert_eq!(in_set_order("abcde", consumer), "cbaed");
    }

    #[test]
    fn newer_releases_order_consumers_by_their_limits_too() {
        let consumer = |name: char| {
            identify_consumer_with_limit(
                &json!({"project_id_or_num": name, "connection_limit": 3}).into(),
            )
        };
        assert_eq!(in_set_order("abcde", consumer), "edacb");
    }
}
