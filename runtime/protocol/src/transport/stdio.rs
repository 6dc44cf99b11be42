//! The stream of what a plugin prints. One in Go sends nothing else to its own stdout after the
//! handshake, and blocks if nobody reads this.

use std::ops::ControlFlow;

use prost::Message;
use tonic::Status;

use super::Endpoint;

pub const PATH: &str = "/plugin.GRPCStdio/StreamStdio";
const STDERR: i32 = 2;

#[derive(Message)]
struct Printed {
    #[prost(int32, tag = 1)]
    channel: i32,
    #[prost(bytes, tag = 2)]
    text: Vec<u8>,
}

pub fn message(text: Vec<u8>) -> Vec<u8> {
    let channel = STDERR;
    Printed { channel, text }.encode_to_vec()
}

/// Hands on each piece of text, until the plugin has no more.
pub fn relay(plugin: &dyn Endpoint, mut write: impl FnMut(&[u8])) -> Result<(), Status> {
    plugin.stream(PATH, &[], &mut |message| {
        match Printed::decode(&*message) {
            Ok(printed) => write(&printed.text),
            Err(error) => tracing::debug!("a plugin's output cannot be read: {error}"),
        }
        ControlFlow::Continue(())
    })
}
