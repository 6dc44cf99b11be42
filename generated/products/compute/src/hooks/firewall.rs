/* Copied by tfsmith. Edit overrides/compute/hooks/firewall.rs instead. */ //! Firewalls, firewall policies and security policies.

use tfsmith_google::hooks::last_segment;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::key_of_parts;

use super::common::{is_unset, missing_from, sorted};
use super::links::request_to;
use super::operation::{await_below, succeeded};

/// The server's own rules have this priority or a higher number.
const FIRST_PREDEFINED_PRIORITY: i64 = 2_147_483_548;
/// The priority of the rule that every security policy has.
const DEFAULT_PRIORITY: i64 = i32::MAX as i64;

/// Identifies a rule whatever the case of its protocol and the order of its ports.
#[hook]
pub fn identify_firewall_rule(rule: &Value) -> String {
    let protocol = rule.at("protocol").as_str().to_lowercase();
    key_of_parts(
        [
            vec![protocol.as_str()],
            sorted(rule.at("ports"), |port| port),
        ]
        .concat(),
    )
}

/// The block turns logging on, and so does the older `enable_logging`.
#[hook(fields("enable_logging"))]
pub fn send_firewall_logging(site: &Site, value: &Value) -> Result<Json> {
    Ok(match value.items() {
        [] => json!({"enable": site.sibling("enable_logging").as_bool()}),
        [block, ..] => json!({"enable": true, "metadata": block.at("metadata").as_str()}),
    })
}

/// Logging that is off reads as no block.
#[hook]
pub fn read_firewall_logging(site: &Site, json: &Json) -> Result<Value> {
    if json["enable"] == false {
        Ok(Value::Null)
    } else {
        site.flatten(json)
    }
}

/// Keeps the block that `enable_logging` brought about.
#[hook]
pub fn keep_implied_logging(change: &Change) -> bool {
    change.proposed.at("enable_logging").as_bool() && change.proposed.at("log_config").is_empty()
}

/// The two ways to ask for logging must agree.
#[hook(fields("enable_logging", "log_config"))]
pub fn check_firewall_logging(_client: &Client, plan: &mut Plan) -> Result<()> {
    ensure!(
        *plan.config("enable_logging") != Value::Bool(false) || plan.get("log_config").is_empty(),
        "log_config turns logging on, so enable_logging cannot be false"
    );
    Ok(())
}

/// The API would open a new ingress rule without sources to the whole internet.
#[hook(fields("direction", "source_ranges", "source_tags", "source_service_accounts"))]
pub fn require_ingress_sources(_client: &Client, plan: &mut Plan) -> Result<()> {
    let may_be_egress =
        plan.get("direction").as_str() == "EGRESS" || !plan.config("direction").is_known();
    let sources = ["source_ranges", "source_tags", "source_service_accounts"];
    ensure!(
        may_be_egress
            || sources
                .iter()
                .any(|name| !plan.config(name).is_null() || !plan.prior(name).is_null()),
        "an ingress rule needs one of {}",
        sources.join(", ")
    );
    Ok(())
}

/// Keeps the range that the API gives a rule with no sources, unless the list is written as empty.
/// It also keeps an ingress rule's only source, as the API would put that range in its place.
#[hook]
pub fn keep_default_source(change: &Change) -> bool {
    let is_left_open = change.proposed_or_prior("direction").as_str() != "EGRESS"
        && ["source_tags", "source_service_accounts"]
            .iter()
            .all(|name| is_unset(change.proposed.at(name)));
    let wanted = change.proposed.at("source_ranges");
    match change.prior.at("source_ranges").items() {
        [range] if range.as_str() == "0.0.0.0/0" => wanted.is_null(),
        [_] => is_unset(wanted) && is_left_open,
        _ => false,
    }
}

/// The API answers with one or two leading slashes.
#[hook]
pub fn same_profile_group(change: &Change) -> bool {
    let [old, new] = [change.old, change.new].map(|group| {
        group
            .as_str()
            .replacen("//", "/", usize::from(group.as_str().starts_with("//")))
    });
    old == new
}

/// A network's scope and context are one setting under two names, so only the changed one is sent.
#[hook(fields("match"))]
pub fn send_changed_network_context(cx: &mut Context, body: &mut Json) -> Result<()> {
    for side in ["src", "dest"] {
        let changed = ["scope", "context"]
            .map(|name| cx.has_change(&format!("match.0.{side}_network_{name}")));
        let stale = match changed {
            [true, true] => {
                bail!("{side}_network_scope and {side}_network_context cannot change in one update")
            }
            [true, false] => "Context",
            [false, true] => "Scope",
            [false, false] => continue,
        };
        body.remove(&format!("match.{side}Network{stale}"));
    }
    Ok(())
}

/// State and URLs hold the policy's number, though the user may have written its path.
#[hook(fields("firewall_policy"))]
pub fn read_by_policy_number(cx: &mut Context, request: &mut Request) -> Result<()> {
    cx.set(
        "firewall_policy",
        last_segment(cx.text("firewall_policy")).to_owned(),
    )?;
    request.url = cx.url(
        "locations/global/firewallPolicies/{{firewall_policy}}/getAssociation?name={{name}}",
    )?;
    Ok(())
}

