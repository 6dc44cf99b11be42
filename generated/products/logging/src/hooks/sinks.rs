/* Copied by tfsmith. Edit overrides/logging/hooks/sinks.rs instead. */ //! Sinks, and the identities as which they write.

use tfsmith_rest::hook::prelude::*;

use super::common::{acquire_or_create, send_even_if_empty, send_if_changed, unmask_unchanged};

/// The writer of every sink that has none of its own.
const SHARED_WRITER: &str = "serviceAccount:cloud-logs@system.gserviceaccount.com";

/// The API trims a filter, and a heredoc ends in a line break.
#[hook]
pub fn same_when_trimmed(change: &Change) -> bool {
    change.old.as_str().trim() == change.new.as_str().trim()
}

/// The API wants the destination and the filter in each update. The mask always names the exclusions, as
/// an empty one would stand for other fields, and a new writer needs a request too.
#[hook(fields("destination", "filter", "disabled", "exclusions", "bigquery_options"))]
pub fn complete_sink_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    unmask_unchanged(cx, request)?;
    request.add_mask("exclusions");
    let body = &mut request.body;
    send_even_if_empty(
        cx,
        body,
        &["destination", "filter", "disabled", "exclusions"],
    )?;
    send_if_changed(cx, body, &["bigquery_options"])?;
    let mut attributes = cx.data().schema().attributes.iter();
    if attributes.any(|own| own.name == "include_children") {
        send_even_if_empty(cx, body, &["include_children"])?;
    }
    if !cx.has_change("intercept_children") {
        body.remove("interceptChildren");
    }
    Ok(())
}

/// Takes over a sink that has the name.
#[hook]
pub fn acquire_or_create_sink(cx: &mut Context) -> Result<()> {
    acquire_or_create(cx, |cx| cx.standard_update())
}

/// The query of a write chooses the writer.
#[hook(fields("unique_writer_identity", "custom_writer_identity"))]
pub fn choose_writer(cx: &mut Context, request: &mut Request) -> Result<()> {
    let is_unique = cx.get("unique_writer_identity").as_bool();
    request.set_query("uniqueWriterIdentity", is_unique);
    match cx.text("custom_writer_identity") {
        "" => {}
        own => request.set_query("customWriterIdentity", own),
    }
    Ok(())
}

/// Only the writer itself shows which kind was chosen.
#[hook(fields("unique_writer_identity"))]
pub fn read_writer_kind(cx: &mut Context, sink: &mut Json) -> Result<()> {
    if cx.id().is_empty() {
        // This is only the look for a sink to take over.
        return Ok(());
    }
    cx.set(
        "unique_writer_identity",
        sink["writerIdentity"] != SHARED_WRITER,
    )
}

/// A sink that leaves the shared writer gets a new one, and only such a sink can have BigQuery's options.
#[hook(fields("unique_writer_identity", "writer_identity", "bigquery_options"))]
pub fn plan_writer_identity(_client: &Client, plan: &mut Plan) -> Result<()> {
    let unique = plan.get("unique_writer_identity");
    let gains_options =
        plan.prior("bigquery_options").is_empty() && !plan.get("bigquery_options").is_empty();
    ensure!(
        !gains_options || unique.as_bool() || unique.is_unknown(),
        "unique_writer_identity must be true when bigquery_options is set"
    );
    let may_be_unique = unique.as_bool() || unique.is_unknown();
    if may_be_unique && !plan.prior("unique_writer_identity").as_bool() {
        plan.set("writer_identity", Value::Unknown)?;
    }
    Ok(())
}

/// The sink stays where it was made, whatever its owner's attribute says later.
#[hook]
pub fn address_by_id(cx: &mut Context, request: &mut Request) -> Result<()> {
    if let Some((owner, _)) = cx.id().split_once("/sinks/")
        && let Some((_, rest)) = request.url.split_once("/sinks/")
    {
        request.url = format!("{}{owner}/sinks/{rest}", cx.url("")?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_space_around_a_filter_is_no_change() {
        let is_same = |old: &str, new: &str| {
            let [old, new] = [old, new].map(|filter| Value::from(json!({ "filter": filter })));
            same_when_trimmed(&Change::at("filter", &old, &new))
        };
        assert!(is_same("severity > INFO", "  severity > INFO\n"));
        assert!(!is_same("severity > INFO", "severity>INFO"));
    }
}
