/* Copied by tfsmith. Edit overrides/dns/hooks/records.rs instead. */ //! Record sets, which only changes to their zone can write.

use std::collections::BTreeSet;
use std::net::IpAddr;

use tfsmith_rest::hook::prelude::*;

/// Waits until a change has reached the zone's servers.
#[hook]
pub fn wait_for_change(cx: &Context, change: &Json) -> Result<Json> {
    if change["status"] == "done" {
        return Ok(Json::Null);
    }
    let changes = cx.url("projects/{{project}}/managedZones/{{managed_zone}}/changes/")?;
    let request = Request::new(Method::Get, changes + change.text("id"));
    cx.poll_for("the change to the zone", || {
        Ok(match cx.send(&request)?.text("status") {
            "done" => Some(Json::Null),
            "pending" => None,
            other => bail!("the change to the zone has the status {other:?}"),
        })
    })
}

/// The API refuses to add records that are there, as a zone's own NS and SOA always are.
#[hook]
pub fn add_records(cx: &mut Context, body: &mut Json) -> Result<()> {
    let held = cx.fetch()?;
    *body = json!({"additions": [body.take()]});
    if let Some(held) = held {
        body.set("deletions", json!([held]));
    }
    Ok(())
}

/// One change does both, so the name always resolves.
#[hook]
pub fn exchange_records(cx: &mut Context, body: &mut Json) -> Result<()> {
    *body = json!({"deletions": [cx.expand_prior()?], "additions": [cx.expand_body()?]});
    Ok(())
}

/// A zone cannot be without its own NS and SOA records. Those that delegate a name below it can go.
#[hook(fields("name", "type"))]
pub fn remove_records(cx: &mut Context, request: &mut Request) -> Result<()> {
    if matches!(cx.text("type"), "NS" | "SOA") {
        let zone = cx.find("projects/{{project}}/managedZones/{{managed_zone}}")?;
        if zone.is_none_or(|zone| zone.text("dnsName").eq_ignore_ascii_case(cx.text("name"))) {
            request.skip();
            return Ok(());
        }
    }
    request.body = json!({"deletions": [cx.expand_body()?]});
    Ok(())
}

/// A zone that is not there gives no attributes. Records that a zone lacks are an error.
#[hook(fields("name", "type"))]
pub fn look_up_records(cx: &mut Context) -> Result<()> {
    let url = cx.resource()?.read.context("the records have no URL")?.url;
    let Some(listed) = cx.find(url)? else {
        return Ok(());
    };
    let [records] = listed.items("rrsets") else {
        bail!(
            "the zone has no {} records of {:?}",
            cx.text("type"),
            cx.text("name")
        );
    };
    cx.flatten_body(records)?;
    cx.set("project", cx.placeholder("project")?)?;
    cx.refresh_id()
}

/// The API takes one kind of target.
#[hook]
pub fn send_targets(site: &Site, value: &Value) -> Result<Json> {
    let mut targets = site.expand(value)?;
    if !targets.at("internalLoadBalancers").is_empty() {
        targets.remove("externalEndpoints");
    }
    ensure!(
        targets.is_null() || !targets.is_empty(),
        "give internal_load_balancers or external_endpoints"
    );
    Ok(targets)
}

/// The API leaves out a weight of zero, which may be all that an answer has.
#[hook]
pub fn read_weighted(site: &Site, answers: &Json) -> Result<Value> {
    let mut answers = answers.clone();
    for answer in answers.items_mut("") {
        if answer.is_empty() {
            answer.set("weight", 0);
        }
    }
    site.flatten(&answers)
}

#[hook]
pub fn validate_record_name(name: &Value) -> Result<()> {
    let name = name.as_str();
    ensure!(
        name.ends_with('.'),
        "{name:?} must end in a dot, as \"www.example.com.\" does"
    );
    Ok(())
}

/// Sees no change in the order of records, nor in a spelling that the API does not keep.
#[hook]
pub fn same_records(change: &Change) -> bool {
    let (held, wanted) = (change.prior.at("rrdatas"), change.proposed.at("rrdatas"));
    let kind = change.proposed.at("type").as_str();
    let meanings = |records: &Value| {
        BTreeSet::from_iter(
            records
                .items()
                .iter()
                .map(|own| meaning(kind, own.as_str())),
        )
    };
    let distinct = meanings(wanted);
    wanted.is_known() && distinct.len() == wanted.items().len() && distinct == meanings(held)
}

fn meaning(kind: &str, record: &str) -> String {
    match kind {
        "AAAA" => (record.parse::<IpAddr>())
            .map_or_else(|_| record.to_owned(), |own| own.to_canonical().to_string()),
        "MX" | "DS" => record.to_lowercase(),
        "TXT" => record.trim_matches('"').to_lowercase(),
        _ => record.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_same(kind: &str, held: &[&str], wanted: &[&str]) -> bool {
        let set = |records| from_json(&json!({"type": kind, "rrdatas": records}));
        same_records(&Change::at("rrdatas.0", &set(held), &set(wanted)))
    }

    #[test]
    fn records_are_compared_by_what_their_type_makes_of_them() {
        assert!(are_same(
            "AAAA",
            &["2001:db8::1"],
            &["2001:0DB8:0:0:0:0:0:1"]
        ));
        assert!(are_same("TXT", &["\"b\"", "\"a\""], &["a", "b"]));
        assert!(are_same("MX", &["1 mail.example."], &["1 MAIL.example."]));
        assert!(!are_same("CNAME", &["a.example."], &["A.example."]));
        assert!(!are_same("A", &["192.0.2.1"], &["192.0.2.1", "192.0.2.1"]));
        assert!(!are_same("A", &["192.0.2.1"], &[]));
    }
}
