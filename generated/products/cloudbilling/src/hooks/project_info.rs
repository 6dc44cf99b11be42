/* Copied by tfsmith. Edit overrides/cloudbilling/hooks/project_info.rs instead. */ //! A project's billing account, which is an id in Terraform and a path in the API.

use tfsmith_rest::hook::prelude::*;

const PREFIX: &str = "billingAccounts/";

/// An empty name turns billing off.
#[hook(fields("billing_account"))]
pub fn encode_account(cx: &mut Context, body: &mut Json) -> Result<()> {
    let name = match cx.text("billing_account") {
        "" => String::new(),
        id => format!("{PREFIX}{id}"),
    };
    *body = json!({"billingAccountName": name});
    Ok(())
}

/// Reads the account's id from its path.
#[hook(json("billing_account"))]
pub fn decode_account(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let id = body.text("billingAccountName").trim_start_matches(PREFIX);
    body.set("billing_account", id.to_owned());
    Ok(())
}
