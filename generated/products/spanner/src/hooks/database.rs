/* Copied by tfsmith. Edit overrides/spanner/hooks/database.rs instead. */ //! Databases, most of whose settings are SQL statements.

use tfsmith_rest::hook::prelude::*;

const DATABASE: &str = "projects/{{project}}/instances/{{instance}}/databases/{{name}}";
const KEY: &str = "encryption_config.0.kms_key_name";
const KEYS: &str = "encryption_config.0.kms_key_names";

fn is_postgres(cx: &Context) -> bool {
    cx.text("database_dialect") == "POSTGRESQL"
}

fn quoted_name(cx: &Context) -> String {
    let quote = if is_postgres(cx) { '"' } else { '`' };
    format!("{quote}{}{quote}", cx.text("name"))
}

/// The statement that sets the option of an attribute's name, if that has a value.
fn set_option(cx: &Context, option: &str) -> Option<String> {
    let (name, value) = (
        quoted_name(cx),
        Some(cx.text(option)).filter(|value| !value.is_empty())?,
    );
    Some(match is_postgres(cx) {
        true => format!("ALTER DATABASE {name} SET spanner.{option} TO \"{value}\""),
        false => format!("ALTER DATABASE {name} SET OPTIONS ({option}=\"{value}\")"),
    })
}

fn new_statements(cx: &Context) -> impl Iterator<Item = String> {
    let added = cx
        .get("ddl")
        .items()
        .iter()
        .skip(cx.prior("ddl").items().len());
    added
        .filter(|statement| !statement.is_empty())
        .map(Value::to_text)
}

/// A create takes one statement. The rest follow it.
#[hook(fields("name", "database_dialect"))]
pub fn encode_database(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.set(
        "createStatement",
        format!("CREATE DATABASE {}", quoted_name(cx)),
    );
    let later = [
        "name",
        "instance",
        "versionRetentionPeriod",
        "extraStatements",
        "enableDropProtection",
    ];
    tfsmith_rest::hooks::remove_json(cx, body, &later)
}

/// Runs the user's statements and sets the options of a new database.
#[hook(fields("ddl", "version_retention_period", "enable_drop_protection"))]
pub fn set_up_database(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let (first, last) = (
        set_option(cx, "default_time_zone"),
        set_option(cx, "version_retention_period"),
    );
    let statements: Vec<_> = first
        .into_iter()
        .chain(new_statements(cx))
        .chain(last)
        .collect();
    if !statements.is_empty() {
        cx.wait(&cx.call(
            Method::Patch,
            &format!("{DATABASE}/ddl"),
            json!({"statements": statements}),
        )?)?;
    }
    if cx.get("enable_drop_protection").as_bool() {
        let request = cx
            .request(Method::Patch, DATABASE)?
            .with_query("updateMask", "enableDropProtection");
        cx.send(&request.with_body(json!({"enableDropProtection": true})))?;
    }
    Ok(())
}

/// Turns the update of statements and retention into the statements that are new.
#[hook(fields("ddl", "version_retention_period"))]
pub fn encode_statements(cx: &mut Context, body: &mut Json) -> Result<()> {
    const RETENTION: &str = "version_retention_period";
    if ["versionRetentionPeriod", "extraStatements"]
        .iter()
        .any(|field| !body.at(field).is_null())
    {
        let retention = set_option(cx, RETENTION).filter(|_| cx.has_change(RETENTION));
        *body = json!({"statements": new_statements(cx).chain(retention).collect::<Vec<_>>()});
    }
    Ok(())
}

/// The API refuses an empty list of statements.
#[hook]
pub fn skip_without_statements(_cx: &mut Context, request: &mut Request) -> Result<()> {
    if request.body.at("statements") == &json!([]) {
        request.skip();
    }
    Ok(())
}

/// A statement that has run cannot be taken back.
#[hook(fields("ddl"))]
pub fn replace_unless_appended(_client: &Client, plan: &mut Plan) -> Result<()> {
    if !plan
        .get("ddl")
        .items()
        .starts_with(plan.prior("ddl").items())
    {
        plan.force_replace("ddl");
    }
    Ok(())
}

/// Older state lists a single key among the several too, which is no change.
#[hook(fields("encryption_config.kms_key_name", "encryption_config.kms_key_names"))]
pub fn plan_keys(_client: &Client, plan: &mut Plan) -> Result<()> {
    if plan.get(KEYS).is_empty() && plan.prior(KEYS).items() == [plan.get(KEY).clone()] {
        plan.keep_prior(KEYS)?;
    }
    Ok(())
}

/// The API lists a single key among the several too, and has an order of its own.
#[hook]
pub fn read_keys(site: &Site, json: &Json) -> Result<Value> {
    match site.sibling("kms_key_name").is_empty() {
        true => tfsmith_rest::hooks::read_in_known_order_by(site, json, ""),
        false => Ok(Value::Null),
    }
}
