/* Copied by tfsmith. Edit overrides/sql/hooks/instance_create.rs instead. */ //! Creating an instance, anew or as a copy, and what must follow at once.

use tfsmith_google::hooks::{endpoint_of, numbered_network, unique_name};
use tfsmith_rest::Service;
use tfsmith_rest::hook::prelude::*;

use super::instance_body::{logs_later, settings_json};
use super::instance_steps::{
    INSTANCE, context_json, lock_primary, operate, request_to, reread, restoration, write,
};

static SERVICE_NETWORKING: Service = Service {
    name: "service_networking",
    base_url: "https://servicenetworking.googleapis.com/v1/",
    ..Service::DEFAULT
};

const PRIVATE_NETWORK: &str = "settings.ip_configuration.private_network";

/// The usual create, and then what its request cannot say.
#[hook]
pub fn create_instance(cx: &mut Context) -> Result<()> {
    if cx.text("name").is_empty() {
        cx.set("name", unique_name("terraform-"))?;
    }
    ensure_private_access(cx)?;
    let _primary = lock_primary(cx)?;
    let mut settings = settings_json(cx)?;
    cx.standard_create()?;
    // Until the first read, as the official provider has it.
    cx.set_id(cx.fill(INSTANCE)?);

    // A replica has the users of its primary.
    if cx.text("master_instance_name").is_empty() {
        remove_default_root(cx)
            .context("the instance exists, but may still have its default root user")?;
    }
    if logs_later(cx) {
        let patch = json!({"settings": {"backupConfiguration": settings["backupConfiguration"]}});
        write(cx, Method::Patch, "", patch)?;
    }
    let is_copy =
        !cx.get("clone").is_empty() || !cx.get("point_in_time_restore_context").is_empty();
    if is_copy && settings.is_object() {
        reread(cx)?;
        set_version(cx, &mut settings);
        write(cx, Method::Put, "", json!({"settings": settings}))?;
    }
    if let Some(request) = restoration(cx)? {
        reread(cx)?;
        operate(cx, &request)?;
    }
    Ok(())
}

/// Gives settings the version that the last read showed.
pub(super) fn set_version(cx: &Context, settings: &mut Json) {
    match cx.get("settings.version").as_int() {
        0 => drop(settings.remove("settingsVersion")),
        version => settings.set("settingsVersion", version.to_string()),
    }
}

/// Without a connection the create fails late, and leaves its name taken.
/// Whoever may not look is given the benefit of the doubt.
fn ensure_private_access(cx: &Context) -> Result<()> {
    let network = cx.text(PRIVATE_NETWORK);
    if network.is_empty() {
        return Ok(());
    }
    let list = || {
        let url = endpoint_of(cx, &SERVICE_NETWORKING)?
            + "services/servicenetworking.googleapis.com/connections";
        let request =
            Request::new(Method::Get, url).with_query("network", numbered_network(cx, network)?);
        cx.send_once(&request)
    };
    ensure!(
        !list().is_ok_and(|found| found.items("connections").is_empty()),
        "the network {network} has no private services access: create a google_service_networking_connection first, and let the instance depend on it"
    );
    Ok(())
}

/// Anyone could sign in as this user, which may have no password.
fn remove_default_root(cx: &Context) -> Result<()> {
    let users = cx.send(&request_to(cx, Method::Get, "/users")?)?;
    let is_default = |user: &Json| user["name"] == "root" && user["host"] == "%";
    if users.items("items").iter().any(is_default) {
        let request = request_to(cx, Method::Delete, "/users")?;
        operate(
            cx,
            &request.with_query("host", "%").with_query("name", "root"),
        )?;
    }
    Ok(())
}

/// Asks for a clone or a restore in place of a new instance, if either is configured.
#[hook]
pub fn create_as_copy(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.get("clone").is_empty() {
        let mut context = context_json(cx.get("clone"));
        let (project, source) = (cx.placeholder("project")?, context.remove("sourceProject"));
        let source_project = source.as_str().unwrap_or(&project);
        let source = context.remove("sourceInstanceName");
        context.set("destinationInstanceName", cx.text("name"));
        if source_project != project {
            context.set("destinationProject", project.as_str());
            if !cx.text(PRIVATE_NETWORK).is_empty() {
                context.set("destinationNetwork", cx.text(PRIVATE_NETWORK));
            }
        }
        let [project, name] = [source_project, source.text("")].map(tfsmith_rest::escape_segment);
        request.url = format!("{}{project}/instances/{name}/clone", cx.url("projects/")?);
        request.body = json!({"cloneContext": context});
    } else if !cx.get("point_in_time_restore_context").is_empty() {
        request.url = cx.url("projects/{{project}}:pointInTimeRestore")?;
        request.body = context_json(cx.get("point_in_time_restore_context"));
    }
    Ok(())
}
