/* Copied by tfsmith. Edit overrides/compute/hooks/default_account.rs instead. */ //! A project's default service account.

use tfsmith_google::hooks::read_service_account;
use tfsmith_rest::hook::prelude::*;

/// Compute Engine knows only the account's address.
#[hook]
pub fn look_up_default_account(cx: &mut Context) -> Result<()> {
    let project = cx.call(Method::Get, "projects/{{project}}", Json::Null)?;
    let address = project.text("defaultServiceAccount");
    ensure!(
        !address.is_empty(),
        "the project has no default service account"
    );
    read_service_account(cx, address)
}
