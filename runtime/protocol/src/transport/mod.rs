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
mod stored;
#[cfg(test)]
pub mod tests;
mod tls;

use tonic::Status;

pub use plugin::Plugin;
pub use serve::{Served, serve};
pub use stored::{Excerpt, StoredReplies};

use crate::Emit;

/// The call that asks a plugin to end.
const SHUTDOWN: &str = "/plugin.GRPCController/Shutdown";

/// What takes gRPC calls by their path, on either side of a connection.
pub trait Endpoint: Send + Sync {
    /// A call that has one reply.
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status>;

    /// A call that has any number of replies.
    fn stream(&self, path: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status>;

    /// Ends the processes behind it, even while calls are running.
    fn close(&self) {}

    /// Whether the process behind it is gone.
    fn has_ended(&self) -> bool {
        false
    }
}

/// An endpoint that can be served. A call gets a thread of its own.
pub trait Handler: Endpoint {
    /// Whether the call is one for [`Endpoint::stream`].
    fn streams(&self, path: &str) -> bool;

    /// Whether the call never waits, and so may run on the connection's thread.
    fn answers_at_once(&self, path: &str, request: &[u8]) -> bool;
}
