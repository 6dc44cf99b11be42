/* Copied by tfsmith. Edit overrides/compute/hooks/reservation.rs instead. */ //! Reservations, and the projects that they are shared with.

use std::collections::BTreeMap;

use tfsmith_google::hooks::project_number;
use tfsmith_rest::hook::prelude::*;

use super::common::{gather, missing_from};
use super::links::{action, own_request};
use super::operation::perform;

/// A reservation's blocks are objects of their own.
#[hook(fields("block_names"))]
pub fn read_reservation_blocks(cx: &mut Context, _body: &mut Json) -> Result<()> {
    let mut request = action(cx, "reservationBlocks")?.with_query("maxResults", 500);
    request.method = Method::Get;
    let page = match cx.send(&request) {
        // A reservation without blocks must not pass for one that is gone.
        Err(error) if ApiError::is(&error, 404) => Json::Null,
        outcome => outcome?,
    };
    let blocks = gather(cx, request, page, "items")?;
    cx.set(
        "block_names",
        Json::from_iter(blocks.iter().map(|block| block.text("name"))),
    )
}

/// A resize takes only the new count.
#[hook(json("specificReservation.count"))]
pub fn encode_reservation_update(_cx: &mut Context, body: &mut Json) -> Result<()> {
    *body = match body.remove("specificReservation.count") {
        Json::Null => json!({}),
        count => json!({"specificSkuCount": count}),
    };
    Ok(())
}

/// Sharing changes project by project, each named in `paths`, in place of the patch with a mask.
#[hook(fields("name", "zone", "share_settings"))]
pub fn update_reservation_sharing(cx: &mut Context, masked: &mut Request) -> Result<()> {
    if masked.method != Method::Patch || !cx.has_change("share_settings") {
        return Ok(());
    }
    masked.skip();
    let mut request = own_request(cx, Method::Patch)?;
    let mut sharing = json!({"shareType": "SPECIFIC_PROJECTS"});
    if cx.has_change("share_settings.0.projects") {
        sharing.set("projects", to_json(cx.get("share_settings.0.projects")));
        request.add_query("paths", "shareSettings.projects");
    } else {
        let (old, new) = (
            cx.prior("share_settings.0.project_map").clone(),
            cx.get("share_settings.0.project_map").clone(),
        );
        sharing.set("projectMap", json!({}));
        for added in missing_from(&new, &old) {
            let id = added.at("id").as_str();
            sharing["projectMap"][id] = match added.at("project_id").as_str() {
                "" => json!({}),
                project => json!({"projectId": project}),
            };
            request.add_query("paths", format!("shareSettings.projectMap.{id}"));
        }
        for removed in missing_from(&old, &new) {
            // The API keys shared projects by number, even where it was given their ids.
            let number = project_number(cx, removed.at("project_id").as_str())?;
            request.add_query("paths", format!("shareSettings.projectMap.{number}"));
        }
    }
    perform(
        cx,
        &request.with_body(
            json!({"name": cx.text("name"), "zone": cx.expand("zone")?, "shareSettings": sharing}),
        ),
    )
}

/// The API gives shared projects as a map and, in beta, as a list. A configuration may have only the list.
#[hook]
pub fn keep_map_beside_list(change: &Change) -> bool {
    configured_sharing(change) == (false, true)
}

/// Or it may have only the map.
#[hook]
pub fn keep_list_beside_map(change: &Change) -> bool {
    configured_sharing(change) == (true, false)
}

/// Whether the map is configured, and whether the list is.
fn configured_sharing(change: &Change) -> (bool, bool) {
    (
        !change
            .proposed
            .at("share_settings.0.project_map")
            .is_empty(),
        !change.proposed.at("share_settings.0.projects").is_empty(),
    )
}

/// The API answers with the numbers of shared projects, which are read as the user spelled them.
#[hook(fields("share_settings.project_map"))]
pub fn respell_shared_projects(cx: &mut Context, reservation: &mut Json) -> Result<()> {
    let Some(sharing) = reservation.get_mut("shareSettings") else {
        return Ok(());
    };
    let mapped = cx.get("share_settings.0.project_map").items().iter();
    let listed = cx.get("share_settings.0.projects").items().iter();
    let mut spellings = BTreeMap::new();
    for project in mapped.map(|entry| entry.at("id")).chain(listed) {
        // Sharing needs no right to look a project up. One that cannot be stays a number.
        if let Ok(number) = project_number(cx, project.as_str()) {
            spellings.insert(number, project.as_str());
        }
    }
    respell(
        sharing,
        &spellings,
        cx.get("share_settings.0.project_map").items(),
    );
    Ok(())
}

fn respell(sharing: &mut Json, spellings: &BTreeMap<String, &str>, entries: &[Value]) {
    for project in sharing.items_mut("projects") {
        if let Some(spelling) = project.as_str().and_then(|number| spellings.get(number)) {
            *project = json!(spelling);
        }
    }
    let Some(Json::Object(projects)) = sharing.get_mut("projectMap") else {
        return;
    };
    for (number, id) in spellings {
        if let Some(entry) = entries.iter().find(|entry| entry.at("id").as_str() == *id)
            && projects.remove(number).is_some()
        {
            projects.insert(
                (*id).to_owned(),
                json!({"projectId": entry.at("project_id").as_str()}),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_projects_get_the_users_spelling_and_others_keep_their_number() {
        let mut sharing = json!({
            "projects": ["1", "2"],
            "projectMap": {"1": {"projectId": "1"}, "2": {"projectId": "2"}},
        });
        let spellings = BTreeMap::from([("1".to_owned(), "shop"), ("3".to_owned(), "left")]);
        let entries = ["shop", "left"].map(|id| json!({"id": id, "project_id": id}).into());
        respell(&mut sharing, &spellings, &entries);
        assert_eq!(
            sharing,
            json!({
                "projects": ["shop", "2"],
                "projectMap": {"shop": {"projectId": "shop"}, "2": {"projectId": "2"}},
            })
        );
    }
}
