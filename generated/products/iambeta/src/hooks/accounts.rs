/* Copied by tfsmith. Edit overrides/iambeta/hooks/accounts.rs instead. */ //! Service accounts, which IAM's replicas learn of one by one.

use tfsmith_google::hooks::read_service_account;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::pause_after;

/// How many reads in a row must show an update.
const AGREEING_READS: u32 = 3;

/// After this many reads, an update that the API has accepted counts as made.
const MOST_READS: u32 = 15;

/// Each attribute that a `PATCH` changes, and its field.
const PATCHED: [(&str, &str); 2] = [
    ("description", "description"),
    ("display_name", "displayName"),
];

/// Plans a new account's address, so that grants to it can be keys of a `for_each`.
#[hook]
pub fn plan_address(client: &Client, plan: &mut Plan) -> Result<()> {
    let (id, project) = (
        plan.get("account_id").as_str(),
        plan.get("project").as_str(),
    );
    let is_new = plan.prior("name").is_empty() || plan.has_change("account_id");
    // Other universes have other addresses.
    let is_public =
        (client.default_for("universe_domain")).is_none_or(|own| own == "googleapis.com");
    if !is_new || !is_public || id.is_empty() || project.is_empty() {
        return Ok(());
    }
    let email = format!("{id}@{project}.iam.gserviceaccount.com");
    plan.set("member", format!("serviceAccount:{email}"))?;
    plan.set("email", email)
}

/// Reads the start of the address.
#[hook]
pub fn read_account_id(site: &Site, _json: &Json) -> Result<Value> {
    let email = site.enclosing_json().text("email");
    Ok(email.split('@').next().unwrap_or_default().into())
}

/// An import may name the account by its unique id, which no later account of that address has.
#[hook]
pub fn address_by_id(cx: &mut Context, request: &mut Request) -> Result<()> {
    if !cx.id().is_empty() {
        request.url = cx.url("{{id}}")?;
    }
    Ok(())
}

/// An import id may have `-` for the project, and a number for the address.
#[hook]
pub fn identify_account(cx: &mut Context, account: &mut Json) -> Result<()> {
    for (name, key) in [("project", "projectId"), ("email", "email")] {
        if !account[key].is_null() {
            cx.set(name, account.text(key))?;
            cx.data_mut().set_identity(name, account.text(key))?;
        }
    }
    Ok(())
}

/// Creates the account, or takes over the one that is in its way.
#[hook]
pub fn create_account(cx: &mut Context) -> Result<()> {
    match cx.standard_create() {
        Err(error)
            if ApiError::is(&error, 409) && cx.get("create_ignore_already_exists").as_bool() =>
        {
            let url = "projects/{{project}}/serviceAccounts/{{account_id}}@{{project}}.iam.gserviceaccount.com";
            let mut account = cx.poll_for("the account that exists", || cx.find(url))?;
            return take_account(cx, &mut account);
        }
        outcome => outcome?,
    }
    pause_after(cx, &mut Json::Null, 10)?;
    // A create cannot ask for this.
    if cx.config("disabled").as_bool() {
        cx.call(Method::Post, "{{id}}:disable", json!({}))?;
        cx.set("disabled", true)?;
    }
    Ok(())
}

/// Takes the state from a reply, as a read may not find a new account.
#[hook]
pub fn take_account(cx: &mut Context, account: &mut Json) -> Result<()> {
    if !account.text("name").is_empty() {
        cx.set_id(account.text("name"));
    }
    let account = cx.decode(account.take())?.unwrap_or_default();
    cx.flatten_body(&account)
}

/// Being disabled has requests of its own, and the mask of the other fields goes in the body.
#[hook]
pub fn update_account(cx: &mut Context) -> Result<()> {
    let current = cx.call(Method::Get, "{{id}}", Json::Null)?;
    if cx.has_change("disabled") {
        let disabled = cx.get("disabled").as_bool();
        let url = if disabled {
            "{{id}}:disable"
        } else {
            "{{id}}:enable"
        };
        cx.call(Method::Post, url, json!({}))?;
        cx.set("disabled", disabled)?;
    }
    let changed = Vec::from_iter(PATCHED.into_iter().filter(|(name, _)| cx.has_change(name)));
    if changed.is_empty() {
        return Ok(());
    }
    let mut account = cx.expand_fields(&["display_name", "description"])?;
    if let Some(etag) = current.get("etag") {
        account.set("etag", etag.clone());
    }
    let mask = Vec::from_iter(changed.iter().map(|(name, _)| *name)).join(",");
    let body = json!({"serviceAccount": account, "updateMask": mask});
    cx.call(Method::Patch, "{{id}}", body)?;

    let (mut reads, mut agreeing) = (0, 0);
    cx.poll(|| {
        let seen = cx.find("{{id}}")?;
        let shows = |seen: Json| {
            changed
                .iter()
                .all(|(_, key)| seen.text(key) == account.text(key))
        };
        agreeing = if seen.is_some_and(shows) {
            agreeing + 1
        } else {
            0
        };
        reads += 1;
        Ok(match agreeing < AGREEING_READS && reads < MOST_READS {
            true => Progress::pending("reads do not agree on the update"),
            false => Progress::Done,
        })
    })?;
    pause_after(cx, &mut Json::Null, 5)
}

/// Reads the account that a data source names.
#[hook]
pub fn look_up_account(cx: &mut Context) -> Result<()> {
    let account = cx.text("account_id").to_owned();
    read_service_account(cx, &account)
}
