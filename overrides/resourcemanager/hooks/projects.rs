//! Projects.

use tfsmith_google::hooks::{last_segment, validate_project_id};
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::{pause_after, string_in_slice};

use super::{default_network, project_billing};

/// What an update sends back of the project that it read.
const FIELDS: [&str; 8] = [
    "configuredCapabilities",
    "createTime",
    "labels",
    "lifecycleState",
    "name",
    "parent",
    "projectId",
    "projectNumber",
];

/// The attributes of each update, in their order.
const NAME: &[&str] = &["name"];
const PARENT: &[&str] = &["org_id", "folder_id"];
const LABELS: &[&str] = &["effective_labels"];

/// A misspelt policy must not pass for leave to delete a project.
#[hook]
pub fn check_deletion_policy(config: &Value) -> Result<()> {
    match config.at("deletion_policy") {
        policy @ Value::String(_) => {
            string_in_slice(policy, &["PREVENT", "ABANDON", "DELETE"], false)
                .context("deletion_policy")
        }
        _ => Ok(()),
    }
}

/// A project's id, alone or at the end of a path.
#[hook]
pub fn validate_project_path(value: &Value) -> Result<()> {
    validate_project_id(&last_segment(value.as_str()).into())
}

/// A folder's number, from that or its name.
#[hook]
pub fn folder_number(value: &Value) -> Value {
    let folder = value.as_str();
    folder.strip_prefix("folders/").unwrap_or(folder).into()
}

/// Sends a number as a parent of this kind.
#[hook]
pub fn send_parent(_site: &Site, value: &Value, kind: &str) -> Result<Json> {
    Ok(match value.is_empty() {
        true => Json::Null,
        false => json!({"type": kind, "id": folder_number(value).as_str()}),
    })
}

/// Creates the project, and then sets what other APIs keep of it.
#[hook]
pub fn create_project(cx: &mut Context) -> Result<()> {
    let is_billed = !cx.text("billing_account").is_empty();
    let keeps_network = cx.get("auto_create_network").as_bool();
    // A project that fails halfway has used up its id.
    if is_billed {
        project_billing::ensure_may_link(cx)?;
        if !keeps_network {
            default_network::ensure_may_enable_services(cx)?;
        }
    }
    cx.standard_create()?;
    if is_billed {
        if let Err(error) = project_billing::link(cx) {
            cx.set("billing_account", "")?;
            return Err(error);
        }
        project_billing::await_link(cx)?;
    }
    // Other APIs take a while to learn of the project and its billing.
    pause_after(cx, &mut Json::Null, 15)?;
    if !keeps_network {
        // The state is to be whole even if the next step fails.
        if let Some(project) = cx.fetch()? {
            cx.flatten_body(&project)?;
        }
        default_network::delete(cx).context("cannot delete the default network")?;
    }
    Ok(())
}

/// Reads the parent and the billing account, where there are any. A project that awaits its purge is gone.
#[hook]
pub fn complete_project(cx: &mut Context, project: &mut Json) -> Result<()> {
    if project["lifecycleState"] != "ACTIVE" {
        *project = Json::Null;
        return Ok(());
    }
    let id = project.text("parent.id");
    let parents = match project.text("parent.type") {
        "organization" => Some((id, "")),
        "folder" => Some(("", id)),
        _ => None,
    };
    if let Some((organization, folder)) = parents {
        cx.set("org_id", organization)?;
        cx.set("folder_id", folder)?;
    }
    cx.flatten_field("number", project)?;
    match project_billing::visible_account(cx)? {
        Some(account) => cx.set("billing_account", account),
        None => Ok(()),
    }
}

/// Makes each change with a request of its own.
#[hook]
pub fn update_project(cx: &mut Context) -> Result<()> {
    let mut project = cx.call(Method::Get, "projects/{{project_id}}", Json::Null)?;
    replace_field(cx, &mut project, "name", NAME)?;
    replace_field(cx, &mut project, "parent", PARENT)?;
    if cx.has_change("billing_account") {
        project_billing::link(cx)?;
        project_billing::await_link(cx)?;
    }
    replace_field(cx, &mut project, "labels", LABELS)
}

/// Writes the whole project, if one of the attributes behind a field has changed.
fn replace_field(cx: &Context, project: &mut Json, field: &str, attributes: &[&str]) -> Result<()> {
    if !attributes.iter().any(|name| cx.has_change(name)) {
        return Ok(());
    }
    let value = cx.expand_fields(attributes)?.remove(field);
    // A project cannot be left without a parent.
    if field != "parent" || !value.is_null() {
        project.set(field, value);
    }
    let fields = FIELDS.map(|key| (key, project[key].take()));
    let body = Json::from_iter(fields.into_iter().filter(|(_, value)| !value.is_empty()));
    *project = cx.call(Method::Put, "projects/{{project_id}}", body)?;
    Ok(())
}

/// A number would differ from the configured id, and so replace the project.
#[hook]
pub fn import_project(cx: &mut Context) -> Result<()> {
    let id = last_segment(cx.id()).to_owned();
    ensure!(
        !id.bytes().all(|byte| byte.is_ascii_digit()),
        "import a project by its id, and not by a number such as {id:?}"
    );
    cx.set("project_id", id)?;
    cx.set("auto_create_network", true)?;
    cx.refresh_id()
}

/// The project that a data source names, or else the provider's.
#[hook]
pub fn choose_project(cx: &mut Context) -> Result<()> {
    let project = cx.placeholder("project_id_or_project")?;
    cx.set_id(format!("projects/{project}"));
    cx.set("project_id", last_segment(&project))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_policy_passes() {
        let check = |policy: Value| {
            check_deletion_policy(&Value::map([("deletion_policy", policy)])).is_ok()
        };
        assert!(check("ABANDON".into()) && check(Value::Null) && check(Value::Unknown));
        assert!(!check("prevent".into()) && !check("".into()));
    }

    #[test]
    fn a_data_source_takes_a_path_or_a_number_or_a_domains_project() {
        let is_valid = |id: &str| validate_project_path(&id.into()).is_ok();
        assert!(["projects/shop", "123456789012", "example.com:shop"].map(is_valid) == [true; 3]);
        assert!(["Shop", "shop-", ""].map(is_valid) == [false; 3]);
    }
}
