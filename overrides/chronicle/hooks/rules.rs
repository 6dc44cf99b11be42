//! Rules, their deployments and their retrohunts.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::{keep_when_unset, read_as_block};

const FREQUENCY: &str = "runFrequency";
const SCHEDULE: &str = "scheduleCustomizations";

/// The policy `FORCE` deletes what the object holds too.
#[hook(fields("deletion_policy"))]
pub fn force_by_policy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("deletion_policy") == "FORCE" {
        request.set_query("force", true);
    }
    Ok(())
}

/// The operation's metadata names the new retrohunt, and so may its result.
#[hook(fields("retrohunt"))]
pub fn note_retrohunt(cx: &mut Context, result: &mut Json) -> Result<()> {
    let name = cx
        .reply()
        .at("metadata.retrohunt")
        .as_str()
        .unwrap_or(result.text("name"));
    if let Some((_, id)) = name.rsplit_once('/') {
        cx.set("retrohunt", id.to_owned())?;
    }
    ensure!(
        !cx.text("retrohunt").is_empty(),
        "the API does not name the new retrohunt"
    );
    cx.refresh_id()
}

/// Every rule has a deployment, and the API refuses to set a field to the value that it has.
#[hook(fields("enabled", "alerting", "archived", "run_frequency"))]
pub fn adopt_deployment(cx: &mut Context) -> Result<()> {
    adopt(cx, first_patch(cx)?)
}

/// [`adopt_deployment`] where the schedule can be customized.
#[hook(fields(
    "enabled",
    "alerting",
    "archived",
    "run_frequency",
    "schedule_customizations"
))]
pub fn adopt_scheduled_deployment(cx: &mut Context) -> Result<()> {
    let mut request = first_patch(cx)?;
    if !cx.get("schedule_customizations").is_empty() {
        request
            .body
            .set(SCHEDULE, cx.expand("schedule_customizations")?);
        request.add_mask(FREQUENCY);
        if !cx.text("run_frequency").is_empty() {
            request.body.set(FREQUENCY, cx.text("run_frequency"));
        }
    }
    adopt(cx, request)
}

/// The patch of what differs from the deployment that the rule came with.
fn first_patch(cx: &Context) -> Result<Request> {
    let url = cx.resource()?.create.url;
    let current = cx.call(Method::Get, url, Json::Null)?;
    let mut request = cx.request(Method::Patch, url)?.with_body(json!({}));
    for switch in ["enabled", "alerting", "archived"] {
        let wanted = cx.get(switch).as_bool();
        if wanted != (current[switch] == true) {
            request.body.set(switch, wanted);
            request.add_mask(switch);
        }
    }
    let frequency = cx.text("run_frequency");
    if !frequency.is_empty() && frequency != current.text(FREQUENCY) {
        request.body.set(FREQUENCY, frequency);
        request.add_mask(FREQUENCY);
    }
    Ok(request)
}

/// A patch of nothing is sent too, and shows that the caller may write the deployment.
fn adopt(cx: &mut Context, mut request: Request) -> Result<()> {
    if request.mask.is_empty() {
        request.set_query("updateMask", "");
    }
    let deployment = cx.send(&request)?;
    cx.flatten_field("name", &deployment)?;
    cx.refresh_id()
}

/// A run frequency cannot be cleared.
#[hook(fields("run_frequency"))]
pub fn keep_run_frequency(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("run_frequency").is_empty() {
        request.remove_mask(FREQUENCY);
    }
    Ok(())
}

/// The schedule has no entry in a mask. It is written together with the frequency, under that one's.
#[hook(fields("run_frequency", "schedule_customizations"))]
pub fn mask_schedule_as_frequency(_cx: &mut Context, request: &mut Request) -> Result<()> {
    if request.remove_mask(SCHEDULE) || !request.body[SCHEDULE].is_null() {
        request.add_mask(FREQUENCY);
    }
    Ok(())
}

/// The API leaves out a schedule in which nothing is on.
#[hook]
pub fn read_schedule(site: &Site, json: &Json) -> Result<Value> {
    if site.current().is_empty() {
        site.flatten(json)
    } else {
        read_as_block(site, json)
    }
}

/// The API may run a rule more often than it was asked to, and has names of its own for that.
#[hook]
pub fn same_run_frequency(change: &Change) -> bool {
    keep_when_unset(change)
        || matches!(
            (change.old.as_str(), change.new.as_str()),
            ("LIVE_CUSTOMIZABLE", "LIVE") | ("HOURLY_CUSTOMIZABLE" | "LIVE", "HOURLY" | "DAILY")
        )
}

/// The API ends a rule's text with a line break.
#[hook]
pub fn same_rule_text(change: &Change) -> bool {
    change.old.as_str().trim_end_matches('\n') == change.new.as_str().trim_end_matches('\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hides(hook: fn(&Change) -> bool, old: &str, new: &str) -> bool {
        let [prior, proposed] = [old, new].map(|text| Value::map([("text", text.into())]));
        hook(&Change::at("text", &prior, &proposed))
    }

    #[test]
    fn a_rule_may_run_more_often_than_asked_but_not_less() {
        for (old, new, expected) in [
            ("LIVE_CUSTOMIZABLE", "LIVE", true),
            ("HOURLY_CUSTOMIZABLE", "DAILY", true),
            ("LIVE", "HOURLY", true),
            ("DAILY", "", true),
            ("LIVE_CUSTOMIZABLE", "HOURLY", false),
            ("HOURLY_CUSTOMIZABLE", "LIVE", false),
            ("HOURLY", "DAILY", false),
        ] {
            assert_eq!(
                hides(same_run_frequency, old, new),
                expected,
                "{old} to {new}"
            );
        }
    }

    #[test]
    fn only_the_last_line_breaks_of_a_rule_are_no_change() {
        assert!(hides(same_rule_text, "rule {}\n", "rule {}"));
        assert!(!hides(same_rule_text, "rule {\n}", "rule {}"));
    }
}
