//! Reservations, commitments and assignments.

use tfsmith_rest::hook::prelude::*;

/// The API answers with a flat-rate plan's older name.
#[hook]
pub fn same_plan(change: &Change) -> bool {
    let old = change.old.as_str();
    matches!(old, "FLEX" | "MONTHLY" | "ANNUAL")
        && change.new.as_str().strip_suffix("_FLAT_RATE") == Some(old)
}

/// A BI reservation cannot be deleted, only emptied.
#[hook(fields("location"), json("size", "preferredTables"))]
pub fn clear_bi_reservation(cx: &mut Context) -> Result<()> {
    let url =
        "projects/{{project}}/locations/{{location}}/biReservation?updateMask=size,preferredTables";
    cx.call(
        Method::Patch,
        url,
        json!({"size": 0, "preferredTables": []}),
    )
    .map(drop)
}

/// An assignment with no location lies where its reservation does.
#[hook(fields("location", "reservation"))]
pub fn locate_assignment(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.text("location").is_empty() {
        let reservation = cx.text("reservation").to_owned();
        let form = "{{%project}}/locations/{{location}}/reservations/{{name}}";
        let parts = tfsmith_rest::match_form(form, &reservation).with_context(|| {
            format!("set location, or give the whole path of the reservation {reservation:?}")
        })?;
        cx.set("location", parts[1].1)?;
        request.url = cx.url(cx.resource()?.create.url)?;
    }
    Ok(())
}
