//! Contact Center Insights' hooks.

use tfsmith_rest::hook::prelude::*;

/// The method that sets the key takes a whole specification.
#[hook(json("kmsKey"))]
pub fn wrap_key(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.move_to("kmsKey", "encryption_spec.kms_key");
    Ok(())
}

/// A scorecard is born with a revision, which a resource that names none stands for.
#[hook(fields("qa_scorecard_revision_id"))]
pub fn adopt_latest_revision(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.text("qa_scorecard_revision_id").is_empty() {
        return Ok(());
    }
    let url = "projects/{{project}}/locations/{{location}}/qaScorecards/{{qa_scorecard}}/revisions";
    let list = cx.call(Method::Get, url, Json::Null)?;
    let (_, id) = list
        .text("qaScorecardRevisions.0.name")
        .rsplit_once('/')
        .context("the scorecard has no revision")?;
    request.skip();
    cx.set("qa_scorecard_revision_id", id)
}
