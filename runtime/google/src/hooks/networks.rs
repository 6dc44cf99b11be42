//! VPC networks as private services access names them.

use tfsmith_rest::hook::prelude::*;

use super::location::look_up_number;
use super::{bill_project, reference_path};

/// The project and the name of a network that is given by its name, path or link.
pub fn network_parts(cx: &Context, network: &str) -> Result<(String, String)> {
    let path = reference_path(network, "networks", "global", &|name| cx.placeholder(name))?;
    let parts =
        (path.strip_prefix("projects/")).and_then(|rest| rest.split_once("/global/networks/"));
    let (project, name) = parts.with_context(|| format!("{network:?} names no network"))?;
    Ok((project.to_owned(), name.to_owned()))
}

/// The path of such a network with its project's number, which is looked up.
pub fn numbered_network(cx: &Context, network: &str) -> Result<String> {
    let (project, name) = network_parts(cx, network)?;
    let number = look_up_number(cx, &project, |request| bill_project(cx, request, &project))?;
    Ok(format!("projects/{number}/global/networks/{name}"))
}
