//! How Terraform runs any plugin: a process, a handshake, mutual TLS and gRPC.
//! Messages pass through as bytes, so nothing here knows a version of the provider's protocol.

mod codec;
mod connection;
mod handshake;
mod listener;
mod plugin;
mod process;
mod router;
mod serve;
pub mod stdio;
#[cfg(test)]
pub mod tests;
mod tls;

use tonic::Status;

pub use plugin::Plugin;
pub use serve::serve;

use crate::Emit;

/// The call that asks a plugin to end.
const SHUTDOWN: &str = "/plugin.GRPCController/Shutdown";

/// What takes gRPC calls by their path, on either side of a connection.
pub trait Endpoint: Send + Sync {
    /// A call that has one reply.
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status>;

    /// A call that has any number of replies.
    fn stream(&self, path: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status>;
}

/// An endpoint that can be served.
pub trait Handler: Endpoint {
    fn pace(&self, path: &str) -> Pace;
}

/// How a call is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// By [`Endpoint::call`], on the connection's thread.
    AtOnce,
    /// By [`Endpoint::call`], on a thread of its own.
    Blocking,
    /// By [`Endpoint::stream`], on a thread of its own.
    Streaming,
}
