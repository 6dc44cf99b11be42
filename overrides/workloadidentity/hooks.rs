//! Service agents.

use tfsmith_rest::hook::prelude::*;

/// No read returns the agents, so they are taken from the finished operation.
#[hook(fields("service_agents"))]
pub fn keep_agents(cx: &mut Context, result: &mut Json) -> Result<()> {
    ensure!(
        !result.items("serviceAgents").is_empty(),
        "the finished operation lists no service agent"
    );
    cx.flatten_field("service_agents", result)
}
