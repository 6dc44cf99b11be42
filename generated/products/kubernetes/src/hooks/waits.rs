/* Copied by tfsmith. Edit overrides/kubernetes/hooks/waits.rs instead. */ //! Waiting for what the cluster's controllers add to a new object.

use tfsmith_rest::hook::prelude::*;

/// No pod can start in a namespace until it has its service account.
#[hook(fields("metadata.name", "wait_for_default_service_account"))]
pub fn wait_for_default_service_account(cx: &mut Context, _created: &mut Json) -> Result<()> {
    if cx.get("wait_for_default_service_account").as_bool() {
        cx.poll_for("the service account \"default\"", || {
            cx.find("api/v1/namespaces/{{metadata.0.name}}/serviceaccounts/default")
        })?;
    }
    Ok(())
}

/// A secret of this type starts empty, and a controller puts the token in.
#[hook(fields(
    "metadata.name",
    "metadata.namespace",
    "wait_for_service_account_token"
))]
pub fn wait_for_service_account_token(cx: &mut Context, created: &mut Json) -> Result<()> {
    if created.text("type") != "kubernetes.io/service-account-token"
        || !cx.get("wait_for_service_account_token").as_bool()
    {
        return Ok(());
    }
    cx.poll_for("the service account's token", || {
        let secret = cx
            .find("api/v1/namespaces/{{metadata.0.namespace}}/secrets/{{metadata.0.name}}")?
            .context("the cluster removed the secret, as it does when the service account does not exist")?;
        Ok((!secret.text("data.token").is_empty()).then_some(()))
    })
}
