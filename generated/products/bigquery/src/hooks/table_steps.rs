/* Copied by tfsmith. Edit overrides/bigquery/hooks/table_steps.rs instead. */ //! What writing a table takes beyond one request: a view's columns, a replica, and dropping columns.

use tfsmith_rest::hook::prelude::*;

use super::columns::{ignores_data_policies, inherit_data_policies, namesake, parse_columns};

const TABLE: &str = "projects/{{project}}/datasets/{{dataset_id}}/tables/{{table_id}}";

/// The attributes that the API knows nothing of.
const LOCAL: [&str; 5] = [
    "deletion_policy",
    "deletion_protection",
    "ignore_auto_generated_schema",
    "ignore_schema_changes",
    "table_metadata_view",
];

/// Only SQL can make a replica.
#[hook(fields("table_replication_info", "schema", "view", "materialized_view"))]
pub fn create_table(cx: &mut Context) -> Result<()> {
    let replica = cx.get("table_replication_info").item(0);
    if replica.is_null() {
        return cx.standard_create();
    }
    ensure!(
        ["schema", "view", "materialized_view"]
            .iter()
            .all(|name| cx.get(name).is_empty()),
        "table_replication_info cannot be set with schema, view or materialized_view"
    );
    let statement = replica_statement(&sql_name(cx)?, replica);
    let job = start_statement(cx, &statement)?;
    // The job may well go on if the wait for it fails.
    cx.refresh_id()?;
    await_statement(cx, &job)
}

fn replica_statement(table: &str, replica: &Value) -> String {
    let options = match replica.at("replication_interval_ms").as_int() {
        ..=0 => String::new(),
        interval => format!(" OPTIONS(replication_interval_seconds={})", interval / 1000),
    };
    let source = ["source_project_id", "source_dataset_id", "source_table_id"];
    let source = source.map(|part| replica.at(part).as_str()).join(".");
    format!("CREATE MATERIALIZED VIEW {table}{options} AS REPLICA OF {source}")
}

fn sql_name(cx: &Context) -> Result<String> {
    cx.fill("{{project}}.{{dataset_id}}.{{table_id}}")
}

fn start_statement(cx: &Context, statement: &str) -> Result<Json> {
    let query = json!({"query": statement, "useLegacySql": false});
    cx.call(Method::Post, "projects/{{project}}/queries", query)
}

/// The API answers after ten seconds, whether or not the statement has run by then.
fn await_statement(cx: &Context, job: &Json) -> Result<()> {
    if job["jobComplete"] != false {
        return Ok(());
    }
    let id = job.text("jobReference.jobId");
    let url = cx.url("projects/{{project}}/queries/")? + &tfsmith_rest::escape_segment(id);
    let request =
        Request::new(Method::Get, url).with_query("location", job.text("jobReference.location"));
    cx.poll_for(&format!("the job {id}"), || {
        Ok((cx.send(&request)?["jobComplete"] == true).then_some(()))
    })
}

/// A new view takes its columns from its query, and refuses any that come with it.
#[hook(fields("view"))]
pub fn hold_back_view_columns(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.get("view").is_empty() {
        let schema = request.body.remove("schema");
        ensure!(
            schema
                .items("fields")
                .iter()
                .all(|own| own["mode"] != "REQUIRED"),
            "the schema of a view cannot contain required fields"
        );
    }
    Ok(())
}

/// An update can then describe them.
#[hook(fields("view", "schema"))]
pub fn describe_view_columns(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.get("view").is_empty() && !cx.text("schema").is_empty() {
        let table = cx.encode(cx.expand_body()?)?;
        cx.call(Method::Put, TABLE, table)?;
    }
    Ok(())
}

/// An update must list every column that the table has, so those that go are dropped first.
#[hook(fields(
    "schema",
    "generated_schema_columns",
    "ignore_auto_generated_schema",
    "ignore_schema_changes"
))]
pub fn prepare_table_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    let mut names = cx.data().schema().attributes.iter().map(|own| own.name);
    if names.all(|name| LOCAL.contains(&name) || !cx.has_change(name)) {
        request.skip();
        return Ok(());
    }
    let keeps_others = cx.get("ignore_auto_generated_schema").as_bool();
    let keeps_policies = ignores_data_policies(cx.get("ignore_schema_changes"));
    let live = match !keeps_others || keeps_policies {
        true => cx.fetch()?.context("the table no longer exists")?,
        false => Json::Null,
    };
    let Some(mut written) = parse_columns(cx.text("schema")) else {
        return Ok(());
    };
    let mut columns = request.body.items("schema.fields").to_vec();
    if keeps_others {
        let mut generated = parse_columns(cx.text("generated_schema_columns")).unwrap_or_default();
        generated.retain(|own| namesake(&columns, own).is_none());
        written.extend_from_slice(&generated);
        columns.extend(generated);
    } else {
        drop_columns(cx, live.items("schema.fields"), &columns)?;
    }
    if keeps_policies {
        inherit_data_policies(&mut columns, &written, live.items("schema.fields"));
    }
    if !columns.is_empty() {
        request.body.set("schema.fields", columns);
    }
    Ok(())
}

/// Drops only what the plan showed as going. For a column that came since, the API refuses the update.
fn drop_columns(cx: &Context, live: &[Json], wanted: &[Json]) -> Result<()> {
    let known = parse_columns(cx.prior("schema").as_str()).unwrap_or_default();
    let goes = |own: &&Json| namesake(&known, own).is_some() && namesake(wanted, own).is_none();
    let clauses = Vec::from_iter(
        (live.iter().filter(goes)).map(|own| format!("DROP COLUMN `{}`", own.text("name"))),
    );
    if clauses.is_empty() {
        return Ok(());
    }
    let statement = format!("ALTER TABLE `{}` {}", sql_name(cx)?, clauses.join(", "));
    await_statement(cx, &start_statement(cx, &statement)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replica_has_its_interval_in_seconds() {
        let statement = |interval: i64| {
            let replica = json!({
                "source_project_id": "p",
                "source_dataset_id": "aws",
                "source_table_id": "v",
                "replication_interval_ms": interval,
            });
            replica_statement("p.d.t", &replica.into())
        };
        assert_eq!(
            statement(300_000),
            "CREATE MATERIALIZED VIEW p.d.t OPTIONS(replication_interval_seconds=300) AS REPLICA OF p.aws.v"
        );
        assert_eq!(
            statement(0),
            "CREATE MATERIALIZED VIEW p.d.t AS REPLICA OF p.aws.v"
        );
    }
}
