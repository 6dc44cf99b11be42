/* Copied by tfsmith. Edit overrides/cloudrun/hooks/readiness.rs instead. */ //! When a write has taken effect, and when it is worth sending again.

use tfsmith_rest::hook::prelude::*;

/// Done once the status describes the generation that was written, and says that it is ready.
#[hook(json(
    "metadata.generation",
    "status.observedGeneration",
    "status.conditions"
))]
pub fn check_ready(written: &Json, read: Result<&Json, &ApiError>) -> Result<Progress> {
    let status = &read.map_err(ApiError::clone)?["status"];
    let generation = written["metadata"]["generation"]
        .as_i64()
        .context("the reply to the write has no metadata.generation")?;
    if status["observedGeneration"].as_i64().unwrap_or(0) < generation {
        return Ok(Progress::pending(format!(
            "generation {generation} has not been observed"
        )));
    }

    let mut conditions = status["conditions"].as_array().into_iter().flatten();
    let Some(ready) = conditions.find(|condition| condition["type"] == "Ready") else {
        return Ok(Progress::pending("there is no Ready condition"));
    };
    let message = ready["message"]
        .as_str()
        .unwrap_or("Cloud Run gives no reason");
    match ready["status"].as_str() {
        Some("True") => Ok(Progress::Done),
        Some("False") => bail!("it failed to become ready: {message}"),
        // The certificate waits for DNS records, which the user learns from this very apply.
        _ if ready["reason"] == "CertificatePending" => Ok(Progress::Done),
        _ => Ok(Progress::pending(message)),
    }
}

/// A conflict passes once the previous object of that name is removed. A revision's name stays taken.
#[hook]
pub fn is_passing_conflict(error: &ApiError) -> bool {
    error.status == 409 && !error.mentions("with different configuration already exists")
}
