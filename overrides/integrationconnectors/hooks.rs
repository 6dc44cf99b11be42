//! Connections.

use tfsmith_rest::Backoff;
use tfsmith_rest::hook::prelude::*;

/// A connection is still being set up for a while after its operation has ended.
#[hook(json("status.state"))]
pub fn settle(cx: &mut Context) -> Result<()> {
    let _waiting = cx.begin_wait();
    let mut backoff = Backoff::default();
    while cx.fetch()?.is_some_and(|connection| {
        matches!(connection.text("status.state"), "CREATING" | "UPDATING")
    }) {
        backoff.wait(cx).context("the connection is not ready")?;
    }
    Ok(())
}

/// The same, after a create or an update.
#[hook(json("status.state"))]
pub fn settle_after_write(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    settle(cx)
}
