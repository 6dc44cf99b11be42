/* Copied by tfsmith. Edit overrides/monitoring/hooks/service.rs instead. */ //! Services and their objectives.

use tfsmith_plugin::parse_duration;
use tfsmith_rest::hook::prelude::*;

const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

/// An empty `custom` object tells the API the kind of service.
#[hook]
pub fn encode_custom_service(_cx: &mut Context, body: &mut Json) -> Result<()> {
    body.remove("name");
    if body["custom"].is_null() {
        body.set("custom", json!({}));
    }
    Ok(())
}

/// Sends a number of days as a duration.
#[hook]
pub fn send_days(_site: &Site, value: &Value) -> Result<Json> {
    Ok(match value.as_int() {
        0 => Json::Null,
        days => format!("{}s", days.saturating_mul(SECONDS_PER_DAY)).into(),
    })
}

/// Reads a duration as whole days.
#[hook]
pub fn read_days(_site: &Site, json: &Json) -> Result<Value> {
    if json.is_empty() {
        return Ok(Value::Null);
    }
    let seconds = i64::try_from(parse_duration(json.text(""))?.as_secs())?;
    Ok((seconds / SECONDS_PER_DAY).into())
}

/// The API has no way to say `false`.
#[hook]
pub fn require_true(value: &Value) -> Result<()> {
    ensure!(
        value.as_bool(),
        "it can only be true: leave the block out instead"
    );
    Ok(())
}

/// A goal is a share of good service, up to four nines.
#[hook]
pub fn validate_goal(value: &Value) -> Result<()> {
    let goal = value.as_float();
    ensure!(
        goal > 0.0 && goal <= 0.9999,
        "a goal must be above 0 and at most 0.9999, but it is {goal}"
    );
    Ok(())
}