/// Moves an association to another policy in one step, so that its target is never without one.
#[hook(fields("firewall_policy", "name", "attachment_target"))]
pub fn move_association(cx: &mut Context) -> Result<()> {
    let body = cx.expand_body()?;
    let path = format!(
        "locations/global/firewallPolicies/{}/addAssociation",
        body.text("firewallPolicy")
    );
    let request =
        request_to(cx, Method::Post, &path)?.with_query("replaceExistingAssociation", true);
    let policy = body.text("firewallPolicy").to_owned();
    let started = cx.send(&request.with_body(body))?;
    succeeded(await_below(cx, &started, || Ok(policy.clone()))?)?;
    cx.set("firewall_policy", policy)?;
    cx.refresh_id()
}

/// Sets the server's own rules apart from the user's.
#[hook(fields("rule", "predefined_rules"))]
pub fn split_predefined_rules(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let is_predefined = |rule: &Json| {
        let priority = from_json(&rule["priority"]).to_text().parse::<i64>();
        priority.is_ok_and(|priority| priority >= FIRST_PREDEFINED_PRIORITY)
    };
    let (predefined, own): (Vec<_>, Vec<_>) =
        body.items("rules").iter().cloned().partition(is_predefined);
    body.set("rules", own);
    body.set("predefinedRules", predefined);
    Ok(())
}

/// A patch replaces all rules, so it must repeat the server's own.
#[hook(fields("rule", "predefined_rules"))]
pub fn repeat_predefined_rules(cx: &mut Context, body: &mut Json) -> Result<()> {
    let predefined = cx.expand_value("rule", cx.get("predefined_rules"))?;
    body.set(
        "rules",
        [body.items("rules"), predefined.items("")].concat(),
    );
    Ok(())
}

/// A policy is created without rules, and gets them in an update.
#[hook(fields("fingerprint", "predefined_rules"))]
pub fn add_rules_after_create(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let policy = cx.fetch()?.context("a read does not find the new policy")?;
    cx.flatten_field("fingerprint", &policy)?;
    cx.flatten_field("predefined_rules", &policy)?;
    cx.standard_update()
}

/// The default rule is always there, so its create is a patch.
#[hook(fields("priority"))]
pub fn patch_default_rule(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.get("priority").as_int() == DEFAULT_PRIORITY {
        request.url = request.url.replace("/addRule", "/patchRule");
        request.set_query("priority", DEFAULT_PRIORITY);
    }
    Ok(())
}

/// Only an empty object clears a rule's WAF configuration.
#[hook(fields("preconfigured_waf_config"))]
pub fn clear_removed_waf(cx: &mut Context, body: &mut Json) -> Result<()> {
    if cx.get("preconfigured_waf_config").is_empty()
        && !cx.prior("preconfigured_waf_config").is_empty()
    {
        body.set("preconfiguredWafConfig", json!({}));
    }
    Ok(())
}

/// A WAF configuration that was cleared still shows, with no exclusions.
#[hook(json("preconfiguredWafConfig"))]
pub fn hide_cleared_waf(_cx: &mut Context, body: &mut Json) -> Result<()> {
    if body.at("preconfiguredWafConfig.exclusions").is_empty() {
        body.remove("preconfiguredWafConfig");
    }
    Ok(())
}

/// Rules take effect by priority, so their order in the list is no change.
#[hook]
pub fn same_rules_in_any_order(change: &Change) -> bool {
    let (old, new) = (change.prior.at("rules"), change.proposed.at("rules"));
    new.is_known() && missing_from(old, new).is_empty() && missing_from(new, old).is_empty()
}

#[cfg(test)]
mod tests {
    use super::super::common::in_set_order;
    use super::*;

    #[test]
    fn the_default_source_stays_unless_the_list_is_written_as_empty() {
        let prior = Value::from(json!({"source_ranges": ["0.0.0.0/0"]}));
        let hides = |proposed: Json| keep_default_source(&Change::at("", &prior, &proposed.into()));
        assert!(hides(json!({})));
        assert!(!hides(json!({"source_ranges": []})));
    }

    #[test]
    fn the_only_source_goes_only_where_that_opens_nothing() {
        let prior = Value::from(json!({"source_ranges": ["10.0.0.0/8"]}));
        let hides = |proposed: Json| keep_default_source(&Change::at("", &prior, &proposed.into()));
        assert!(hides(json!({})) && hides(json!({"source_ranges": []})));
        assert!(!hides(json!({"source_tags": ["web"]})) && !hides(json!({"direction": "EGRESS"})));
    }

    #[test]
    fn rules_have_the_official_order() {
        let rule = |initial| {
            identify_firewall_rule(&Value::from(match initial {
                't' => json!({"protocol": "TCP", "ports": ["80", "443"]}),
                'u' => json!({"protocol": "udp", "ports": ["53"]}),
                's' => json!({"protocol": "sctp", "ports": ["1-9"]}),
                _ => json!({"protocol": "icmp"}),
            }))
        };
        assert_eq!(in_set_order("tuis", rule), "tisu");
    }
}
