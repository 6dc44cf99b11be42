/* Copied by tfsmith. Edit overrides/monitoring/hooks/dashboard.rs instead. */ //! Dashboards, whose whole body is one attribute.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::match_form;

/// No attribute but the id holds the name that the API chose.
#[hook]
pub fn identify_dashboard(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let name = reply.text("name");
    ensure!(
        !name.is_empty(),
        "the API's reply does not name the new dashboard, which may exist"
    );
    cx.set_id(name);
    Ok(())
}

/// Takes a dashboard's path, or its last part for one in the provider's project.
#[hook(fields("project"))]
pub fn import_dashboard(cx: &mut Context) -> Result<()> {
    let path = match cx.id() {
        id if id.contains('/') => id.to_owned(),
        id => format!("projects/{}/dashboards/{id}", cx.placeholder("project")?),
    };
    let parts = match_form("projects/{{owner}}/dashboards/{{last}}", &path);
    let Some([(_, project), _]) = parts.as_deref() else {
        bail!(
            "the import id {:?} is neither projects/<project>/dashboards/<id> nor <id>",
            cx.id()
        );
    };
    cx.set("project", *project)?;
    cx.set_id(path.as_str());
    Ok(())
}

/// An update must say which version it replaces.
#[hook(fields("dashboard_json"))]
pub fn repeat_dashboard_etag(cx: &mut Context, body: &mut Json) -> Result<()> {
    let held: Json = serde_json::from_str(cx.prior("dashboard_json").as_str())?;
    body.set("etag", held.at("etag").clone());
    Ok(())
}

/// Sees no change in the keys that only the API's dashboard has.
#[hook]
pub fn same_dashboard(change: &Change) -> bool {
    let parsed = |value: &Value| serde_json::from_str::<Json>(value.as_str());
    matches!((parsed(change.old), parsed(change.new)), (Ok(held), Ok(wanted)) if covers(&held, &wanted))
}

fn covers(held: &Json, wanted: &Json) -> bool {
    match (held, wanted) {
        (Json::Object(held), Json::Object(wanted)) => (wanted.iter()).all(|(key, own)| {
            !own.is_null() && held.get(key).is_some_and(|held| covers(held, own))
        }),
        (Json::Array(held), Json::Array(wanted)) => {
            held.len() == wanted.len()
                && held.iter().zip(wanted).all(|(held, own)| covers(held, own))
        }
        (Json::Number(held), Json::Number(wanted)) => held.as_f64() == wanted.as_f64(),
        _ => held == wanted,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_user_wrote_counts() {
        let held = json!({"etag": "e", "tiles": [{"width": 4, "plot": "LINE"}]});
        assert!(covers(&held, &json!({"tiles": [{"width": 4.0}]})));
        assert!(!covers(&held, &json!({"tiles": [{"width": 5}]})));
        assert!(!covers(&held, &json!({"tiles": []})));
        assert!(!covers(&held, &json!({"tiles": {}})));
        assert!(!covers(&held, &json!({"title": "a"})));
    }
}
