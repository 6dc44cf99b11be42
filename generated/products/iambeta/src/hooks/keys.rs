/* Copied by tfsmith. Edit overrides/iambeta/hooks/keys.rs instead. */ //! The keys of service accounts.

use tfsmith_google::hooks::service_account_path;
use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::hooks::pause_after;

/// A key that one replica has may still be unknown to the one that checks it.
#[hook]
pub fn create_key(cx: &mut Context) -> Result<()> {
    cx.standard_create()?;
    pause_after(cx, &mut Json::Null, 10)
}

/// Has Google make a key pair, unless the user brings a public key.
#[hook]
pub fn choose_key_request(cx: &mut Context, request: &mut Request) -> Result<()> {
    let account = service_account_path(cx, cx.text("service_account_id"))?;
    request.url = format!("{}{account}/keys", cx.url("")?);
    if !cx.text("public_key_data").is_empty() {
        request.url += ":upload";
        request.body = json!({"publicKeyData": cx.text("public_key_data")});
    }
    Ok(())
}

/// An uploaded key has an empty private part.
#[hook]
pub fn take_key(cx: &mut Context, key: &mut Json) -> Result<()> {
    cx.flatten_field("private_key", key)
}

/// The API answers 403 for the key of an account that is gone.
#[hook]
pub fn delete_key(cx: &mut Context) -> Result<()> {
    match cx.standard_delete() {
        Err(error) if ApiError::is(&error, 403) => {
            cx.warn(format!("The key is taken to be gone with its account. If it is not, it still works: {error:#}"));
            Ok(())
        }
        outcome => outcome,
    }
}
