/* Copied by tfsmith. Edit overrides/resourcemanagerv3/hooks/folders.rs instead. */ //! Folders.

use tfsmith_google::hooks::{RESOURCE_MANAGER, endpoint_of, wait_for_operation};
use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

/// Google nests folders ten deep, so a longer line of parents is a loop.
const MOST_PARENTS: usize = 32;

fn folder_name(folder: &str) -> String {
    format!("folders/{}", folder.trim_start_matches("folders/"))
}

/// Polls the first version of the API, which has the operations of all. A reply that is the folder needs no wait.
#[hook]
pub fn wait_for_folder(cx: &Context, reply: &Json) -> Result<Json> {
    if !reply.text("name").contains("operations/") {
        return Ok(reply.clone());
    }
    wait_for_operation(
        cx,
        reply,
        &(endpoint_of(cx, &RESOURCE_MANAGER)? + "{{op_id}}"),
    )
}

/// Reads the end of the folder's name.
#[hook]
pub fn read_folder_number(site: &Site, _json: &Json) -> Result<Value> {
    Ok(site
        .enclosing_json()
        .text("name")
        .trim_start_matches("folders/")
        .into())
}

/// An update changes no output, and a read just after it may show the folder as it was.
#[hook]
pub fn skip_after_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    match cx.is_new() {
        true => Ok(()),
        false => tfsmith_rest::hooks::skip_after_write(cx, request),
    }
}

/// Imports by the name or the number.
#[hook]
pub fn import_folder(cx: &mut Context) -> Result<()> {
    cx.set("name", folder_name(cx.id()))?;
    cx.refresh_id()
}

/// The folder that a data source names.
#[hook]
pub fn choose_folder(cx: &mut Context) -> Result<()> {
    cx.set("name", folder_name(cx.text("folder")))
}

/// Climbs to the folder's organization, if the user has asked for that.
#[hook]
pub fn find_organization(cx: &mut Context) -> Result<()> {
    if !cx.get("lookup_organization").as_bool() {
        return Ok(());
    }
    let mut parent = cx.text("parent").to_owned();
    for _ in 0..MOST_PARENTS {
        let Some(number) = parent.strip_prefix("folders/") else {
            return cx.set("organization", parent);
        };
        let above = cx.call(
            Method::Get,
            &folder_name(&escape_segment(number)),
            Json::Null,
        )?;
        above.text("parent").clone_into(&mut parent);
    }
    bail!("the parents of {} lead to no organization", cx.text("name"))
}
