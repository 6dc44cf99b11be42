/* Copied by tfsmith. Edit overrides/monitoring/hooks/channel.rs instead. */ //! Notification channels, whose secrets are labels to the API.

use tfsmith_rest::hook::prelude::*;

const SECRETS: [&str; 3] = ["auth_token", "password", "service_key"];

/// A secret goes in `labels` or in `sensitive_labels`.
#[hook(fields("labels", "sensitive_labels"))]
pub fn refuse_secret_set_twice(_client: &Client, plan: &mut Plan) -> Result<()> {
    let is_set = |value: &Value| value.is_known() && !value.is_empty();
    let sensitive = plan.get("sensitive_labels.0");
    for name in SECRETS {
        let is_sensitive =
            is_set(sensitive.at(name)) || is_set(sensitive.at(&format!("{name}_wo_version")));
        ensure!(
            !(is_sensitive && is_set(plan.get("labels").at(name))),
            "{name} is set both in labels and in sensitive_labels"
        );
    }
    Ok(())
}

/// Sends the secrets among the other labels.
#[hook(fields("sensitive_labels"), json("labels"))]
pub fn encode_secret_labels(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.remove("sensitiveLabels");
    if body["labels"].is_null() {
        body.set("labels", json!({}));
    }
    for name in SECRETS {
        let stored = cx.get("sensitive_labels.0").at(name);
        let write_only = cx.config(&format!("sensitive_labels.0.{name}_wo"));
        if let Some(secret) = [write_only, stored]
            .into_iter()
            .find(|secret| !secret.is_empty())
        {
            body.set(&format!("labels.{name}"), secret.as_str());
        }
    }
    Ok(())
}

/// The API returns secrets masked, so state keeps its own.
#[hook(fields("labels", "sensitive_labels"))]
pub fn decode_secret_labels(cx: &mut Context, body: &mut Json) -> Result<()> {
    let Some(labels) = body.at_mut("labels") else {
        return Ok(());
    };
    for name in SECRETS {
        let known = cx.get("labels").at(name);
        if !cx.get("sensitive_labels").items().is_empty() {
            labels.remove(name);
        } else if !known.is_empty() {
            labels.set(name, known.as_str());
        }
    }
    Ok(())
}
