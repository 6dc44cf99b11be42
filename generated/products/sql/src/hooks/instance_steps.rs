/* Copied by tfsmith. Edit overrides/sql/hooks/instance_steps.rs instead. */ //! The steps that the writes of an instance share, and its delete.

use tfsmith_rest::Lock;
use tfsmith_rest::hook::prelude::*;

use super::instance_body::quote_number;

pub(super) const INSTANCE: &str = "projects/{{project}}/instances/{{name}}";

/// An instance runs one operation at a time, and refuses others meanwhile.
#[hook]
pub fn is_instance_busy(error: &ApiError) -> bool {
    error.status == 409 && !error.mentions("instanceAlreadyExists")
}

/// A request to the instance, or to the `path` that follows its URL.
pub(super) fn request_to(cx: &Context, method: Method, path: &str) -> Result<Request> {
    Ok(Request::new(method, cx.url(INSTANCE)? + path))
}

/// Sends a write, and waits for its operation.
pub(super) fn operate(cx: &Context, request: &Request) -> Result<()> {
    cx.wait(&cx.send(request)?).map(drop)
}

pub(super) fn write(cx: &Context, method: Method, path: &str, body: Json) -> Result<()> {
    operate(cx, &request_to(cx, method, path)?.with_body(body))
}

/// Reads the instance between two steps, as each gives the settings another version.
pub(super) fn reread(cx: &mut Context) -> Result<()> {
    let instance = cx.fetch()?.context("a read no longer finds the instance")?;
    cx.flatten_body(&instance)
}

/// A write to a replica may start an operation on its primary.
pub(super) fn lock_primary(cx: &Context) -> Result<Option<Lock>> {
    let is_replica = !cx.text("master_instance_name").is_empty();
    let lock = || cx.lock("google-sql-database-instance-{{project}}-{{master_instance_name}}");
    is_replica.then(lock).transpose()
}

/// A block as the API's context for a clone or a restore: what is set, under its usual name.
pub(super) fn context_json(block: &Value) -> Json {
    let given = block
        .item(0)
        .entries()
        .iter()
        .filter(|(_, own)| !own.is_empty());
    given
        .map(|(name, own)| (tfsmith_rest::camel_case(name), to_json(own)))
        .collect()
}

/// The request to restore the backup that the configuration names, if it did not name it before.
pub(super) fn restoration(cx: &Context) -> Result<Option<Request>> {
    let run = cx.get("restore_backup_context");
    let (is_due, mut body) = if run.is_empty() {
        let backup = cx.text("backupdr_backup");
        let is_due = !backup.is_empty() && cx.has_change("backupdr_backup");
        (is_due, json!({"backupdrBackup": backup}))
    } else {
        let body = json!({"restoreBackupContext": context_json(run)});
        (cx.has_change("restore_backup_context"), body)
    };
    quote_number(&mut body, "restoreBackupContext.backupRunId");
    let request = request_to(cx, Method::Post, "/restoreBackup")?;
    Ok(is_due.then(|| request.with_body(body)))
}

/// The usual delete, while nothing else writes to the primary.
#[hook]
pub fn delete_instance(cx: &mut Context) -> Result<()> {
    let _primary = lock_primary(cx)?;
    cx.standard_delete()
}

/// The delete says what to call the backup that it makes.
#[hook]
pub fn describe_final_backup(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.set_query(
        "finalBackupDescription",
        cx.text("final_backup_description"),
    );
    Ok(())
}
