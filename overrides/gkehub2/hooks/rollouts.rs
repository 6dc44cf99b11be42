//! Rollout sequences, which upgrade the clusters of fleets in stages.

use tfsmith_google::hooks::delete_failed_object;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::pause_after;

const SEQUENCE: &str =
    "projects/{{project}}/locations/global/rolloutSequences/{{rollout_sequence_id}}";

/// Each least version's attribute, the field with the version that is rolled out, and its kind of upgrade.
const MINIMUMS: [(&str, &str, &str); 2] = [
    (
        "min_control_plane_version",
        "targetControlPlaneVersion",
        "CONTROL_PLANE",
    ),
    ("min_node_version", "targetNodeVersion", "NODE"),
];

/// Starts an upgrade for each changed minimum that lies above what the sequence rolls out.
#[hook(fields("min_control_plane_version", "min_node_version"))]
pub fn upgrade_to_minimums(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let mut changed = MINIMUMS.to_vec();
    changed.retain(|(name, ..)| cx.has_change(name) && !cx.text(name).is_empty());
    if changed.is_empty() {
        return Ok(());
    }
    cx.poll_for("the sequence's initialization", || {
        let sequence = cx.call(Method::Get, SEQUENCE, Json::Null)?;
        let state = sequence.text("operationalState.state");
        Ok((!matches!(state, "" | "INITIALIZING")).then_some(()))
    })?;
    // The service keeps the sequence locked for a while after that.
    pause_after(cx, reply, 60)?;

    let sequence = cx.call(Method::Get, SEQUENCE, Json::Null)?;
    for (name, target, kind) in changed {
        let minimum = cx.text(name);
        if is_above(minimum, sequence.text(target))? {
            let body = json!({"upgradeType": kind, "version": minimum, "force": true});
            cx.wait(&cx.call(Method::Post, &format!("{SEQUENCE}:upgrade"), body)?)?;
        }
    }
    Ok(())
}

/// The same after a create. A sequence that cannot reach its minimums is deleted again.
#[hook(fields("min_control_plane_version", "min_node_version"))]
pub fn upgrade_new_sequence(cx: &mut Context, reply: &mut Json) -> Result<()> {
    upgrade_to_minimums(cx, reply).inspect_err(|_| {
        let may_delete =
            cx.text("deletion_policy") == "DELETE" && cx.data().ensure_running().is_ok();
        if may_delete && let Err(error) = delete_failed_object(cx) {
            cx.warn(format!(
                "The sequence could not be deleted again: {error:#}"
            ));
        }
    })
}

fn is_above(minimum: &str, target: &str) -> Result<bool> {
    let minimum = Version::parse(minimum)?;
    Ok(target.is_empty() || minimum > Version::parse(target)?)
}

/// A version such as `1.33.5-gke.1200`, in the order of semantic versioning.
#[derive(PartialEq, PartialOrd)]
struct Version<'a> {
    numbers: Vec<u64>,
    lacks_suffix: bool,
    suffix: Vec<Part<'a>>,
}

#[derive(PartialEq, PartialOrd)]
enum Part<'a> {
    Number(u64),
    Word(&'a str),
}

impl<'a> Version<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let ordered = text.split_once('+').map_or(text, |(ordered, _)| ordered);
        let (numbers, suffix) = ordered.split_once('-').unwrap_or((ordered, ""));
        let mut numbers: Vec<u64> = (numbers.trim_start_matches('v').split('.'))
            .map(|number| number.parse().ok())
            .collect::<Option<_>>()
            .with_context(|| format!("{text:?} is not a version such as 1.33.5-gke.1200"))?;
        while numbers.last() == Some(&0) {
            numbers.pop();
        }
        let part = |part: &'a str| part.parse().map_or(Part::Word(part), Part::Number);
        Ok(Self {
            numbers,
            lacks_suffix: suffix.is_empty(),
            suffix: suffix.split('.').map(part).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_by_their_numbers() -> Result<()> {
        assert!(is_above("1.33.10-gke.1", "1.33.9-gke.2")?);
        assert!(is_above("1.33.5-gke.1000", "1.33.5-gke.900")?);
        assert!(is_above("1.33.5", "1.33.5-gke.900")?);
        assert!(!is_above("1.33.5-gke.900", "1.33.5-gke.900")?);
        assert!(!is_above("1.33.0", "v1.33")?);
        Ok(())
    }

    #[test]
    fn any_version_lies_above_none_and_a_word_is_no_version() -> Result<()> {
        assert!(is_above("1.30", "")?);
        assert!(is_above("latest", "").is_err());
        Ok(())
    }
}
