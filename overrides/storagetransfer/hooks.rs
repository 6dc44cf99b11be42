//! Agent pools, which take no request while they are being created.

use tfsmith_rest::hook::prelude::*;

/// Waits until the pool is ready.
#[hook(fields("name"), json("state"))]
pub fn await_pool(cx: &mut Context) -> Result<()> {
    cx.poll(|| {
        match cx
            .call(
                Method::Get,
                "projects/{{project}}/agentPools/{{name}}",
                Json::Null,
            )?
            .text("state")
        {
            "CREATED" => Ok(Progress::Done),
            "CREATING" => Ok(Progress::pending("the pool is being created")),
            state => bail!("the pool's state is {state:?}"),
        }
    })
}

/// The same, after a create.
#[hook]
pub fn await_new_pool(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    await_pool(cx)
}

/// The same, before an update.
#[hook]
pub fn await_pool_to_update(cx: &mut Context, _request: &mut Request) -> Result<()> {
    await_pool(cx)
}
