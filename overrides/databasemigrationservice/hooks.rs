//! Database Migration Service's hooks.

use tfsmith_rest::hook::prelude::*;

const JOB: &str = "projects/{{project}}/locations/{{location}}/migrationJobs/{{migration_job_id}}";

/// An error's details are any JSON, and Terraform holds them as maps of text.
#[hook]
pub fn read_error_details(site: &Site, json: &Json) -> Result<Value> {
    tfsmith_google::hooks::read_error_details(site, json)
}

/// Reads any of a job's many states as started or not.
#[hook(fields("phase"))]
pub fn read_desired_state(site: &Site, json: &Json) -> Result<Value> {
    Ok(desired_state(json.text(""), site.sibling("phase").as_str()).into())
}

/// A failed job can be started again, unless its promotion has begun.
fn desired_state(state: &str, phase: &str) -> &'static str {
    match state {
        "" | "DRAFT" | "NOT_STARTED" => "NOT_STARTED",
        "FAILED" if phase != "PROMOTE_IN_PROGRESS" => "NOT_STARTED",
        _ => "RUNNING",
    }
}

/// Only an update starts a job.
#[hook(fields("desired_state"))]
pub fn refuse_running_job(cx: &mut Context, _request: &mut Request) -> Result<()> {
    ensure!(
        cx.text("desired_state") != "RUNNING",
        "a new job cannot run yet: first apply desired_state = \"NOT_STARTED\""
    );
    Ok(())
}

/// Has the service verify a job before it starts, and when its objects change.
#[hook(fields("desired_state", "objects_config"))]
pub fn verify_and_start(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let starts = match (cx.prior("desired_state").as_str(), cx.text("desired_state")) {
        ("RUNNING", "NOT_STARTED") => {
            bail!("a job cannot return to NOT_STARTED: replace it instead")
        }
        ("" | "NOT_STARTED", "RUNNING") => true,
        _ => false,
    };
    if starts || cx.has_change("objects_config") {
        act(cx, "verify")?;
    }
    if starts {
        act(cx, "start")?;
    }
    Ok(())
}

/// When the operation fails, the job itself holds the reasons.
fn act(cx: &Context, verb: &str) -> Result<()> {
    let operation = cx.call(Method::Post, &format!("{JOB}:{verb}"), Json::Null)?;
    cx.wait(&operation).map(drop).with_context(|| {
        let job = cx.find(JOB).ok().flatten().unwrap_or_default();
        format!("cannot {verb} the job{}", findings(&job))
    })
}

fn findings(job: &Json) -> String {
    let details = job.items("error.details").iter();
    let findings = details.filter(|detail| detail.text("@type").ends_with(".ErrorInfo"));
    let lines = findings.map(|finding| {
        let message = finding.at("metadata.errorMessage").as_str();
        let mut parts = vec![
            finding.text("metadata.severity"),
            finding.text("metadata.objectId"),
            message.unwrap_or(finding.text("reason")),
        ];
        parts.retain(|part| !part.is_empty());
        format!("\n{}", parts.join(": "))
    });
    lines.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_counts_as_running_once_it_cannot_be_started() {
        assert_eq!(desired_state("DRAFT", ""), "NOT_STARTED");
        assert_eq!(desired_state("FAILED", "FULL_DUMP"), "NOT_STARTED");
        assert_eq!(desired_state("FAILED", "PROMOTE_IN_PROGRESS"), "RUNNING");
        assert_eq!(desired_state("COMPLETED", ""), "RUNNING");
    }

    #[test]
    fn each_finding_gets_a_line() {
        let kind = "type.googleapis.com/google.rpc.ErrorInfo";
        let metadata = json!({"severity": "ERROR", "objectId": "shop", "errorMessage": "no key"});
        let details = json!([
            {"@type": kind, "reason": "KEY", "metadata": metadata},
            {"@type": "type.googleapis.com/google.rpc.Help"},
            {"@type": kind, "reason": "UNREACHABLE"},
        ]);
        assert_eq!(
            findings(&json!({"error": {"details": details}})),
            "\nERROR: shop: no key\nUNREACHABLE"
        );
    }
}
