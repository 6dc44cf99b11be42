/* Copied by tfsmith. Edit overrides/cloudbilling/hooks/accounts.rs instead. */ //! Finding a billing account.

use tfsmith_google::hooks::{PAGING, listing};
use tfsmith_rest::escape_segment;
use tfsmith_rest::hook::prelude::*;

/// Finds the one account that has the id or the name, and is open or closed as configured.
#[hook]
pub fn look_up_billing_account(cx: &mut Context) -> Result<()> {
    let mut found = match (id_of(cx.text("billing_account")), cx.text("display_name")) {
        ("", "") => bail!("set one of billing_account and display_name"),
        ("", name) => {
            let all = cx.list(&listing("billingAccounts"), "billingAccounts")?;
            let mut all = all.collect::<Result<Vec<_>>>()?;
            all.retain(|own| own["displayName"] == name);
            all
        }
        (id, _) => vec![cx.call(Method::Get, &path_of(id), Json::Null)?],
    };
    if let Value::Bool(open) = *cx.config("open") {
        found.retain(|own| (own["open"] == true) == open);
    }
    let [account] = &found[..] else {
        bail!("{} billing accounts match, and one must", found.len());
    };
    let id = id_of(account.text("name"));
    cx.set_id(id);
    cx.flatten_body(account)?;
    if cx.get("lookup_projects").as_bool() {
        let list = cx.request(Method::Get, &(path_of(id) + "/projects"))?;
        let links = cx.items(list, PAGING, "projectBillingInfo");
        let projects = links.map(|link| Ok(link?.text("projectId").into()));
        cx.set("project_ids", Value::List(projects.collect::<Result<_>>()?))?;
    }
    Ok(())
}

fn id_of(account: &str) -> &str {
    account.trim_start_matches("billingAccounts/")
}

fn path_of(id: &str) -> String {
    format!("billingAccounts/{}", escape_segment(id))
}
