//! SSH keys.

use tfsmith_rest::hook::prelude::*;

/// The reply is the user's whole profile, in which the new key is one of many.
#[hook(fields("key", "fingerprint"))]
pub fn find_fingerprint(cx: &mut Context, reply: &mut Json) -> Result<()> {
    let keys = reply.at("loginProfile.sshPublicKeys").as_object();
    let own = keys
        .into_iter()
        .flatten()
        .find(|(_, key)| key.text("key") == cx.text("key"));
    let (_, key) = own.context("the user's profile does not list the new key")?;
    cx.set("fingerprint", key.text("fingerprint"))?;
    cx.refresh_id()
}
